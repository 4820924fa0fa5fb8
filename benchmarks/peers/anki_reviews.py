"""Anki takes a package into a new collection, and reviews its cards. Usage: PACKAGE PROFILE REVIEWS."""

import sys
from pathlib import Path

from anki.collection import Collection, ImportAnkiPackageRequest

Path(sys.argv[2]).mkdir(parents=True)
collection = Collection(f"{sys.argv[2]}/collection.anki2")
collection.import_anki_package(ImportAnkiPackageRequest(package_path=str(Path(sys.argv[1]).resolve())))
for card in map(collection.get_card, collection.find_cards("")[: int(sys.argv[3])]):
    card.start_timer()
    collection.sched.answerCard(card, 3)
collection.close()
