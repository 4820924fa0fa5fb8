"""The set: one JSON file that holds all that marking a run's papers needs. docs/marking.md has its format.

A problem is kept by its givens and a recipe by its text, so each can be worked again on a student's own values.
"""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from flashquiz import __version__, files
from flashquiz.deck.ask import on_one_line, recipe_again
from flashquiz.deck.entries import KEYS
from flashquiz.deck.recipes import read_recipe
from flashquiz.deck.yaml.fields import Fields
from flashquiz.deck.yaml.tree import compose
from flashquiz.errors import InputError
from flashquiz.export.paper.contents import Run, Version
from flashquiz.export.paper.document import Paper
from flashquiz.export.paper.printing import Format
from flashquiz.export.paper.roster import Student
from flashquiz.export.paper.versions import Item, Sheet
from flashquiz.files.spreadsheets import as_csv, readings
from flashquiz.problems import code, engine, registry
from flashquiz.problems.recipes.recipe import Recipe
from flashquiz.question.answers import Choice, Prose, Word
from flashquiz.question.answers.choice import letter
from flashquiz.question.blocks import para
from flashquiz.question.model import Question

FORMAT, VERSION = "flashquiz set", 1
ENDING = "-key.json"
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, RecursionError, yaml.YAMLError)


def columns_of(number: int, question: Question) -> dict[str, str]:
    """What each checkpoint is called among the replies: Q2, or Q2a and Q2b, and Q2.1 for a step."""
    labels = [answer.label for answer in question.answers]
    names = dict(zip(labels, _answer_columns(number, len(labels)), strict=True))
    steps = (each.label for each in question.checkpoints if each.label not in names)
    return names | {label: f"Q{number}.{at}" for at, label in enumerate(steps, 1)}


def _answer_columns(number: int, count: int) -> list[str]:
    return [f"Q{number}{letter(at) if count > 1 else ''}" for at in range(count)]


def as_set(
    run: Run, sheet: Sheet, versions: Sequence[dict[str, Any]], source: str, format: Format, paper: Paper
) -> dict[str, Any]:
    """`sheet` is any one of the run, and `versions` are from `as_kept`."""
    return {
        "format": FORMAT,
        "version": VERSION,
        "release": __version__,
        "set": run.check,
        "seed": str(run.seed),
        "title": run.title,
        "source": source,
        "output": format,
        "paper": paper,
        "questions": [
            {"id": item.card.id, "marks": item.marks}
            | ({"recipe": item.card.content.written} if isinstance(item.card.content, Recipe) else {})
            for item in sheet
        ],
        "versions": versions,
    }


def as_kept(version: Version) -> dict[str, Any]:
    number, student, sheet = version
    return {"version": number, **(student._asdict() if student else {}), "questions": list(map(_kept, sheet))}


def _kept(item: Item) -> dict[str, object]:
    question, answer = item.question, item.question.answers[-1]
    kept: dict[str, object] = {"answers": [each.in_brief() for each in question.answers]}
    if item.card.kind:
        return kept | {"problem": item.card.kind, "given": question.given}
    if item.card.generated:
        return kept | {"seed": code.recipe_seed(question.code, item.card.id), "given": question.given}
    if isinstance(answer, Choice):
        return kept | {"choices": list(map(on_one_line, answer.options))}
    if isinstance(answer, Word):
        return kept | {"accept": answer.accept}
    return {"answers": ["\n".join(on_one_line((block,)) for block in answer.shown())]}


def with_earlier(record: dict[str, Any], earlier: "Paperwork | None") -> dict[str, Any]:
    """Someone who has left the class list may still have a script."""
    before = earlier.record["versions"] if earlier else []
    versions = {it["version"]: it for it in (*before, *record["versions"])}
    return record | {"versions": [versions[number] for number in sorted(versions)]}


def answer_columns(record: dict[str, Any]) -> list[str]:
    by_question = zip(*(version["questions"] for version in record["versions"]), strict=True)
    counts = [sorted({len(own["answers"]) for own in each}) for each in by_question]
    names = (name for at, each in enumerate(counts, 1) for count in each for name in _answer_columns(at, count))
    return list(dict.fromkeys(names))


def blank_replies(record: dict[str, Any]) -> bytes:
    has_numbers = any(version.get("number") for version in record["versions"])
    who = ["name", "number"] if has_numbers else ["name"]
    header = [*who, "version", *answer_columns(record)]
    return as_csv([header, *([version.get(name, "") for name in header] for version in record["versions"])])


def are_blank(replies: Path) -> bool:
    """Whether nobody has filled in a reply."""
    try:
        (_, header), *rows = readings(replies)[0]
        width = header.index("version") + 1
    except (InputError, ValueError):
        return False
    return all(len(row) <= width for _, row in rows)


class Paperwork(NamedTuple):
    """A set that has been read. `students` has every version, by its number."""

    path: Path
    title: str
    check: str
    seed: int
    source: str
    format: Format
    paper: Paper
    marks: list[int]
    columns: list[str]
    students: dict[int, Student | None]
    record: dict[str, Any]

    def questions(self, version: int) -> Iterator[Question]:
        (kept,) = (each["questions"] for each in self.record["versions"] if each["version"] == version)
        try:
            for number, (shared, own) in enumerate(zip(self.record["questions"], kept, strict=True), 1):
                question = _asked_again(shared, own)
                if [answer.in_brief() for answer in question.answers] != own["answers"]:
                    raise InputError(f"question {number} does not work out to the answer that was printed")
                yield question
        except (InputError, *_DAMAGE) as error:
            cause = error.message.rstrip(".") if isinstance(error, InputError) else "it is damaged"
            raise InputError(f"version {version} of this set cannot be marked: {cause}.", self.path) from None


def read_set(path: Path) -> Paperwork:
    text = files.read_text(path)
    try:
        record = json.loads(text)
        if record["format"] != FORMAT:
            raise ValueError
        if record["version"] > VERSION:
            raise InputError(f"this set is from flashquiz {record['release']}. Upgrade to mark it.", path)
        students = {
            int(it["version"]): Student(str(it["name"]), str(it["number"])) if "name" in it else None
            for it in record["versions"]
        }
        return Paperwork(
            path,
            str(record["title"]),
            str(record["set"]),
            int(record["seed"]),
            str(record["source"]),
            "pdf" if record["output"] == "pdf" else "md",
            "letter" if record["paper"] == "letter" else "a4",
            [int(question["marks"]) for question in record["questions"]],
            answer_columns(record),
            students,
            record,
        )
    except _DAMAGE:
        raise InputError(
            f'this is not a set. Name the file ending in "{ENDING}" that "worksheet" wrote.', path
        ) from None


def is_ours(path: Path) -> bool:
    return if_a_set(path) is not None


def earlier_set(folder: Path, source: str, students: Sequence[Student]) -> Paperwork | None:
    """The latest set here that was made from the same source for any of the same students."""
    keys = {student.key for student in students}
    for path in sorted(folder.glob(f"*{ENDING}"), key=lambda path: -path.lstat().st_mtime_ns):
        found = if_a_set(path)
        if found and found.source == source and any(it and it.key in keys for it in found.students.values()):
            return found
    return None


def if_a_set(path: Path) -> Paperwork | None:
    try:
        return read_set(path)
    except InputError:
        return None


def _asked_again(shared: dict[str, Any], own: dict[str, Any]) -> Question:
    answer = own["answers"][-1]
    if "problem" in own:
        kind, given = registry.kind(own["problem"]), own["given"].items()
        typed = {name: list(map(str, value if isinstance(value, list) else [value])) for name, value in given}
        return engine.solve(kind, kind.read(typed))
    if "recipe" in shared:
        return recipe_again(_recipe(shared["recipe"]), shared["id"], int(own["seed"]))
    if "choices" in own:
        right = frozenset(at for at in range(len(own["choices"])) if letter(at) in answer.split(", "))
        return Question((), (Choice("", right, tuple((para(text),) for text in own["choices"])),))
    return Question((), (Word("", answer, tuple(own["accept"])) if "accept" in own else Prose("", (para(answer),)),))


@cache
def _recipe(written: str) -> Recipe:
    return read_recipe(Fields(compose(written)[0], written, KEYS))
