"""The words of GURPS research: its procedure, our rulings, and flavour."""

from rules.core import Table

PROCEDURE = (
    "A spell's modifier is its prerequisites, plus twice the Magery it requires, plus 1 if it is Very Hard.",
    "Study for three unbroken weeks. From the end of the third, roll 3d6 each week against Theoretical "
    "Magery + Magery − the modifier.",
    "The spell is yours when your successes equal its modifier. A critical success counts twice; a critical "
    "failure costs two weeks.",
    "After the first three weeks you may take a break, at the price of one week of ramping up.",
    "Each week is 84 hours of study, and every 400 hours earn a character point for Theoretical Magery.",
    "To translate a spell that you know into another of your schools, name it in `builds_on` of /research start. "
    "Half your skill in the destination school helps both the roll and the time.",
    "A new character should know no spell with a modifier over 3, unless the GM allows it.",
)

RULINGS = (
    "The source has lost its formulas and its chart. The formulas are rebuilt from its prose and its "
    "example, and the chart is computed from the campaign's spell list.",
    "Theoretical Magery is kept for each school, without Magery. On a sheet that names no schools, every spell "
    "belongs to the main one.",
    "Critical successes are 3 and 4, 5 at a target of 15 or more, and 6 at 16 or more. 17 and 18 always "
    "fail. Critical failures are 18, 17 at a target of 15 or less, and any miss by 10 or more.",
    "A target under 3 cannot be tried, nor a spell that requires more Magery than the mage has.",
    "Every spell needs at least one success.",
    "A critical failure is this system's mishap. It keeps the successes so far, and its two weeks bring no "
    "roll and no study hours.",
    "A break is declared by pausing, and never inferred from real time. Within the first three weeks it "
    "restarts them. A mage works on one spell at a time, and pauses it to turn to another.",
    "Study hours carry across projects. Points are reported; the skill changes only when the sheet is edited.",
    "A translation rolls the destination school's skill. Half of that skill, rounded down, is added to the "
    "target and taken off the successes needed.",
    "The limit of modifier 3 is a notice when a known spell is entered, not a limit on research.",
)

TABLES = {
    "critical_failure": Table(
        title="Critical failure",
        lines=(
            "{who} divides by a rune that turns out to be zero. The desk is found in the next parish.",
            "The proof of {spell} works perfectly, backwards. {who} spends a fortnight unlearning breakfast.",
            "Every candle in the house leans toward {who}'s notes, and then the notes lean toward the candles.",
            "{who} sneezes on the ninth syllable. The ink leaves the page in a flock and roosts in the rafters.",
            "A lemma escapes. {who} corners it under the stairs, but not before it has bred.",
            "{who} wakes on the ceiling, fluent in a language with no vowels and in no other.",
            "The chalk circle closes one inch too soon, and keeps {who}'s shadow as a deposit.",
            "A dropped minus sign draws all the warmth from the study. {who} is chipped out by the neighbours.",
            "{spell} casts itself, badly, in {who}'s handwriting, on the inside of every window in the street.",
            "{who} proves beyond doubt that the chair does not exist, while sitting on it, above the cellar stairs.",
            "The mana backs up like a drain. For days {who} hiccups small, reproachful thunderclaps.",
            "Two pages of {who}'s notes disagree so violently that the bookcase has to be put down.",
            "{who} glimpses the whole of {spell} at once, and can afterwards see nothing else, doors included.",
            "The test weight falls upward through three floors. {who}, who was holding it, manages two.",
            "A footnote cites itself. {who} goes round it for three days before someone shuts the book.",
            "The inkwell boils, speaks {who}'s childhood nickname, and detonates.",
            "{who}'s hands finish the gesture a full minute before their owner, and refuse to come back.",
            "All the week's crossings-out come true together. The study briefly has five corners and a tide.",
            "A smell of burnt Tuesday fills the house. {who} cannot account for the day, or for the eyebrows.",
            "The diagram for {spell} turns out to be a door. Something on the far side slams it on {who}'s fingers.",
        ),
    ),
    "good_week": Table(
        title="A good week",
        mishap=False,
        lines=(
            "Three pages of tangle collapse into one clean line.",
            "The answer arrives in the bath, and survives the run to the desk.",
            "A feather on the test bench twitches, on purpose.",
            "An old exercise book turns out to hold the missing step.",
            "Both sides of the equation finally admit that they have met.",
            "The gesture works once {who} stops thinking about the elbow.",
            "A mistake in copying proves better than the original.",
            "For half a breath the air takes the shape of {spell}.",
            "Cold tea, a guttered candle, and a theorem that holds.",
            "{who} explains the problem to the cat, and hears the solution halfway through.",
            "The last awkward term cancels with an audible click.",
            "The chalk begins to run slightly ahead of the hand.",
        ),
    ),
    "bad_week": Table(
        title="A bad week",
        mishap=False,
        lines=(
            "Seven days of algebra establish that one equals one.",
            "The brilliant note from midnight reads, in full, “the other way”.",
            "Monday's error is found on Sunday.",
            "{who} rediscovers, with great labour, a spell for warming spoons.",
            "The diagram is beautiful, symmetrical and inert.",
            "A promising line of thought ends in a laundry list.",
            "Every trial gives a different result, and none of them is {spell}.",
            "The wastepaper basket has the most productive week of its life.",
            "A mouse eats the one page that made sense.",
            "{who} sharpens every quill in the house, twice.",
            "The key reference says only that the rest is obvious.",
            "Nothing happens, with perfect repeatability.",
        ),
    ),
}
