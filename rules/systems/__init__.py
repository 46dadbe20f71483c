"""The rule systems. Each module or package here defines one, as `SYSTEM`."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from rules.core import AnySystem


@cache
def installed() -> dict[str, AnySystem]:
    found = (import_module(f"{__name__}.{module.name}").SYSTEM for module in iter_modules(__path__))
    return {system.key: system for system in found}
