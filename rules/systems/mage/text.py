"""The procedure of mage research, and our rulings."""

PROCEDURE = (
    "Describe the spell and agree its level with a GM. Seven optional questions help: how many subjects, of what "
    "kind, what saving throw, what damage, what game mechanics, what change to saves, and what duration, range and "
    "area. Damage suggests a level; so does improving a spell (two levels up) or taking one from another class (one).",
    "You must be able to cast spells of that level, and have a library that reaches it and a laboratory worth "
    "1,000 gp or more. Books are worth 100 to 1,000 gp each, and a laboratory up to 10,000 gp.",
    "Prepare for the spell's level + 1 weeks, then research for twice its level in weeks, ten to twelve hours a day. "
    "Up to two apprentices, NPCs on your sheet or characters who assist, each take their level in weeks off both.",
    "Each week of research costs d10 × 10 gp for each spell level. Half of that becomes books in your library.",
    "Then roll d100 at or under 10 + Intelligence + your level − twice the spell's level. Add 5 for each level that "
    "the library has to spare (20 at most), 1 for each 500 gp of laboratory (20 at most) and 5 for each 1,000 gp of "
    "extra gold (40 at most). If you fail, work another week and roll again.",
    "Specialists have +15 in their own school and −15 in others, and cannot research opposed schools. Multi-class "
    "mages lose 15 less their mage level. Bards lose 15.",
    "Spell Design, a two-slot Intelligence proficiency, offers four gambles. Preparation: 1d4 weeks fewer, or 1d6 more "
    "on a backfire. Research: 1d6 weeks fewer, or 2d4 more. The chance: +15, or −25. Casting time: 1d3 segments fewer, "
    "or 1d6 more. Plan them in the proposal, or pick them from the card's menu.",
    "Another mage's library reaches the spells that they can cast, though 35% prove a level or two poorer. It costs "
    "5 gp a day for each level and a deposit of half its value. Succeed, and you owe them the spell; give up, and "
    "you owe a magic item. They may waive the rent and keep the books that you buy. Their laboratory is worth 1,000 gp "
    "for each of their levels, and costs 10 gp a day and a deposit of 2,500 gp.",
    "A guild charges likewise. Its library reaches one level for each 10 members, and it has 1,000 gp of laboratory "
    "for each 25; a GM may raise either. Or a GM sets flat rates. These start as Waterdeep's: 60 gp a day for a "
    "100,000 gp library, under the eye of librarians armed against fire, and 1 gp a day for each 500 gp of equipment.",
    "To copy a guild's spells, start a project and choose copy. Offer a spell that the guild lacks; or, for each spell "
    "level that you want, a potion, 200 XP of minor magic item, or one level of scrolls that it lacks. A major item "
    "is a bargain to play out with the GM.",
)

RULINGS = (
    "A failed check costs one more paid week and is rolled again, until the spell is found or abandoned. At a chance "
    "of 0 the week that would end in a check cannot begin until the chance is raised; odds count that as abandonment.",
    "The weekly cost is rolled afresh each week. Preparation is free and the multiplier is 10, unless house rules "
    "say otherwise.",
    "Half of each week's cost, rounded down, joins the library, which outlives the project. Each check uses the "
    "library's value at that moment. A GM records other purchases of books and apparatus from the character's card.",
    "Extra gold counts in whole thousands, lasts for the project and buys no books. What the proposal pledges is paid "
    "in the first week of research, and more may be added before any check.",
    "Research needs a library that reaches the spell's level and a 1,000 gp laboratory, owned or rented, and a mage "
    "who can cast that level. Spell levels open at class levels 1, 3, 5, 7, 9, 12, 14, 16 and 18; for bards, at 2, 4, "
    "7, 10, 13 and 16.",
    "NPC apprentices and assisting characters are two at most in all. Their levels are added together and taken, in "
    "weeks, off each phase. Spell Design comes next, and the minimum of one week last.",
    "Spell Design is d20 at or under Intelligence − the spell's level, and 20 fails. Any failure is a backfire, which "
    "is this system's mishap. Casting time is the spell's level in segments unless given, and stays from 1 to 100. "
    "The spellbook records the time that Spell Design leaves.",
    "Each use of Spell Design is open once: for preparation or research, before that phase begins; for the chance, "
    "before the first check; for casting time, until the spell is found. Of those planned in the proposal, the first "
    "is rolled at the start and the rest when preparation ends.",
    "Spell Design's results stand if a spell is abandoned and begun again, but a gain is lost if it comes back at a "
    "higher level. A spell is known by its name, so each proposal lists the latest others that carry a backfire.",
    "The multi-class penalty stops at 0. Bards take their flat −15 and no other class modifier. A spell with no "
    "school given is outside a specialist's own.",
    "The source names no opposed schools, so they are those of the 2e rulebooks, shown in the chart. Divinations up "
    "to level 4 are never opposed.",
    "Rent is charged for every day worked in both phases, and not during a pause. Library rent is 5 gp a day for each "
    "level, a house rule: the source's 40 gp example contradicts its own formula. A project rents from one owner.",
    "Deposits are left in the first week. They come back when the project ends, less the damages that a GM enters, "
    "which may exceed them. At flat rates the laboratory's deposit equals the equipment checked out. Waterdeep has "
    "seven laboratories and at most six in use, so nobody rolls for a free one.",
    "A rented library has its table value and is used in place of the mage's own, never added to it. The books bought "
    "each week still go to the mage's own library or, with the rent waived, to the owner. Guild figures round down.",
    "The 35% shortfall, of 1d2 levels, applies only to another mage's library. It is rolled before any payment, once "
    "for each owner (known by name, or else by level). If it puts the spell out of reach, work cannot start; "
    "odds count that as abandonment.",
    "Once a week has been worked in another mage's library, what they are due is recorded as a debt at the end. "
    "Success owes them the spell, and abandonment a magic item. A guild asks for neither.",
    "Copying from a guild is a short project of its own, approved by a GM, with no roll and no fee but the offer. It "
    "takes a day for each spell level, a house rule. Potions, an item or scrolls are a budget of levels for all the "
    "spells wanted; one new spell buys one spell of any level.",
    "Nobody copies or is taught a spell above the levels that they can cast, or of an opposed school. When several "
    "are copied at once, the GM checks the schools of all but the first.",
    "The seven review questions are optional. The GM is offered a level and never held to it: the highest of the "
    "damage table's first level that covers the spell's greatest damage, an improved spell's level + 2, and another "
    "class's level + 1. Where the table's range and dice disagree, at level 4, the dice are used.",
)
