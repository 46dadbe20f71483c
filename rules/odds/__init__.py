"""Exact odds, found by running a system's own moves on forking dice.

`rules.odds.solve` is the entry point. It loads NumPy, which `rules.odds.result` does not.
"""
