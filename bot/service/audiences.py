"""Who hears of what a move reports: the table, the player, or only the GMs."""

from collections.abc import Sequence
from itertools import pairwise

from bot.service import notices
from bot.service.case import Case
from bot.service.game import note
from bot.service.notices import fill
from bot.service.records import Post
from rules.core import Audience, Event

_STORY = ("roll", "note", "mishap")


def address(case: Case, reported: Sequence[Event]) -> list[Event]:
    """Narrow each event's audience to suit the campaign, for good, and queue the posts that they call for."""
    # A secret modifier shows in a roll's working, so it hides the dice whatever the settings have become.
    blind = case.rolls == "blind" or (case.project and any(one.secret for one in case.work.modifiers))
    usual = case.audience
    dice = Audience.GM if blind else usual
    events = [_for(dice if event.kind == "roll" else usual, event) for event in reported if event.kind != "lore"]
    mishaps = [event for event in events if event.kind == "mishap"]
    if mishaps and case.game.settings.mishaps == "held":
        events = _hold(case, events)
    else:
        for mishap in mishaps:
            case.game.post(_announcement(case, mishap), case.character)
    _post_hidden_dice(case, events)
    return events


def _for(audience: Audience, event: Event) -> Event:
    return event if event.audience >= audience else event.model_copy(update={"audience": audience})


def _hold(case: Case, events: list[Event]) -> list[Event]:
    """The dice and notes round a mishap would give it away, so they wait with it."""
    game, character = case.game, case.character
    story = [event for event in events if event.kind in _STORY]
    places = [index for index, event in enumerate(story) if event.kind == "mishap"]
    cuts = [0, *(place + 1 for place in places[:-1]), len(story)]
    for place, (start, end) in zip(places, pairwise(cuts), strict=True):
        post = _announcement(case, story[place]).model_copy(update={"withheld": tuple(story[start:end])})
        game.post(post, character, held=True)
    waits = Post(kind="gm", channel=game.caller.channel, text="A mishap waits for a GM.", opens=("queue", 0))
    notices.post_to_gm(game, character, waits)
    teaser = note("Something has gone wrong. A GM will tell the table what.", story[places[0]].audience)
    return [*(_for(Audience.GM, event) if event.kind in _STORY else event for event in events), teaser]


def _announcement(case: Case, mishap: Event) -> Post:
    game, project = case.game, case.project
    private = (case.rolls if project else game.settings.rolls) == "private"
    names = ("someone", "an unnamed spell") if private else (case.character.name, project.name if project else "")
    return Post(
        kind="mishap",
        channel=game.caller.channel,
        title=mishap.title,
        about="" if private else " · ".join(filter(None, names)),
        text=fill(mishap.text, *names),
        detail="" if private else fill(mishap.detail, *names),
        project=project.id if project else None,
        private=private,
    )


def _post_hidden_dice(case: Case, events: list[Event]) -> None:
    game, character = case.game, case.character
    if not game.campaign.gm_channel:
        return
    if hidden := [event for event in events if event.kind == "roll" and event.audience > Audience.TABLE]:
        lines = [f"{event.title}: {event.text}{f': {event.detail}' if event.detail else ''}" for event in hidden]
        title = f"{character.name}: {case.project.name}" if case.project else character.name
        # Any GM can read that channel, so it is no place for the secrets of one who is a mere player.
        if game.rules_over(character) or not game.is_gm:
            game.post(Post(kind="secret", channel=0, title=title, text="\n".join(lines)), character)
