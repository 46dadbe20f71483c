"""Use cases: authorise, load, apply, record. Nothing here knows of Discord."""
