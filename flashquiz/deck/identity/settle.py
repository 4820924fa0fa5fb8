"""Giving every card of a run its namespace and id."""

import os
import shlex
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, TypeAlias

from flashquiz.deck.cache import DeckFile
from flashquiz.deck.cards import Card
from flashquiz.deck.identity import rivals
from flashquiz.deck.identity.derived import FreeIds, derived_namespace
from flashquiz.deck.identity.fingerprints import Fingerprint
from flashquiz.deck.identity.known import KnownDecks
from flashquiz.deck.identity.matching import Matching
from flashquiz.deck.identity.recognise import Recognition, has_same_name, is_mostly, recognise
from flashquiz.deck.identity.register import BUNDLED, Known, Register, known_as, place_of
from flashquiz.deck.identity.release_1 import Release1
from flashquiz.errors import InputError
from flashquiz.messages import counted

Ruling: TypeAlias = Literal["adopt", "fork"] | None  # the user's word on a doubt: a new version, or a new course


@dataclass
class Settled:
    """One file, as it was read and as it is to be."""

    read: DeckFile
    cards: list[Card]
    namespace: str
    is_unchanged: bool  # since the register last saw it
    recognised: Recognition | None = None
    doubt: str = ""
    given_ids: list[str] = field(default_factory=list)  # that it came with, if they give way to ours
    versions: list[Known] = field(default_factory=list)  # this deck as it was before, here or elsewhere

    @cached_property
    def known(self) -> Known:
        """What the register is to remember. Its cards get their ids when the file's do."""
        return known_as(self.read)

    @property
    def is_complete(self) -> bool:
        return self.read.deck.namespace == self.namespace != "" and all(card.id for card in self.read.cards)


class Settling:
    """The files of one run, folder by folder. Nothing is written until `save`."""

    def __init__(
        self,
        register: Register,
        folders: Sequence[Sequence[DeckFile]],
        choice: Ruling = None,
        *,
        only_recognised: bool = False,
    ) -> None:
        """With `only_recognised`, a new deck gets no ids, for a caller that has its own."""
        self.register, self.choice = register, choice
        grouped = [list(map(self._start, folder)) for folder in folders]
        self.files = [file for folder in grouped for file in folder]
        self.known = KnownDecks(register, {file.read.deck.namespace for file in self.files})
        self.used: dict[str, dict[str, Settled]] = {}  # by namespace and id, the file that has each
        self.free: dict[str, FreeIds] = {}
        if all(file.is_unchanged and file.is_complete for file in self.files):
            return
        for folder in grouped:
            self._give_namespaces(folder)
        for file in sorted(self.files, key=self._strangeness):
            if file.recognised or not only_recognised:
                self._give_ids(file)

    def _start(self, read: DeckFile) -> Settled:
        if self.choice == "fork":
            return Settled(read, read.cards, self._fresh_namespace, is_unchanged=False)
        before = None if self.choice else self.register.namespace_at(place_of(read.deck), read.digest)
        return Settled(read, read.cards, read.deck.namespace or before or "", is_unchanged=bool(before))

    @cached_property
    def _fresh_namespace(self) -> str:
        return f"deck-{os.urandom(6).hex()}"

    @cached_property
    def _release_1(self) -> Release1:
        return Release1({deck.namespace for deck in self.known.all} | {file.namespace for file in self.files})

    def _give_namespaces(self, folder: list[Settled]) -> None:
        for file in folder:
            if not file.namespace:
                file.recognised = recognise(file.known, self.known.all) if self.known.all else None
            elif file.read.deck.namespace and not file.is_unchanged and not self.known.course(file.namespace):
                self._meet_new_namespace(file)
        unknown = [file for file in folder if not file.namespace and not file.recognised]
        for file in unknown:
            file.recognised = self._release_1.recognise(file.cards, [each.cards for each in unknown])
        for file in folder:
            if file.recognised:
                file.namespace, _, file.doubt = file.recognised
            self._use(file, [card.id for card in file.cards])
        stated = {file.namespace for file in folder} - {""}
        shared = stated.pop() if len(stated) == 1 else ""
        for file in (file for file in folder if not file.namespace):
            # The files of a folder are one course, unless an id in both shows that they are unrelated.
            ids = [card.id for card in file.cards]
            taken = set(self.used.get(shared, ())).union(*(deck.ids for deck in self.known.course(shared)))
            file.namespace = shared if shared and taken.isdisjoint(ids) else derived_namespace(file.cards)
            shared = shared or file.namespace
            self._use(file, ids)

    def _meet_new_namespace(self, file: Settled) -> None:
        """A deck that came with no ids may come again with those that its author's own copy has since been given."""
        new = file.known
        for old in self.known.all:
            is_it = old.place == new.place or (new.namespace.startswith("deck-") and has_same_name(new, old))
            if is_it and not old.authored and is_mostly(new, old) and self.choice != "fork":
                if Release1(()).met(new.namespace, file.cards):  # it has a history of its own
                    return
                doubt = f"it has the cards of {old.name}, which were last used with another namespace"
                file.recognised = Recognition(old.namespace, old.name, doubt) if self.choice else None
                file.doubt, file.given_ids = doubt, [card.id for card in file.cards]
                if self.choice:
                    file.cards = [card._replace(id="") for card in file.cards]
                    file.known = replace(new, cards=[card._replace(id="") for card in new.cards])
                return

    def _use(self, file: Settled, ids: list[str]) -> None:
        if file.namespace:
            self.used[file.namespace] = dict.fromkeys(filter(None, ids), file) | self.used.get(file.namespace, {})

    def _strangeness(self, file: Settled) -> tuple[bool, bool]:
        """A file that was here before has the first claim to its ids."""
        place = place_of(file.read.deck)
        return not any(deck.place == place for deck in self.known.course(file.namespace)), not file.recognised

    def _give_ids(self, file: Settled) -> None:
        if file.is_unchanged and file.is_complete:
            return
        course = self.known.course(file.namespace)
        file.versions = _versions(file.known, course)
        ids = [card.id for card in file.cards]
        if not all(ids):
            ids = self._old_ids(file, course)
            once = (card.id for deck in course for card in (*deck.cards, *deck.former))
            free = self.free.setdefault(file.namespace, FreeIds(once))
            free.taken.update(self.used[file.namespace], ids)
            for at, given in enumerate(file.given_ids):
                ids[at] = ids[at] or ("" if given in free.taken else given)
            free.taken.update(ids)
            ids = [name or free.take(card) for name, card in zip(ids, file.cards, strict=True)]
            self._use(file, ids)
        deck = file.read.deck._replace(namespace=file.namespace)
        file.cards = [Card(deck, name, *card[2:]) for name, card in zip(ids, file.cards, strict=True)]
        cards = [card._replace(id=name) for name, card in zip(ids, file.known.cards, strict=True)]
        file.known = replace(file.known, namespace=file.namespace, cards=cards)
        if not file.is_unchanged and not file.doubt:
            file.doubt = rivals.doubt_about(file.known, course)
        if file.is_complete and not (course or file.doubt) and not file.known.place.startswith(BUNDLED):
            file.doubt = self._release_1.doubt_about(file.cards)

    def _old_ids(self, file: Settled, course: list[Known]) -> list[str]:
        used, new = self.used[file.namespace], file.known
        if not course:
            ids = self._release_1.ids(file.namespace, file.cards) if file.recognised else [""] * len(new.cards)
            return [card.id or ("" if name in used else name) for name, card in zip(ids, new.cards, strict=True)]
        matching = Matching(new.cards, used)
        current = [card for deck in file.versions for card in deck.cards]
        matching.unchanged(current)
        # Then cards as they once were, and those that were moved here from another file of the course.
        held = set[str]().union(*(deck.still_held for deck in course if deck not in file.versions))
        matching.unchanged(card for deck in course for card in (*deck.cards, *deck.former) if card.id not in held)
        matching.corrected(current)
        matching.corrected(card for deck in course for card in deck.cards if card.id not in held)
        if not file.read.deck.namespace or not any(card.id for card in new.cards):  # else its id would have stayed
            matching.reworded(current)
        self._refuse_twin(file, matching.ids, current)
        return matching.ids

    def _refuse_twin(self, file: Settled, ids: list[str], current: list[Fingerprint]) -> None:
        used = self.used[file.namespace]
        owners = {card.text: used[card.id] for card in current if used.get(card.id, file) is not file}
        unmatched = (card.text for card, name in zip(file.known.cards, ids, strict=True) if not name)
        lost = [owners[text] for text in unmatched if text in owners]
        if 2 * len(lost) > len(ids) and not file.is_unchanged and not file.read.deck.namespace:
            file.doubt = f"it has {counted(len(lost), 'card')} of {lost[0].read.deck.file}, which is in use with it"

    def doubts(self) -> list[InputError]:
        doubted = [file for file in self.files if file.doubt and not self.choice]
        if not doubted:
            return []
        names = shlex.join(file.read.deck.file for file in doubted)
        steps = (
            "\n  Nothing was written, because a new version cannot be told from a new course."
            f"\n  For a new version, which takes over the history:  flashquiz adopt {names}"
            f"\n  For a new course, which starts afresh:            flashquiz fork {names}"
        )
        last = max(doubted, key=lambda file: file.read.deck.file)  # faults are shown in that order
        return [InputError(f"{file.doubt}.{steps if file is last else ''}", file.read.deck.file) for file in doubted]

    def save(self) -> None:
        if changed := [file.known for file in self.files if not file.is_unchanged]:
            self.known.save(changed, adopted=self.choice == "adopt")


def _versions(new: Known, course: list[Known]) -> list[Known]:
    """The known files that are this deck: at its place, or with its ids, or else with most of its cards."""
    own = [deck for deck in course if deck.place == new.place]
    ids = {card.id for card in new.cards}.union(*(deck.ids for deck in own))
    others = [deck for deck in course if deck.place != new.place]
    return own + [deck for deck in others if ids & deck.ids or (not own and is_mostly(new, deck))]
