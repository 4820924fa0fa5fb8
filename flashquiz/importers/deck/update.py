"""Bringing a deck up to date with its notes. What either side changed is kept, and nothing is deleted."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from flashquiz import files
from flashquiz.deck.cards import Card, Cloze, Deck, MultipleChoice, Written
from flashquiz.deck.identity.derived import FreeIds
from flashquiz.deck.identity.fingerprints import Fingerprint, fingerprint
from flashquiz.deck.identity.matching import Matching
from flashquiz.importers.deck import imported, writer
from flashquiz.importers.deck.editing import DeckText
from flashquiz.importers.deck.gathering import Found, Gathering
from flashquiz.importers.deck.imported import Base
from flashquiz.importers.deck.new import bring_in
from flashquiz.importers.deck.writer import Values
from flashquiz.importers.record import Record
from flashquiz.messages import brief, counted

Side: TypeAlias = Literal["deck", "notes"]

# Keys that make sense only together.
_GROUPS = {
    "question": ("question", "cloze"),
    "answer": ("answer", "choices", "accept", "typed", "shuffle"),
    "note": ("note",),
    "reverse": ("reverse",),
}


@dataclass
class Update:
    text: DeckText
    bases: dict[str, Base]
    prefer: Side | None
    cards: list[Card | None] = field(default_factory=list)  # in the order gathered
    notices: list[str] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)

    def apply(self, gathering: Gathering) -> None:
        found, deck = list(gathering.found.values()), self.text.deck
        ids, sources = _matched(found, self.bases, self.text.cards)
        free, matched = FreeIds((*self.bases, *self.text.cards)), set(ids)
        for name, card in self.text.cards.items():
            if name not in matched and (self.bases[name].source in sources if name in self.bases else not self.bases):
                self._notice(card, "gone", f'"{brief(card.question)}" is not in the notes, and stays in the deck.')
        for each, name in zip(found, ids, strict=True):
            values = writer.values_of(each.note)
            if not name:
                self.text.add(name := free.take(each.card), values)
                self.counts["added"] += 1
            elif name in self.text.cards:
                values = self._merge(self.text.cards[name], values)
            self.bases[name] = Base(each.source, each.note.name, values)
            is_held = name in self.text.cards or name not in matched  # or it was deleted from the deck
            self.cards.append(each.card._replace(deck=deck, id=name) if is_held else None)
        data = self.text.checked()
        with files.batch(gathering.deck.parent.resolve(), gathering.deck) as batch:
            bring_in(gathering, batch)
        self.text.write(data)
        imported.save(deck, self.bases)

    @property
    def summary(self) -> str:
        counts = self.counts
        parts = [f"{counts[what]:,} {what}" for what in ("added", "updated") if counts[what]] or ["no card changed"]
        parts += [counted(counts["conflict"], "conflict")] if counts["conflict"] else []
        parts += [f"{counts['gone']:,} no longer in the notes"] if counts["gone"] else []
        advice = " To settle them, add --prefer notes or --prefer deck." if counts["conflict"] else ""
        return f"{self.text.deck.file}: {', '.join(parts)}.{advice}"

    def _merge(self, card: Card, notes: Values) -> Values:
        """Returns what the notes are from now on taken to have said. A conflict stays one until it is settled."""
        held, base = held_by(card), self.bases[card.id].values if card.id in self.bases else None
        is_retyped = base is not None and len({_sort(base), _sort(held), _sort(notes)}) > 1
        groups = {"card": sum(_GROUPS.values(), ())} if is_retyped or _sort(held) != _sort(notes) else _GROUPS
        merged, settled = dict(held), dict(notes)
        for group, keys in groups.items():
            was, ours, theirs = (None if each is None else _only(each, keys) for each in (base, held, notes))
            if theirs in (was, ours) or (was is None and not theirs):
                continue
            is_edited = ours != was and bool(ours or was)
            if _sort(held) != "other" and (not is_edited or self.prefer == "notes"):
                merged = _without(merged, keys) | _only(notes, keys)
                if is_edited:
                    self._notice(card, "replaced", f'the deck\'s {group} was "{_words(held, keys)}".')
            elif self.prefer != "deck":
                said = brief(_words(notes, keys))
                self._notice(card, "conflict", f'the deck\'s {group} is kept, though the notes now say "{said}".')
                settled = _without(settled, keys) | (was if was is not None else {keys[0]: ""})
        new_tags = [tag for tag in writer.tags_in(notes) if tag not in (*card.tags, *writer.tags_in(base or {}))]
        if new_tags:
            merged["tags"] = [*card.tags, *new_tags]
        if merged != held:
            self.text.change(card, held, merged)
            self.counts["updated"] += 1
        return settled

    def _notice(self, card: Card, sort: str, message: str) -> None:
        self.notices.append(f"{card.deck.file}:{card.line}: {sort}: {message}")
        self.counts[sort] += 1


def held_by(card: Card) -> Values:
    """As `writer.values_of` would give it. A problem has only its question, and is never changed."""
    note = Record(0, card.question, extra=card.note, tags=card.tags, reverse=card.sides[-1] == "reverse")
    match card.content:
        case Written(_, answer, accept):
            return writer.values_of(note._replace(answer=answer, typed=accept is not None, accept=accept or ()))
        case MultipleChoice(_, choices, right, _, shuffle):
            return writer.values_of(note._replace(choices=choices, right=right, shuffle=shuffle))
    return writer.values_of(note._replace(cloze=isinstance(card.content, Cloze)))


def _sort(values: Values) -> str:
    return next((key for key in ("cloze", "choices", "answer") if key in values), "other")


def _only(values: Values, keys: Sequence[str]) -> Values:
    return {key: value for key, value in values.items() if key in keys}


def _words(values: Values, keys: Sequence[str]) -> str:
    return " ".join(map(str, _only(values, keys).values()))


def _without(values: Values, keys: Sequence[str]) -> Values:
    return {key: value for key, value in values.items() if key not in keys}


def _matched(
    found: Sequence[Found], bases: Mapping[str, Base], cards: Mapping[str, Card]
) -> tuple[list[str], set[str]]:
    """The id of each, or "", and the files of notes that these are versions of. No other file's cards can change."""
    names = Counter(each.note.name for each in found) + Counter(base.name for base in bases.values())
    by_name = {base.name: name for name, base in bases.items() if base.name and names[base.name] == 2}
    matching = Matching([_print(by_name.get(each.note.name, ""), writer.values_of(each.note)) for each in found], ())
    matching.unchanged(_print(name, base.values) for name, base in bases.items())
    matching.unchanged(_print(name, held_by(card)) for name, card in cards.items() if name not in matching.taken)
    sizes = Counter(base.source for base in bases.values())
    kept = Counter(bases[name].source for name in matching.ids if name in bases)
    sources = {each.source for each in found} | {source for source in kept if 2 * kept[source] >= sizes[source]}
    if not all(matching.ids):
        left = ((name, base) for name, base in bases.items() if name not in matching.taken)
        known = [_print(name, base.values) for name, base in left if base.source in sources]
        unknown = [_print(name, held_by(card)) for name, card in cards.items() if name not in bases]
        matching.corrected(known + unknown)
        matching.reworded(known if bases else unknown)
    return matching.ids, sources


def _print(name: str, values: Values) -> Fingerprint:
    question, answer = str(values.get("question", "")), str(values.get("answer", ""))
    content = Cloze(str(values["cloze"])) if "cloze" in values else Written(question, answer)
    rest = str(values.get("note", "")) + str(values.get("choices", ""))
    return fingerprint(Card(Deck("", "", "", ""), name, 0, (), (), content, rest))
