"""Anki makes a package of a CSV file's rows, with some bold and line breaks. Usage: ROWS PACKAGE."""

import csv
import sys
import tempfile
from pathlib import Path

from anki.collection import AddNoteRequest, Collection, ExportAnkiPackageOptions

with tempfile.TemporaryDirectory() as folder, Path(sys.argv[1]).open(encoding="utf-8", newline="") as rows:
    collection, notes = Collection(f"{folder}/collection.anki2"), []
    for at, (front, back) in enumerate(csv.reader(rows)):
        notes.append(note := collection.new_note(collection.models.by_name("Basic")))
        note.fields = [front if at % 3 else f"<b>{front}</b>", back.replace(" ", "<br>", at % 2)]
    collection.add_notes([AddNoteRequest(note, 1) for note in notes])
    options = ExportAnkiPackageOptions(with_media=True)
    collection.export_anki_package(out_path=str(Path(sys.argv[2]).absolute()), options=options, limit=None)
    collection.close()
