"""Imports damaged copies of a sample of each form. Run as: python -m tests.importers.fuzz FORM CPU_SECONDS

Each must be refused with a message, or give a deck that passes `check`, within a few seconds.
"""

import io
import os
import random
import re
import sqlite3
import sys
import tempfile
import time
import traceback
from contextlib import closing, suppress
from pathlib import Path
from zipfile import ZipFile

from flashquiz.deck.check import check_decks
from flashquiz.errors import InputError
from flashquiz.importers.run import import_notes
from tests.importers import test_moodle, test_other_programs, test_packages, test_workbooks

PIECES = [
    *"{}[]<>=~#:\\`$*-_|\"'%&\n\t \0é山",
    "{{",
    "}}",
    "{{#",
    "{{c1::",
    "::",
    "---\n",
    ">>>\n",
    "```\n",
    "$$",
    "<details>",
    "</details>",
]
PIECES += [
    "<summary>",
    "#card",
    "\n\n",
    "99999999999",
    "-1",
    "[sound:",
    "![[",
    "&#0;",
    "\\newcommand",
    "?\n",
    "0.0",
    "E+0",
    "[h]",
]
TEXTS = {
    "gift": test_moodle.GIFT,
    "xml": test_moodle.XML,
    "folds": "## A\n<details><summary>Q?</summary>\n\nA\n</details>\n\n### 2. R?\n" + test_other_programs.BUTTON,
    "mochi": "---\ncard_id: a\n---\nQ {{x}}\n---\nA\n>>>\nR\n---\nB\n---\nC\n",
    "logseq": "- T\n\t- Q? #card #t\n\t  id:: 1\n\t\t- A\n\t\t\t- B\n- A {{cloze b}} #card\n",
}
FORMS = (*TEXTS, "xlsx", "xls", "ods", "apkg", "colpkg")


def damaged_text(rng, text):
    for _ in range(rng.randint(1, 5)):
        start = rng.randrange(len(text) + 1)
        end, other = start + rng.choice((0, 0, 1, 5, 40)), rng.randrange(len(text) + 1)
        piece = rng.choice((rng.choice(PIECES), text[other : other + rng.randrange(60)], ""))
        text = text[:start] + piece * rng.choice((1,) * 30 + (2, 300)) + text[end:]
    return text


def damaged_bytes(rng, data):
    data = bytearray(data or b"0")
    for _ in range(rng.randint(1, 8)):
        data[rng.randrange(len(data))] = rng.choice((0, 255, rng.randrange(256)))
    return bytes(data)


def damaged_database(rng, data, folder):
    (folder / "copy").write_bytes(data)
    with closing(sqlite3.connect(folder / "copy")) as database, database, suppress(sqlite3.Error):
        table, column = rng.choice(
            [("notes", "flds")] * 4
            + [("col", "models")] * 4
            + [("notes", "tags"), ("cards", "ord"), ("revlog", "id"), ("revlog", "time")]
        )
        row, value = rng.choice(database.execute(f"SELECT rowid, {column} FROM {table}").fetchall())
        changed = rng.choice((damaged_text(rng, str(value)),) * 5 + (-1, 2**62, b"\xff"))
        database.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (changed, row))
    return (folder / "copy").read_bytes()


def damaged_zip(rng, data, folder):
    with ZipFile(io.BytesIO(data)) as source, ZipFile(out := io.BytesIO(), "w") as target:
        victim = rng.choice(
            [name for name in source.namelist() if re.search("21|media|sheet|content|styles|Strings", name)]
        )
        for name in source.namelist():
            entry = source.read(name)
            if name == victim and entry.startswith(b"SQLite") and rng.random() < 0.8:
                entry = damaged_database(rng, entry, folder)
            elif name == victim and name.endswith(".xml"):  # mostly inside its quotes, so that it stays XML
                parts = entry.decode().split('"')
                at = rng.randrange(len(parts)) | 1 if len(parts) > 2 else 0
                parts[at % len(parts)] = damaged_text(rng, parts[at % len(parts)])
                entry = '"'.join(parts).encode()
            elif name == victim:
                entry = damaged_bytes(rng, entry)
            target.writestr(name, entry)
    return out.getvalue()


def sample(form, folder):
    if form in TEXTS:
        return TEXTS[form].encode()
    if form.endswith("pkg"):
        return test_packages.exported(
            test_packages.made(folder, "en"), folder / f"a.{form}", form == "apkg"
        ).read_bytes()
    return (test_workbooks.FOLDER / f"cells.{form}").read_bytes()


def try_one(form, data, seed):
    """Returns whether it was imported."""
    rng = random.Random(seed)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["FLASHQUIZ_HOME"] = os.environ["XDG_CACHE_HOME"] = str(folder / "home")
        if form in TEXTS:
            data = damaged_text(rng, data.decode()).encode()
        else:
            data = (
                damaged_zip(rng, data, folder) if data[:2] == b"PK" and rng.random() < 0.9 else damaged_bytes(rng, data)
            )
        (notes := folder / f"notes.{'md' if form == 'mochi' else form}").write_bytes(data)
        try:
            report = import_notes([notes], folder / "deck.yaml", anyway=True)
        except InputError:
            return False
        assert check_decks([folder / "deck.yaml"])[1] == []
        assert all(file.summary and file.details is not None for file in report.files)
        assert "no card changed" in import_notes([notes], into=folder / "deck.yaml", anyway=True).summary
        return True


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        form, data = sys.argv[1], sample(sys.argv[1], Path(scratch))
    end, seed, imported, slowest, seen = (
        time.process_time() + float(sys.argv[2]),
        int(time.time()) * 10**6,
        [],
        0,
        set(),
    )
    while (start := time.process_time()) < end:
        try:
            imported.append(try_one(form, data, seed := seed + 1))
        except Exception as error:
            if (place := str(traceback.extract_tb(error.__traceback__)[-1])) not in seen:
                seen.add(place)
                print(seed, "".join(traceback.format_exception(error)[-3:]), flush=True)
        slowest = max(slowest, seconds := time.process_time() - start)
        if seconds > 5:
            print(seed, f"took {seconds:.0f} s", flush=True)
    print(f"{form}: {len(imported):,} files, {sum(imported):,} imported, {len(seen)} faults, slowest {slowest:.1f} s")
