"""The procedure of one-chance learning, and our rulings."""

PROCEDURE = (
    "Choose a spell no higher than you can cast, and study it for a week. Then roll d6, add proficiency and take "
    "off the spell's level. A total of 6 or more learns it.",
    "You get one roll. Fail, and only a god or a Wish can ever give you that spell.",
    "Rushed Study takes a day, at −1. Extended Study gives +1, and takes a month for each level of the spell, "
    "with a private room, a servant, and no more than one day off in a week.",
    "Add 1 for a lab worth 2,000 gp, with materials costing (d4 + the spell's level) × 100 gp. Add 1 for a library "
    "worth 1,000 gp for each level of the spell, counting other wizards' spellbooks at 500 gp. Add 1 for a scroll "
    "or spellbook that holds the spell.",
    "A familiar, an outsider, and a tutor at least three levels above you each add 1, and each will want something "
    "in return. An apprentice gives −1 for six months, then +1, and leaves after d6 + 2 years.",
    "You can gamble on Risk, in the proposal or with /experiment. Each point adds 1 to the roll and threatens one of "
    "six disasters, at even odds: mutation, addiction, explosion, a slip toward Chaotic Evil, blighted land, or a "
    "monster of your making. A total of −1 or less adds a Risk that you did not choose.",
    "Each new level brings two spells: draw one at random, then pick one. There is no other way to learn a spell, "
    "whether from scrolls, books or friends.",
)

RULINGS = (
    "Proficiency is +2 at level 1, and rises by 1 every four levels. The highest spell level is half the wizard's "
    "level, rounded up, to at most 9.",
    "The source has lost its three odds tables. They are computed as proficiency − spell level, that + 6, and "
    "that + 8.",
    "The source promises B/X rules and gives none. Under that house rule the bonus is the same, and spell levels "
    "1 to 6 open at levels 1, 3, 5, 7, 9 and 11.",
    "A month is 30 days, and a year 360. Rushed and Extended Study exclude each other. The kind of study and the "
    "Risk can be changed until the roll. Days already studied count, except toward Extended Study, which starts "
    "afresh.",
    "Pausing an Extended Study part-way, or letting more than one day pass between its weeks, interrupts it. It "
    "loses its +1 and counts as normal study. A wizard studies one spell at a time, and one who tutors another "
    "should pause their own work.",
    "The private room and the servant are checked when Extended Study begins. If they are lost part-way, a GM "
    "pauses the project.",
    "Materials cost (d4 + spell level) × 100 gp, paid with the first study. A lab can be commissioned for 2,000 gp, "
    "and arrives six months later. A borrowed lab or library goes on the sheet like the wizard's own.",
    "A tutor and an apprentice stack. The tutor is another character, through /research assist, or a level entered "
    "on the proposal. Help from a familiar, an outsider or a tutor leaves a debt for the GM to call in, even if the "
    "work is then abandoned.",
    "The apprentice's six months and leaving date run on the character's game time, from the day the apprentice is "
    "put on the sheet. Study moves that clock, and so does “Let time pass”. Modifiers count as they stand on the day "
    "of the roll.",
    "The one roll is confirmed first, with its odds shown. Until then a project can be abandoned with no bar and no "
    "Risk. A roll that cannot succeed is allowed, after a warning: it still bars the spell, and can add a Risk.",
    "Failure bars the spell for good, under any spelling. Proposals list the barred spells, and a name close to one "
    "needs a GM's exception. Only a GM lifts a bar, with /gm lift; approving a proposal does not.",
    "Chosen Risk stops at 20. Risks are resolved after the roll, whether or not the spell is learned: for each, d6 "
    "for which, then 50%. Repeats are allowed. A Risk that comes true is this system's mishap.",
    "The table of mutations is our own, as the source only links to one. Charisma never falls below 1.",
    "An addiction costs 4d6 − the Constitution score in gp a day, at least 1, charged for each day on the "
    "character's clock. Of two addictions the dearer stands. Marking withdrawal on the sheet stops the cost and "
    "gives −4. A GM records the cure, whose drain stops at level 1.",
    "An explosion gives its damage and the half; the save is made at the table. It destroys the lab if that was "
    "used, and the library, with other wizards' spellbooks, if that is kept nearby.",
    "A defilement follows the surroundings on the proposal. Defilements and monsters stay on the sheet until a GM "
    "lifts them. Losing a character to madness waits for a GM to confirm it, and research stops meanwhile.",
    "On gaining a level, one spell is drawn from the campaign's list (castable, not known, not barred), then one is "
    "picked. If the list offers none, the first is rolled at the table and the second may be any. A level that is lost "
    "and regained, as after a cure, gives its spells only once.",
)
