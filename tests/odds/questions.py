"""One question of odds, put to our solver or to icepool."""

from rules.core.flat import read_view
from rules.odds.solve import odds
from rules.systems import installed
from tests.odds import chains
from tests.odds.oracle import Oracle


def draft(key, helpers=(), policy=None, **inputs):
    """The system, the view and the policy that `rules.odds.solve.odds` takes."""
    system = installed()[key]
    typed = {name: ",".join(map(str, value)) if isinstance(value, tuple) else value for name, value in inputs.items()}
    return system, read_view(system, typed, helpers), policy


def ours(key, **inputs):
    return odds(*draft(key, **inputs))


def icepools(key, **inputs):
    return Oracle(getattr(chains, key)(**inputs))
