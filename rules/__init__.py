"""The games. Nothing here knows of Discord, a database, a clock or global randomness."""
