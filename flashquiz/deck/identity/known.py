"""The decks that a run can compare its files with: those in the register, and any that release 1.0.0 left."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property

from flashquiz.deck.identity import release_1_cache
from flashquiz.deck.identity.register import BUNDLED, Known, Register, known_as
from flashquiz.deck.identity.release_1 import Release1


class KnownDecks:
    def __init__(self, register: Register, stated: Collection[str]) -> None:
        """`stated` has the namespaces that the run's files state. If it is one known course, no other is read."""
        self.register, self.stated = register, stated

    @cached_property
    def all(self) -> list[Known]:
        own = self.register.decks(*self.stated) if len(self.stated) == 1 and "" not in self.stated else []
        decks = own or self.register.decks()
        places = {(deck.place, deck.namespace) for deck in decks}
        return decks + [deck for deck, _ in self._from_release_1 if (deck.place, deck.namespace) not in places]

    def course(self, namespace: str) -> list[Known]:
        return [deck for deck in self.all if deck.namespace == namespace]

    @cached_property
    def _from_release_1(self) -> list[tuple[Known, set[str]]]:
        """Each with the ids that it exported. Of several entries for one file, the latest counts."""
        found: dict[tuple[str, str], tuple[Known, set[str]]] = {}
        for file, exported in Release1(()).decks():
            deck = replace(known_as(file), authored=not file.deck.namespace.startswith("deck-"))
            found.setdefault((deck.place, deck.namespace), (deck, exported))
        return list(found.values())

    def save(self, changed: Sequence[Known], *, adopted: bool) -> None:
        """Remember these files, each with all that its cards have been. If `adopted`, forget their other versions."""
        superseded = []
        for new in changed:
            related = [deck for deck in self.course(new.namespace) if deck.place == new.place or deck.ids & new.ids]
            superseded += [deck for deck in related if adopted or _is_replaced(deck, new)]
            if not new.place.startswith(BUNDLED):  # which never takes in the edits of a copy
                new.former = sorted({card for deck in related for card in (*deck.former, *deck.cards)} - set(new.cards))
            new.authored = related[0].authored if related else new.authored
        earlier = [deck for deck, _ in self._from_release_1 if deck in self.all and deck not in superseded]
        self.register.save([*reversed(earlier), *changed], superseded)
        for deck, exported in reversed(self._from_release_1):
            self.register.note_exports(deck.namespace, dict.fromkeys(exported, deck.place))
        release_1_cache.remove()


def _is_replaced(old: Known, new: Known) -> bool:
    return 2 * len(old.ids & new.ids) > len(old.ids) and not old.still_held
