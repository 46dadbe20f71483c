"""Caps on what a server may store or ask for. Each is well above real use."""

BATCH = 50
EFFECT_LENGTH = 1500
NOTE_LENGTH = 500
CAMPAIGNS = 25
CHARACTERS = 1000
CHARACTERS_EACH = 25
OPEN_PROJECTS_EACH = 10
REQUESTS_EACH = 10
MODIFIERS = 10
SPELLS = 2000  # in one spellbook or spell list, for each system
LORE = 500
TABLE_LINES = 100
TABLE_LINE_LENGTH = 300
DAYS = 36_500  # in one grant
GOLD = 100_000_000
SPELL_FILE_BYTES = 4 * 2**20
UPLOAD_BYTES = 25 * 2**20
IMPORT_BYTES = 100 * 2**20  # once uncompressed
IMPORT_VALUES = 8_000_000  # parsing takes memory for each value, however few bytes it is written in
IMPORT_ROW_VALUES = 100_000
KEEP_DAYS = 30  # after the bot is removed from a server
