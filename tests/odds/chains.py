"""The six systems as icepool chains, worked from their texts and our rulings, with no import from `rules`.

Each takes the system's inputs by their command-line names, and assumes the default house rules.
"""

from functools import cache

import icepool
from icepool import Die, d, d4, d6, d10, d20, d100

from tests.odds.oracle import LOST, WON, Chain, Step

WEEK = 7


def d20_under(score):
    """The AD&D check, on which a 20 fails."""
    return d20 <= min(score, 19)


def gurps(theory, magery, prerequisites, magery_required=0, very_hard=False):
    modifier = prerequisites + 2 * magery_required + very_hard
    target = theory + magery - modifier

    def week(successes, weeks):
        def read(roll):
            if roll == 18 or (roll == 17 and target <= 15) or roll >= target + 10:
                return Step((successes, 1), weeks + 2, mishap=True)
            critical = roll <= 4 or (roll == 5 and target >= 15) or (roll == 6 and target >= 16)
            made = successes + (2 if critical else roll <= min(target, 16))
            return Step(WON if made >= max(1, modifier) else (made, 1), weeks)

        return (3 @ d6).map(read)

    return Chain((0, 3), week, WEEK)


def keld(
    intelligence,
    academics,
    sorcery,
    rank,
    energy_level,
    difficulty_modifier=0,
    lab="basic",
    tools="mundane",
    helper="servant",
    policy="accident",
):
    skill = intelligence + academics + sorcery
    help_bonus = (
        {"none": -2, "basic": 0, "lavish": 1}[lab]
        + {"none": -4, "mundane": 0, "basic": 1, "rare": 2}[tools]
        - (helper == "none")
    )

    def passes(roll, target):
        return roll == 1 or roll <= min(target, 19)

    def cycle(designed, difficulty, successes):
        here, target = (designed, difficulty, successes), 10 + skill + help_bonus - difficulty

        def design(roll):
            return Step((passes(roll, skill), difficulty, 0))

        def research(roll):
            if passes(roll, target):
                made, goal = successes + 1 + max(0, target - roll) // 5, difficulty - (roll == 1)
                return Step(WON if made >= goal else (True, goal, made))
            extra_failures = max(0, roll - target) // 5
            if policy == "accident":
                wounds = max(2, 2 * extra_failures) if roll == 20 else extra_failures
                return Step(here, 1 + 2 * wounds, mishap=wounds > 0)
            if roll == 20:
                return Step(LOST, mishap=True)
            if extra_failures and target - extra_failures < 1:
                return Step(LOST)
            return Step((True, difficulty + extra_failures, successes))

        return d20.map(research if designed else design)

    return Chain((False, 10 + 3 * rank + energy_level + difficulty_modifier, 0), cycle, WEEK)


def mage(
    level,
    intelligence,
    spell_level,
    library,
    laboratory,
    extra_gold=0,
    caster="mage",
    apprentices=(),
    spell_design=False,
    design_preparation=False,
    design_research=False,
    design_chance=False,
):
    reach = sum(library >= 1000 * value for value in (2, 4, 8, 14, 22, 32, 44, 58, 74))
    base_chance = (
        (10 + intelligence + level - 2 * spell_level)
        + min(20, 5 * (reach - spell_level))
        + min(20, laboratory // 500)
        + min(40, 5 * (extra_gold // 1000))
        - {"mage": 0, "multi_class": max(0, 15 - level), "bard": 15}[caster]
    )
    weekly_cost = d10 * (10 * spell_level)

    def short_cut(tried, gain, loss):
        """The change that a use of Spell Design makes, and whether it backfired."""
        if not (spell_design and tried):
            return Die([(0, False)])
        works = d20_under(intelligence - spell_level)
        return works.if_else(icepool.tupleize(gain, False), icepool.tupleize(loss, True))

    def check(chance, weeks, gold, mishap=False):
        return (d100 <= chance).if_else(Step(WON, weeks, gold, mishap), Step((True, chance), weeks, gold, mishap))

    def both_phases(preparation, research, bonus):
        free_weeks = max(1, spell_level + 1 - sum(apprentices) + preparation[0])
        paid_weeks = max(1, 2 * spell_level - sum(apprentices) + research[0])
        gold = extra_gold + paid_weeks * weekly_cost.mean()
        backfired = preparation[1] or research[1] or bonus[1]
        return check(base_chance + bonus[0], free_weeks + paid_weeks, int(gold), backfired)

    def until_a_check(checked, chance):
        if checked:
            return weekly_cost.map(lambda gold: check(chance, 1, gold))
        return icepool.map(
            both_phases,
            short_cut(design_preparation, -d4, d6),
            short_cut(design_research, -d6, 2 @ d4),
            short_cut(design_chance, 15, -25),
            star=False,
        )

    return Chain((False, 0), until_a_check, WEEK)


def priest(level, wisdom, spell_level, sphere, god, standing=0, endurance=False, constitution=10, helpers=()):
    def own_chance(level, standing=0):
        spare = sum(level >= opens for opens in (1, 3, 5, 7, 9, 11, 14)) - spell_level
        return 30 + spare * (5 if spare > 0 else 10) + standing

    chance = (
        own_chance(level, standing)
        + {"major": 10, "minor": 5, "forbidden": 5 - 15}[sphere]
        + {"greater": 10, "intermediate": 5, "lesser": 0, "demigod": -5, "dead": -15}[god]
        + sum(max(0, own_chance(**helper) // 10) for helper in helpers)
    )
    holds = d20 <= wisdom - spell_level
    if endurance:
        holds = holds | (d20_under(constitution) & holds)

    def pray(day):
        def read(sacrifice, held, answered):
            gold = 100 * spell_level * sacrifice
            if day >= 3 and not held:
                return Step(LOST, gold=gold, mishap=True)
            return Step(WON if day >= 2 and answered else (min(day + 1, 3),), gold=gold)

        return icepool.map(read, d6, holds, d100 <= chance)

    return Chain((1,), pray)


def risk(level, spell_level, study="normal", risk=0, familiar=False, written_copy=False, lab=False, laboratory=0):
    lab = lab and laboratory >= 2000
    days, study_bonus = {"rushed": (1, -1), "normal": (WEEK, 0), "extended": (30 * spell_level, 1)}[study]
    bonus = 2 + (level - 1) // 4 - spell_level + study_bonus + risk + familiar + written_copy + lab

    def read(made, gold):
        come_true = (risk + (made <= -1)) @ (d(2) - 1)
        return come_true.map(lambda number: Step(WON if made >= 6 else LOST, days, gold, number > 0))

    return Chain((0,), lambda _: icepool.map(read, d6 + bonus, (d4 + spell_level) * 100 if lab else 0))


def spellcraft(caster_level, characteristics, master_dc, place_bonus=0, two_rolls=False, best_of_two=False, helpers=()):
    aid = sum(
        (d20 + ally["aid_bonus"] >= 10).if_else(2 if 2 * ally["caster_level"] >= caster_level else 1, 0).simplify()
        for ally in helpers
    )
    stage_roll = (d20.highest(2) if best_of_two else d20) + caster_level + place_bonus + aid
    experiment_roll = d20 + caster_level + aid
    stages = len(characteristics)

    def experiment_due(saved, done):
        return done == min(saved + 3, stages)

    @cache
    def stage(saved, done):
        if experiment_due(saved, done):
            return saved, done
        return (stage_roll >= 10 + characteristics[done]).if_else((saved, done + 1), (saved, done))

    def day(saved, done):
        if not experiment_due(saved, done):
            after = stage(saved, done)
            return (after.map(stage, star=True) if two_rolls else after).map(Step, star=False)
        dc = 10 + sum(characteristics[saved:done])
        if done == stages:
            dc = max(dc, master_dc) if done - saved == 3 else master_dc
        passed = Step(WON if done == stages else (done, done))
        return experiment_roll.map(lambda made: passed if made >= dc else Step((saved, saved), mishap=dc - made >= 6))

    return Chain((0, 0), day)
