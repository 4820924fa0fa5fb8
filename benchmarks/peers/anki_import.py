"""Anki's own importer takes a CSV file or a package into a new collection. Usage: FILE."""

import sys
import tempfile

from anki.collection import Collection, ImportAnkiPackageRequest, ImportCsvRequest

with tempfile.TemporaryDirectory() as folder:
    collection, path = Collection(f"{folder}/collection.anki2"), sys.argv[1]
    if path.endswith(".apkg"):
        collection.import_anki_package(ImportAnkiPackageRequest(package_path=path))
    else:
        collection.import_csv(ImportCsvRequest(path=path, metadata=collection.get_csv_metadata(path, None)))
    assert collection.note_count() >= 10_000
    collection.close()
