"""Every system, the toy one too, through the real bot."""

from random import Random

import pytest

from bot.service.forms import FORM_SIZE
from rules.core import REQUIRED
from tests.rules import randomly
from tests.table import controls

NAVIGATION = ("Odds", "Log", "Nudge", "Abandon", "Withdraw", "Secrecy", "Ask for more", "Spellbook")


@pytest.fixture(params=randomly.SYSTEMS)
async def system(request, table):
    await table.setup(request.param, time="free")
    return randomly.SYSTEMS[request.param]


def inputs_of(system):
    models = [system.sheet, system.spec, system.state, *(move.inputs for move in system.moves if move.inputs)]
    return {one.label: one for model in models for one in model.inputs().values()}


def assert_fits(seen):
    """SimCord has checked the message's own limits. These are the ones that clipping would hide."""
    if seen.form:
        assert 1 <= len(seen.form["components"]) <= FORM_SIZE
    else:
        assert len(seen.options) <= 50
        assert all(len(one["custom_id"]) < 100 for one in controls(seen.message.components))


async def test_from_proposal_to_spellbook(table, system):
    for name in ("Anvil", "Bellows", "Cinder", "Dirge", "Ember", "Fathom", "Gossamer", "Hush"):
        card = await table.ann.begin(system.key, name)
        await table.gm.slash("gm modifier", project=name, name="Inspired", value=3)
        while "Under way" in card:
            card = await table.gm.slash("gm edit", project=name)
            label = next(label for label in card.buttons if not label.startswith(("Raise", "Ruin", "Give up")))
            card = await card.click(label)
            if card.form:
                card = await card.submit(**{name: "A field" for name, shown in card.fields.items() if shown == ""})
        if "Finished" in card:
            break
    assert name in await table.ann.slash("spellbook show")


@pytest.mark.parametrize("seed", range(2))
async def test_every_card_and_form_fits_with_the_longest_text(table, system, seed):
    random, inputs, long = Random(seed), inputs_of(system), "*_" * 30

    async def fill_in(form):
        assert_fits(form)
        typed = {}
        for row, name in zip(form.form["components"], form.fields, strict=False):
            one = inputs.get(row.get("label"))
            if one and (one.kind in ("text", "list") or one.default is REQUIRED):
                typed[name] = str(randomly.value(one, random, wild=True))[:4000]
        return await form.submit(**typed)

    async def visit(card, label):
        answer = await (card.click if label in card.buttons else card.pick)(label)
        assert_fits(await fill_in(answer) if answer.form else answer)

    await table.ann.draft(system.key, long, character=long[::-1], effect="*" * 1500)
    for command in ("research status", "character show"):
        for label in (await table.ann.slash(command)).options:
            if not label.startswith(NAVIGATION):
                await visit(await table.ann.slash(command), label)
    draft = await table.ann.slash("research status")
    await draft.click(next(label for label in draft.buttons if label.startswith(("Send", "Ask"))))
    review = await table.gm.slash("gm review")
    await visit(review, next(iter(review.buttons)))
    for number in range(10):
        await table.gm.slash("gm modifier", project=long, name=f"{number}{long[1:]}", value=(-1) ** number)
    for _ in range(25):
        card = await table.gm.slash("gm edit", project=long)
        assert_fits(card)
        if labels := [
            label for label in (*card.buttons, *card.buttons, *card.options) if not label.startswith(NAVIGATION)
        ]:
            await visit(card, random.choice(labels))
    for command in ("research log", "research list", "character show", "character log", "spellbook show"):
        assert_fits(await table.ann.slash(command))
    for command in ("gm queue", "gm houserules", "gm mishaps", "gm spells"):
        assert_fits(await table.gm.slash(command))


async def test_the_rules_give_procedure_rulings_and_credit(table, system):
    page = await table.ann.slash("rules")
    text = page.text
    while "Next ▶" in page.buttons:
        page = await page.click("Next")
        text += page.text
    assert system.credit in text
    for line in (*system.procedure, *system.rulings):
        assert line.replace("`", "") in text
