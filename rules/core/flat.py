"""A whole question as one flat set of named values, as the command line gives it."""

from collections.abc import Mapping, Sequence
from typing import Any

from rules.core.errors import BadInput, nearest, quoted
from rules.core.inputs import Input
from rules.core.system import AnySystem
from rules.core.view import AnyView

PARTS = ("sheet", "spec", "rules")


def flat_inputs(system: AnySystem) -> dict[str, Input]:
    return {name: one for part in PARTS for name, one in getattr(system, part).inputs().items()}


def read_view(system: AnySystem, typed: Mapping[str, Any], helpers: Sequence[Mapping[str, Any]] = ()) -> AnyView:
    """A draft's view. Each name goes to the sheet, the spec or the house rules, whichever has it."""
    names = flat_inputs(system)
    for name in typed:
        if name not in names:
            raise BadInput(f"{system.key} has no input called {quoted(name)}.{nearest(name, names)}")
    if helpers and not system.helper:
        raise BadInput(f"{system.key} has no helpers.")
    if len(helpers) > system.most_helpers:
        raise BadInput(f"{system.key} takes at most {system.most_helpers} helpers.")
    models = {part: getattr(system, part) for part in PARTS}
    view = system.view(
        **{
            part: model.read({name: value for name, value in typed.items() if name in model.inputs()})
            for part, model in models.items()
        },
        helpers=tuple(system.helper.read(helper) for helper in helpers) if system.helper else (),
    )
    view.spec = system.complete(view)
    return view
