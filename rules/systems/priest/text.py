"""The words of the priestly ritual: its procedure, our rulings, and flavour."""

from rules.core import Table

PROCEDURE = (
    "Describe the spell that you want from your god. A GM settles its details, its level and its spheres with you.",
    "Then begin a ritual of prayer and fasting. Each day's sacrifices cost d6 × 100 gp × the spell's level, and "
    "you can pray for no other spell while it lasts. You may stop on any day.",
    "From the second day, the GM rolls in secret to see whether your god answers. The chance is 30%, +10 for a "
    "major sphere or +5 for any other, and −15 for a forbidden one. Add 5 for each level by which the spell is "
    "under the highest that you can cast, or take 10 for each level over.",
    "A greater god adds 10 and an intermediate one 5. A demigod takes off 5, and a dead or powerless god 15. "
    "Your standing, which only the GM knows, is worth −20 to +20.",
    "Other priests of your god may join you with /research assist. Each adds a tenth of their own chance, "
    "leaving out the sphere and the god's status.",
    "From the third day you must roll d20 at or under Wisdom − the spell's level. Fail, and the ritual is over: "
    "you cannot ask for that spell again until you gain a level. With the Endurance proficiency, a passed "
    "Endurance check earns one more try.",
    "A god who answers may grant the spell at once, but more often sets a small quest first. Once granted, it is "
    "prayed for like any other spell, unless the GM notes otherwise.",
)

RULINGS = (
    "Each day runs in this order: the sacrifices, the Wisdom check (from day 3), then the answer roll (from "
    "day 2), which players never see.",
    "Spell levels open at priest levels 1, 3, 5, 7, 9, 11 and 14. A priest may ask for a spell beyond their "
    "reach, up to level 7.",
    "A forbidden sphere takes −15% and also the +5% for not being major, as written. A house rule can drop the "
    "+5%. A spell of several spheres uses the priest's best access.",
    "Endurance is d20 at or under Constitution, and 20 fails. It is tried once a day, and the Wisdom check that "
    "it earns is final. A failure so rescued is no mishap. A Wisdom check has no automatic results.",
    "Each helper adds (30 + their own level modifier + their own standing) ÷ 10, rounded down and never under 0. "
    "Up to ten may help. Gods are compared by name; where one is unnamed, the GM who approves the helper decides.",
    "Only a failed Wisdom check bars the spell until the next level, and that is this system's mishap. Stopping "
    "by choice bars nothing. A barred spell cannot be had by teaching either.",
    "A priest holds one ritual at a time, and cannot pause it. A quest is no longer a ritual, so it can be "
    "paused to make room for one.",
    "An answer is not yet a grant. A GM grants the spell, or sets a quest and later marks it done.",
    "Chances, objections and odds shown to players take every standing as 0. A ritual with no chance on those "
    "terms is refused; a GM who knows better can override that.",
    "A GM's modifier changes the chance of an answer, not the Wisdom check. Real dice are typed in the order "
    "rolled: the first Wisdom check, then the answer roll, which only a GM may type.",
    "The seven review questions are optional parts of the proposal, and change no roll.",
)

TABLES = {
    "faltering": Table(
        title="The ritual breaks",
        lines=(
            "At the height of the litany, {who} forgets the god's name. It comes back an hour too late.",
            "{who} wakes face down on the altar step. The lamps are cold, and something has eaten the offering.",
            "The smell of a neighbour's bread finds {who} in the last watch of the fast. It is very good bread.",
            "{who} hears a voice at last, weeps for joy, and follows its instructions for hours. It is the drains.",
            "One small doubt gets in, like a wasp. By dusk {who} can hear nothing else.",
            "The smoke of the sacrifice rises a yard, thinks better of it, and settles on {who} as soot.",
            "{who} begins to bargain, then to scold. Every candle goes out, one at a time, from the altar to the door.",
            "The words asking for {spell} wear smooth with use, until {who} is only making a noise in a cold room.",
            "{who}'s knees give way mid-blessing, and take the font, the censer and a row of saints along.",
            "{who} catches sight of a face in the offering bowl, and sees how much of this was vanity.",
            "A laugh starts somewhere under {who}'s ribs during the solemn part, and will not be put out.",
            "The holy symbol grows heavier with each verse. At midnight {who} sets it down, just for a moment.",
            "Fever climbs the nave like water. {who} is found at dawn, preaching earnestly to a coat.",
            "{who} looks up to find that the idol has turned, very slightly, to face the wall.",
            "The sacred flame, tended for ninety years, meets {who}'s one enormous yawn.",
            "{who} prays for {spell} and means, with a whole heart, a bed. The lesser prayer is granted.",
            "The temple bell tolls once with no hand on the rope. {who} knows a dismissal on hearing one.",
            "{who}'s voice cracks, thins and stops. The last line of the rite hangs unsaid until it spoils.",
            "Frost spreads from the altar to the exact edge of {who}'s mat, and waits. {who} runs.",
            "Every unkindness {who} has ever done files in and takes a pew. There is no praying over the noise.",
        ),
    ),
    "first_day": Table(
        title="The first day",
        mishap=False,
        lines=(
            "{who} bars the door, lights the first lamp and begins the fast.",
            "The altar is washed three times, and {who} once, in colder water.",
            "{who} names {spell} aloud for the first time. It sounds small under the roof.",
            "The offerings are laid out in order, the dearest last.",
            "{who} gives the day's dinner to a beggar, and kneels.",
            "A ring of salt, a ring of ash, and {who} in the middle with a long list of holy names.",
            "The first smoke goes up straight. Nobody expects a reply so soon.",
            "{who} puts off shoes, rank and opinions at the threshold.",
            "Dawn to dusk goes on the greeting alone. The request can wait for tomorrow.",
            "{who} confesses everything, then remembers some more.",
            "Oil is poured on the stone until the stone will take no more.",
            "A bell is struck once, and {who} starts to pray where the note leaves off.",
        ),
    ),
    "silence": Table(
        title="No answer",
        mishap=False,
        lines=(
            "The smoke goes up, and nothing comes down.",
            "A door creaks. It is only a door, and there is no answer.",
            "{who} listens until the silence has a grain, like wood.",
            "The only reply is from {who}'s stomach.",
            "Sunlight crosses the altar from left to right, and leaves no message.",
            "A sparrow gets in, inspects the offering and goes. It was just a sparrow.",
            "The echo returns {who}'s prayer unopened.",
            "Wax pools, incense crumbles, and heaven keeps its counsel.",
            "{who} tries the old form of words, then the older. Neither is answered.",
            "Thunder, far off, turns out to be meant for someone else.",
            "The idol's expression could mean anything. It says nothing.",
            "The stars come out in the usual order, and spell no reply.",
            "{who} dreams of a great hall, and of waiting in it, uncalled.",
            "The entrails are healthy, well arranged and without comment.",
            "Rain ticks on the roof all night. No voice comes with it.",
            "The lamp gutters, steadies, and is only a lamp.",
            "Pilgrims come and go. {who} stays, unanswered.",
            "The water in the basin stays perfectly, politely still.",
            "Another day's gold is ash, and the ash has no news.",
            "{who} leaves a pause after each verse, in case. Nothing fills it.",
        ),
    ),
    "answer": Table(
        title="An answer",
        mishap=False,
        lines=(
            "Every flame in the shrine bows toward {who}, and stays bowed.",
            "The silence turns round and looks at {who}.",
            "The offering is gone between one blink and the next, and the dish is warm.",
            "{who} stops for breath, and the prayer goes on in another voice.",
            "Dawn arrives in the sanctuary some hours before it reaches the street.",
            "The dry font fills from the bottom, brimming with stars.",
            "A hand, far too large for the room, rests lightly on {who}'s head.",
            "All the bells hum without swinging, and the hum is {who}'s name.",
            "The withered garlands on the altar put out roots.",
            "{who}'s hunger lifts like a latch, and something comes in.",
            "The smoke stands still in the air, and begins to form letters.",
            "A child wanders in, says “I heard you the first time”, and is not there.",
        ),
    ),
    "quest": Table(
        title="Minor quests",
        mishap=False,
        lines=(
            "Find the god's most neglected shrine, and keep its lamp alight for three nights.",
            "Bring home a relic that a collector bought in good faith.",
            "Carry fire from this altar to a village beyond the hills, and never let it go out.",
            "Seek out a priest who left the faith, and hear the whole of the reason.",
            "Give proper burial to a worshipper who lies in an enemy's ground.",
            "See a band of pilgrims safely over the worst road in the land.",
            "End a feud between two households that pray at the same altar.",
            "Expose whoever is selling false blessings in the god's name.",
            "Drive out the thing that has nested in a holy spring.",
            "Recover the lost last verse of a hymn from the one creature that remembers it.",
            "Buy or break the chains of a captive who has been praying for a year.",
            "Keep a promise that the temple made a generation ago, and forgot.",
        ),
    ),
}
