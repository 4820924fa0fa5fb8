"""Where flashquiz keeps its own files, and what it may call the ones that it names."""

import os
import re
from pathlib import Path

from platformdirs import user_cache_path, user_data_path

_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[\d¹²³]", re.IGNORECASE)


def home() -> Path:
    """The folder for what must last: review history, the known decks and the export ledger."""
    if chosen := os.environ.get("FLASHQUIZ_HOME"):
        return Path(chosen).expanduser()
    return user_data_path("flashquiz", appauthor=False)


def cache_folder() -> Path:
    """The folder for what can be deleted at any time."""
    return user_cache_path("flashquiz", appauthor=False)


def safe_name(stem: str) -> str:
    """Windows takes a name such as aux.apkg for a device."""
    return f"{stem}-deck" if _DEVICES.fullmatch(stem) else stem
