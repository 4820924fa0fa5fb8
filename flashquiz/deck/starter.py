"""The deck that `new` writes."""

import json
import os
import secrets
from pathlib import Path

from flashquiz import files
from flashquiz.errors import InputError


def write_starter(path: Path) -> None:
    if os.path.lexists(path):
        raise InputError("this file exists already. Choose another name.", path)
    text = Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8")
    title = json.dumps(path.stem.encode(errors="replace").decode(), ensure_ascii=False)
    text = text.replace("NAMESPACE", f"deck-{secrets.token_hex(6)}").replace("TITLE", title)
    files.write_atomically(path, text.encode(), lambda _: False)
