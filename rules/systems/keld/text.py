"""The words of Sun Keld research: its procedure, our rulings, and what odds assume."""

PROCEDURE = (
    "Describe an effect that fits your Order and the setting. It is Rank 1, plus 1 for each limit that it breaks "
    "(close targets, minor effect, a resistance or defence, short duration) and 1 if it suits another Order better. "
    "Its Energy Level (EL) is 1 for most spells, 2 with a complex set-up, 3 for involved work and 4 or more for "
    "major, lasting magic. Earth Clerics usually add 1 EL.",
    "Fatigue is 3 × EL + Rank, and Casting Difficulty is 2 × EL + Rank, before keywords. You may trade 1 Fatigue "
    "for 2 Casting Difficulty, either way.",
    "Research Difficulty is 10 + 3 × Rank + EL, plus keywords. Compromises such as a material focus lower it, and "
    "so can working from a spell that you could cast.",
    "Your skill is Intelligence + Academics + Sorcery. Spend a cycle and roll it on a d20 to settle the design; if "
    "you fail, try again next cycle.",
    "Research needs a skill of Rank + 10. With less, propose the spell as Design only, then hand it to another mage.",
    "Win a lab, tools and materials with Wealth rolls, and helpers with Status rolls. Having no lab is −2, no "
    "tools −4 and no helper −1.",
    "Each cycle, roll a d20 at or under 10 + skill + help − Difficulty. A critical also lowers the Difficulty by 1. "
    "You cannot roll while wounded, struggling to survive, or left with under half of each day.",
    "One failure only wastes the cycle. Each further failure costs you +1 Difficulty, or else one "
    "effect of an accident. A fumble is a catastrophic accident, or ruins the design.",
    "When your successes reach the Difficulty the spell is yours, and your Status rises by its Rank. It can then "
    "be taught, or refined by a project that builds on it.",
)

RULINGS = (
    "The source leaves out the game's dice, so this is rebuilt from its examples. A plain roll is a d20 at or under "
    "the score, and a resisted one at or under 10 + score − resistance. A 1 is a critical and always passes; a 20 "
    "is a fumble and always fails.",
    "Also rebuilt from the examples: a roll gives one success or failure, and another for each full 5 points of "
    "margin (a house rule). The margin is never under 0.",
    "A cycle is 7 days (a house rule).",
    "Skill is Intelligence + Academics + Sorcery. Lab, tools and help count on research rolls, but not on the "
    "design roll or toward the skill needed. The design roll is plain, takes a cycle a try, and its 20 is only a "
    "failure.",
    "Difficulty is one live number: whatever moves it moves both the resistance and the goal. It is never under 1.",
    "Each failure after the first costs +1 Difficulty or one accident effect, and you choose once for the whole "
    "roll. A fumble costs twice those extra failures in effects, and at least 2, or else ruins the design. An "
    "accident or a ruin is this system's mishap.",
    "A ruin goes back to the design roll with no successes, at 2 over the Difficulty set at the last design roll. "
    "It is marked on the sheet, so a new project for the same spell keeps the +2 until a GM lifts it.",
    "The effects, offered only where plausible, are a wound, the helper, the lab, the tools, and −1 to an "
    "attribute, to Status or to Wealth. The helper at risk is the servant, as any other has left after the roll. "
    "A lost attribute other than Intelligence is marked on the sheet.",
    "Each wound costs 2 more cycles. Wounds stay on the sheet, and stop research on every project, but not the "
    "design roll.",
    "A Rank or Energy Level left blank is worked out from the design. Where the source says “probably” or “most”, "
    "the proposal makes a suggestion and the GM decides.",
    "One existing-spell factor applies at most. Aimed in the Black Order is +1 Research Difficulty, a material "
    "focus is −2, and a base range over 8 adds 1 to Fatigue and to Casting Difficulty. The source has lost its other "
    "keywords and compromises, so the GM enters them as named numbers.",
    "The trade runs at one rate both ways: 1 Fatigue for 2 Casting Difficulty. Trading more than 1 Fatigue is the "
    "larger variation that adds 1 Research Difficulty. Fatigue is never under 0.",
    "Lab, tools and the servant (the source's slave) last. Other helpers and materials last one research roll. Each "
    "is won by a Wealth or Status roll that takes no time, with one try for each in a cycle. Treasure adds its face "
    "value and a spent Wealth level adds 2; both are gone even on a failure.",
    "A new sheet has what gives neither bonus nor penalty: a basic lab, mundane tools and a servant. Set any of "
    "them to none for a mage who has yet to win it.",
    "The library bonus and an assist rating are the GM's numbers, and count as 0 until given. Any helper cancels "
    "the −1 for having none. Another character who assists is the mage helper, with their own Status and rating, "
    "and is won for each roll like any other. "
    "The Status of any other mage is typed by the player, and shown with the roll.",
    "Odds assume that today's lab and help are there for every roll, one-roll help too, and that nothing distracts "
    "the mage.",
    "A mage works on one spell at a time, and must pause it to take up another. A bad roll is paid for before the "
    "project is paused, handed over or abandoned.",
    "The skill of Rank + 10 is needed to begin, and to be taught the spell. Losing Intelligence later does not "
    "stop a project, unless it was proposed as Design only.",
    "Once the design roll is passed, the work can be handed to another mage, with its Difficulty and successes. "
    "They are lost if that mage changes the design.",
    "Success adds the Rank to Status. Refining a finished spell counts as modifying a spell that you know, and "
    "starts from its design without the compromises.",
)

POLICIES = {
    "accident": "If you take every accident as wounds, and keep today's help.",
    "raise": "If you always raise the Difficulty, and give up at a fumble or a target under 1.",
}
