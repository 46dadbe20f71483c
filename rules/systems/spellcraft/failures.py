"""Failed experiments: a table for each band, with blanks that the spell's element fills."""

from typing import NamedTuple

from rules.core import Table


class Colouring(NamedTuple):
    energy: str
    residue: str
    colour: str
    smell: str
    beast: str


RAW_MAGIC = Colouring("raw magic", "glittering soot", "violet", "burnt sugar", "a many-elbowed thing of chalk lines")
COLOURINGS = {
    "acid": Colouring("hissing acid", "sour slime", "bile yellow", "hot vinegar", "a quick and hungry ooze"),
    "cold": Colouring("bitter cold", "hoarfrost", "glacier blue", "deep winter", "a wolf of black ice"),
    "fire": Colouring("wild flame", "warm ash", "ember red", "singed hair", "a furnace-bellied salamander"),
    "force": Colouring("blunt force", "powdered glass", "silver", "struck flint", "an unseen ox"),
    "lightning": Colouring(
        "forked lightning", "crackling fluff", "storm blue", "thunderstorms", "a flying eel of sparks"
    ),
    "necrotic": Colouring("creeping rot", "grave dust", "bone grey", "old lilies", "a patchwork skeleton"),
    "poison": Colouring("venomous fog", "speckled mould", "toad green", "bitter almonds", "a cart-sized toad"),
    "psychic": Colouring("naked thought", "ectoplasm", "migraine pink", "childhood kitchens", "a nightmare on stilts"),
    "radiant": Colouring("searing light", "gold leaf", "dawn gold", "temple incense", "a disapproving wheel of eyes"),
    "sonic": Colouring("solid noise", "humming grit", "bell bronze", "hot brass", "an echo with teeth"),
}

TABLES = {
    "fizzle": Table(
        title="Fizzle (failed by 1–5)",
        lines=(
            "A thimbleful of {energy} appears, looks about, and thinks better of it.",
            "{who} speaks the last word. Some way off, a spoon falls from a table.",
            "The circle glows {colour}, builds to a tremendous hum, and produces one pinch of {residue}.",
            "Nothing arrives but a faint, apologetic smell of {smell}.",
            "{spell} works exactly as designed, at a scale suitable for ants.",
            "A ring of {colour} smoke rises, forms a question mark, and drifts off.",
            "{who} holds the final pose until a passing goat loses interest.",
            "The target is lightly dusted with {residue}, and looks rather the better for it.",
            "A bead of {energy} rolls off {who}'s fingertip and down a crack in the ground.",
            "The runes light one after another, all but the last, which has been drawn upside down.",
            "For an instant there is the outline of {beast}. It yawns, and is gone.",
            "The spell gets as far as {who}'s wrist and turns back.",
            "There is a noise like a wet cork. That appears to be all.",
            "Everyone ducks. After a decent interval, everyone stands up again.",
            "The chalk turns {colour}, which was not among the aims of the research.",
            "The magic drains into the nearest bucket, where it sulks.",
        ),
    ),
    "mild": Table(
        title="Mild failure (failed by 6–10)",
        lines=(
            "A lash of {energy} doubles back and catches {who} smartly across the knuckles.",
            "{who}'s hair stands straight up, turns {colour}, and stays so until market day.",
            "It snows {residue} for an hour, on {who} alone, indoors and out.",
            "{who} will smell of {smell} for a week. Dogs cross the street to make enquiries.",
            "Each of {who}'s sneezes now comes with a little {energy}. It is hay fever season.",
            "The spell calls up {beast}, no bigger than a thumb. It bites {who} and moves into a boot.",
            "{who}'s eyebrows depart in a flash of {colour}, in different directions.",
            "For two days everything that {who} eats tastes of {residue}.",
            "The recoil posts {who} backwards through the only hedge for miles.",
            "{who} glows {colour} after dark, just brightly enough for others to read by.",
            "Until the next dawn {who} can speak only in the incantation of {spell}, with feeling.",
            "Every pocket that {who} owns fills with {residue}, and refills when emptied, until the week is out.",
            "A ball of {energy} adopts {who}, and follows at heel for days, nudging.",
            "{who}'s shadow takes the blast, and limps along some way behind until it mends.",
            "All the stitching in {who}'s clothes lets go at once, in a sigh of {smell}.",
            "{who} leaves {colour} footprints for three days, always one step ahead.",
            "The spell lodges in {who}'s back teeth, which pick up distant weather all night.",
            "{who} spends the afternoon as a newt, and the evening being tactful about it.",
        ),
    ),
    "harsh": Table(
        title="Harsh failure (failed by 11–20)",
        lines=(
            "The circle splits, and out climbs {beast}, full grown and looking for whoever rang.",
            "A wave of {energy} flattens everything within ten paces. {who} is found under most of it.",
            "{who}'s casting hand turns to {residue} up to the second knuckle. The wind takes two fingers.",
            "One of {who}'s eyes goes {colour}, and now shows only some other place, where something is looking back.",
            "The ground opens into a pit of {energy} that will not close. Its owner will want a word.",
            "{spell} goes off inside {who}'s pack. What was not destroyed has been changed, and some of it moves.",
            "{who}'s reflection steps out of a puddle, wreathed in {energy}, and leaves to run up debts.",
            "The blast takes {who}'s voice. It is heard a month later, miles away, in the mouth of {beast}.",
            "Everything in a stone's throw is sealed under a foot of {residue}, with {who} upright in the middle.",
            "{who} ages eleven years between one syllable and the next.",
            "A seam of {energy} burns itself into {who}'s arm, and flares whenever other magic comes near.",
            "Every well for a mile runs {colour} and reeks of {smell}. The trail leads plainly to {who}.",
            "{who} is thrown clean over the nearest roof, and lands with a leg pointing somewhere new.",
            "The spell eats a year of {who}'s memories for fuel. There was, it seems, a wedding.",
            "The apparatus stands up, crackling with {energy}, and fights for its freedom.",
            "{who} is turned into a {colour} goose, and will stay one until someone finds the counter-charm.",
            "A private storm of {energy} settles over the site, and strikes at anyone who says {who}'s name.",
            "{who}'s left ear is now on another plane. It still works, and what it hears forbids sleep.",
        ),
    ),
    "catastrophe": Table(
        title="Catastrophe (failed by 21 or more)",
        lines=(
            "A pillar of {energy} is seen from three kingdoms. Maps of the district are now of historical interest.",
            "The sky tears, and through it comes {beast} as tall as a cathedral. It calls {who} its parent.",
            "Everything for a league becomes {residue}, perfect in each detail, down to the look on {who}'s face.",
            "{spell} wakes, understands what it is, and walks off wearing {who}.",
            "The sun rises {colour} the next day, and every day after. The priests have been given {who}'s name.",
            "The site, and the nearest village, trade places with a piece of another plane. Its people are armed.",
            "The spell works, and does not stop. A wall of {energy} spreads outward at a steady walking pace.",
            "Something that was chained beneath the world smells {smell}, and remembers that it is hungry.",
            "There are now forty of {who}. Thirty-nine have a plan.",
            "The day of the experiment begins again, and again. Each dawn there is more {energy}, and fewer people.",
            "A lake of {energy} lies where {who} stood. On still nights it can be heard revising its notes.",
            "Every spell cast in the province now also summons {beast}. They are beginning to organise.",
            "{who} is struck out of history. A tyrant has grown up to fill the gap, and has always reigned.",
            "A mountain lifts off its roots and drifts toward the capital, raining {residue}.",
            "A god, hit squarely by {spell}, falls out of the sky and lies across two counties. The post is vacant.",
            "The dead of nine parishes sit up, glowing {colour}, and ask with one voice to see the method.",
        ),
    ),
}
