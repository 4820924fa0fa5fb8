"""flashquiz from Python: load a deck, generate and solve problems, and export. See docs/api.md."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any

from flashquiz.deck import load as loading
from flashquiz.deck.ask import ask
from flashquiz.deck.cards import Card
from flashquiz.deck.select import select
from flashquiz.errors import InputError
from flashquiz.export.anki.package import write_package
from flashquiz.export.paper.worksheets import write_worksheets
from flashquiz.export.web.page import write_page
from flashquiz.messages import printable
from flashquiz.problems import engine, registry
from flashquiz.problems.kind import Kind
from flashquiz.problems.rng import fresh_seed
from flashquiz.question import marking
from flashquiz.question.blocks import titled
from flashquiz.question.judging import Verdict, judge
from flashquiz.question.model import Question
from flashquiz.question.solution import full_solution
from flashquiz.render.markdown import to_markdown

__all__ = [
    "InputError", "ask", "export_anki", "export_web", "export_worksheets", "generate", "grade", "kinds", "load",
    "mark", "markdown", "solve",
]  # fmt: skip


def load(
    *decks: str | PathLike[str], tags: Sequence[str] = (), kinds: Sequence[str] = (), levels: Sequence[int] = ()
) -> list[Card]:
    """The cards of these files and folders, or of the bundled course. Missing ids are written into the files."""
    return select(loading.load(list(map(Path, decks)), write_ids=print), tags, kinds, levels)


def kinds() -> list[str]:
    """The names of the built-in kinds of problem."""
    return list(registry.names())


def generate(kind: str, count: int = 1, *, level: int = 1, seed: int | None = None, **pinned: object) -> list[Question]:
    """Random solved problems. Keywords pin givens, as in `tf="length"`."""
    if level not in (1, 2, 3):
        raise InputError(f"the level must be 1, 2 or 3, not {level}.")
    found = registry.kind(kind)
    with _in_keywords(found):
        questions = engine.generate(found, level, fresh_seed() if seed is None else seed, _values(found, pinned))
        return list(islice(questions, count))


def solve(kind: str, **givens: object) -> Question:
    """A solved problem on your own data. The keywords are the options of `flashquiz solve KIND`."""
    found = registry.kind(kind)
    with _in_keywords(found):
        return engine.solve_own(found, _values(found, givens))


def grade(question: Question, reply: str, part: int = -1) -> Verdict:
    """Judge a typed reply to one of a question's answers, by default the final one."""
    return judge(question, part, question.answers[part].read(reply))


def mark(question: Question, replies: Mapping[str, object]) -> marking.Marking:
    """Mark typed working, given by the labels of any of the checkpoints, with errors carried forward."""
    return marking.mark(question, {label: "" if reply is None else _typed(reply) for label, reply in replies.items()})


def markdown(question: Question, *, solution: bool = True) -> str:
    """The question as Markdown, followed by its full solution."""
    return to_markdown((*titled("Question.", question.wording), *(full_solution(question) if solution else ())))


def export_anki(cards: list[Card], out: str | PathLike[str], **options: Any) -> None:
    """Write an Anki package. The options are `variants`, `static`, `seed` and `collection`."""
    if isinstance(options.get("collection"), str):
        options["collection"] = Path(options["collection"])
    for paragraph in write_package(cards, Path(out), **options).advice():
        print(printable(paragraph))


def export_web(cards: list[Card], out: str | PathLike[str], **options: Any) -> None:
    """Write a practice page. The options are `variants` and `seed`."""
    write_page(cards, Path(out), **options)


def export_worksheets(cards: list[Card] | str | PathLike[str], out: str | PathLike[str], **options: Any) -> list[Path]:
    """Write sheets and keys into a folder, from cards or a paper's file. The options are those of `worksheet`."""
    return write_worksheets(Path(cards) if isinstance(cards, str | PathLike) else cards, Path(out), **options)


@contextmanager
def _in_keywords(kind: Kind[Any]) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise kind.respelt(error, lambda option: f"`{option.field}`") from None


def _values(kind: Kind[Any], keywords: dict[str, object]) -> dict[str, object]:
    """Python's values as they would be typed, so that they are read and checked in the same way."""
    typed = {}
    for keyword, value in keywords.items():
        name = keyword.replace("_", "-")
        repeats = name in kind.options and kind.options[name].repeats and _is_list(value)
        typed[name] = list(map(_typed, value)) if repeats and isinstance(value, Iterable) else [_typed(value)]
    return kind.read(typed)


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | dict)


def _typed(value: object) -> str:
    if isinstance(value, dict):
        return " ".join(f"{key}={item}" for key, item in value.items())
    if isinstance(value, Iterable) and _is_list(value):
        items = list(value)
        return ("; " if any(map(_is_list, items)) else " ").join(map(_typed, items))
    return str(value)
