"""Adding to a mage's own library and laboratory. A GM makes a purchase, as it changes the sheet."""

from rules.core import Inputs, Kind, Refusal, count, field, move
from rules.systems.mage.facilities import BEST_LABORATORY, LEAST_LABORATORY, level_of_library
from rules.systems.mage.models import MOST_GOLD, T


def grow_library(turn: T, gold: int) -> None:
    before = turn.sheet.library
    turn.change(library=min(MOST_GOLD, before + gold))
    if (level := level_of_library(turn.sheet.library)) > level_of_library(before):
        turn.note(f"{{who}}'s own library now reaches level {level} spells.")


class Books(Inputs):
    books: int = field(1, "Books", low=1, high=1000)
    price: int = field(500, "Worth of each", low=100, high=1000, unit="gp")


@move("Buy books", Kind.OPTION, inputs=Books, gm=True, on_sheet=True)
def buy_books(turn: T, order: Books) -> None:
    gold = order.books * order.price
    turn.afford(gold)
    turn.pay("Books", gold)
    turn.note(f"{{who}} finds shelf room for {count(order.books, 'new book')}.")
    grow_library(turn, gold)


class Apparatus(Inputs):
    gold: int = field(1000, "Gold to spend", "+1% for each 500 gp", low=1, high=BEST_LABORATORY, unit="gp")


@move(
    "Equip the laboratory",
    Kind.OPTION,
    when=lambda view: view.sheet.laboratory < BEST_LABORATORY,
    inputs=Apparatus,
    gm=True,
    on_sheet=True,
)
def equip_laboratory(turn: T, order: Apparatus) -> None:
    owned = turn.sheet.laboratory
    if not LEAST_LABORATORY <= owned + order.gold <= BEST_LABORATORY:
        raise Refusal(
            f"A laboratory is worth {LEAST_LABORATORY:,} to {BEST_LABORATORY:,} gp, and this one {owned:,} gp. "
            f"Spend {max(1, LEAST_LABORATORY - owned):,} to {BEST_LABORATORY - owned:,} gp."
        )
    turn.afford(order.gold)
    turn.pay("Laboratory", order.gold)
    turn.change(laboratory=owned + order.gold)
    turn.note(f"{{who}}'s laboratory is now worth {owned + order.gold:,} gp.")
