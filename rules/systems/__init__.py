"""The rule systems. Each module or package here defines one, as `SYSTEM`, unless its name starts with `_`."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from rules.core import AnySystem


@cache
def installed() -> dict[str, AnySystem]:
    names = [module.name for module in iter_modules(__path__) if not module.name.startswith("_")]
    found = (import_module(f"{__name__}.{name}").SYSTEM for name in names)
    return {system.key: system for system in found}
