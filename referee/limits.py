"""How much a record may hold. Past a limit the refusal is quick, and names it."""

LINE_BYTES = 256 * 1024
GAME_LINES = 1_000_000
GAME_BYTES = 64 * 1024 * 1024
JSON_DEPTH = 32
JSON_CONTAINERS = 2_000_000
JSON_VALUES = 6_000_000

LINE_TOO_LONG = "this line is past the limit of 256 KiB for a line"
TOO_MANY_LINES = "this game is past the limit of 1,000,000 lines"
GAME_TOO_BIG = "this game is past the limit of 64 MiB"
TOO_DEEP = "this JSON is past the limit of 32 levels of nesting"
