from collections import defaultdict

from tests import tour

# These draw a chart or work through a whole history, so they say at once that they are thinking.
SLOW = {"/research odds", "tap odds", "/gm export", "/gm import", "/gm spells", "/privacy export", "tap erase"}


async def test_every_quick_answer_is_one_call_to_discord(table):
    await table.setup(",".join(table.bot.service.systems))
    await tour.tour(table, 1)
    calls, tokens = defaultdict(int), {}
    for kind, what, payload in table.env.backend.transcript:
        if (kind, what) == ("GATEWAY", "INTERACTION_CREATE"):
            tokens[payload["token"]] = tour.name_of(payload)
        elif kind == "HTTP":
            for part in what.split("/"):
                calls[part] += 1
    assert set(tokens.values()) >= tour.everything(table.bot)
    assert {name for token, name in tokens.items() if calls[token] != 1} == SLOW
