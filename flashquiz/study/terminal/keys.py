"""The keys that mean the same at every prompt."""

ENTER = ""
COMMAND_KEYS = (":", "?")
