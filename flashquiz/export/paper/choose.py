"""Choosing the cards of a worksheet: concepts and problems, spread over topics, from easy to hard."""

import re
from collections import Counter, deque
from collections.abc import Hashable, Iterator, Sequence
from itertools import chain, cycle, islice

from flashquiz.deck.ask import ask, variants
from flashquiz.deck.cards import Card
from flashquiz.deck.paper import Entry
from flashquiz.problems.rng import Rng
from flashquiz.question.answers import Choice, Prose, Word
from flashquiz.question.blocks import Blocks, leaves, plain
from flashquiz.question.model import Question

EASIEST_FIRST = ("choice", "cloze", "typed", "basic")
STEM = 5  # letters; shorter words say little about a question's subject
LOOKAHEAD = 20  # cards of a topic to look through for a better fit


def choose(cards: Sequence[Card], count: int, seed: int) -> list[Entry]:
    """Half problems, where the cards allow. Problem cards repeat if they must, and written ones never."""
    rng, used = Rng("worksheet", seed), Counter[Hashable]()
    generated = [card for card in cards if card.generated]
    written = [card for card in cards if not card.generated]
    wanted = max((count + 1) // 2, count - len(written)) if generated else 0
    if len(cards) >= count:
        wanted = min(wanted, len(generated))
    problems = list(islice(cycle(_spread(generated, rng, used)), wanted))
    entries = [Entry(card, "") for card in problems]
    prompts = [next(variants(card, seed)).prompt for card in problems]
    entries += _concepts(_spread(written, rng, used), count - len(entries), prompts, rng)
    position = {id(card): at for at, card in enumerate(cards)}
    return sorted(entries, key=lambda entry: (_difficulty(entry.card), position[id(entry.card)]))


def as_named(cards: Sequence[Card], ids: Sequence[str], count: int | None) -> list[Entry]:
    """In the order given. Problem cards come round again if more questions are wanted."""
    named = [Entry(card, card.sides[0]) for name in dict.fromkeys(ids) for card in cards if card.id == name]
    problems = cycle([entry for entry in named if entry.card.generated])
    return list(islice(chain(named, problems), count or len(named)))


def _difficulty(card: Card) -> int:
    return EASIEST_FIRST.index(card.type) if card.level is None else len(EASIEST_FIRST) + card.level


def _topic(card: Card) -> Hashable:
    return card.deck.file, card.deck.title


def _spread(cards: list[Card], rng: Rng, used: Counter[Hashable]) -> Iterator[Card]:
    """Every card, one topic after another, each time the kind and level that have been asked least."""
    topics: dict[Hashable, deque[Card]] = {}
    for card in rng.shuffled(cards):
        topics.setdefault(_topic(card), deque()).append(card)
    queue = deque(topics[topic] for topic in sorted(rng.shuffled(list(topics)), key=used.__getitem__))
    while queue:
        topic = queue.popleft()
        card = min(islice(topic, LOOKAHEAD), key=lambda card: (used[card.kind], used[card.level or card.type]))
        topic.remove(card)
        used.update((_topic(card), card.kind, card.level or card.type))
        yield card
        if topic:
            queue.append(topic)


def _concepts(cards: Iterator[Card], count: int, problems: list[Blocks], rng: Rng) -> list[Entry]:
    """One side of each card. One that gives or takes another's answer is a last resort."""
    chosen: list[Entry] = []
    spare: list[Entry] = []
    printed, answers, subjects = " ".join(map(_words, problems)), list[str](), list[set[str]]()
    while len(chosen) < count and len(spare) < LOOKAHEAD + 4 * count and (card := next(cards, None)):
        entry = Entry(card, rng.choice(card.sides))
        question = ask(card, entry.side)
        front, answer = _faces(question)
        subject = {word[:STEM] for word in _words(question.prompt).split() if len(word) >= STEM}
        told = (answer and answer in printed) or any(other in front for other in answers)
        if told or any(_alike(subject, other) for other in subjects):
            spare.append(entry)
        else:
            chosen.append(entry)
            printed += front
            if answer:
                answers.append(answer)
            subjects.append(subject)
    return (chosen + spare)[:count]


def _alike(first: set[str], second: set[str]) -> bool:
    """Two questions in much the same words are about one fact, and one often states what the other asks."""
    return len(first & second) >= max(3, min(len(first), len(second)) / 2)


def _faces(question: Question) -> tuple[str, str]:
    """The words that a sheet shows, and those of the answer if they are enough to recognise."""
    front, answer = _words(question.prompt), ""
    match question.answers[-1]:
        case Choice(_, right, options):
            front += "".join(map(_words, options))
            answer = _words(options[min(right)])
        case Prose() | Word() as written:
            answer = re.sub("^ (the|an?) ", " ", _words(written.shown()))
    return front, answer if len(answer.strip()) > 3 else ""


def _words(blocks: Blocks) -> str:
    text = " ".join(plain(leaf) for leaf in leaves(blocks))
    return " " + " ".join(re.findall(r"\w+", text.casefold())) + " "
