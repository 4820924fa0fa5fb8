"""Concept cards to cut out, for printing on both sides."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from flashquiz import files, limits
from flashquiz.deck.ask import ask
from flashquiz.deck.cards import Card
from flashquiz.errors import InputError
from flashquiz.export.paper import pdf
from flashquiz.export.paper.document import Paper
from flashquiz.export.paper.images import Images
from flashquiz.messages import Progress, quietly
from flashquiz.question.answers import Choice
from flashquiz.question.model import Question
from flashquiz.question.solution import answer_blocks
from flashquiz.render.typst import array, joined, to_typst

TITLE = "Flashcards"  # as in cutouts.typ
BATCH = 32  # four sheets at a time, since Typst remembers its last several runs


def write_cutouts(cards: Sequence[Card], out: Path, *, paper: Paper = "a4", progress: Progress = quietly) -> int:
    """Writes a card for each side that can be asked, and returns how many. Problems are left out."""
    if out.suffix.lower() != ".pdf":  # so that a slip cannot write over a deck
        raise InputError("--out must name a file that ends in .pdf.", out)
    pdf.require()
    # A paper card is reversed by turning it over.
    sides = [
        (card, side)
        for card in cards
        if not card.generated
        for side in (card.sides if card.type == "cloze" else card.sides[:1])
    ]
    if not sides:
        raise InputError('these cards are all problems, whose numbers change. Use "flashquiz worksheet".')
    if len(sides) > limits.CUTOUTS:
        raise InputError(f"{len(sides):,} cards are over the limit of {limits.CUTOUTS:,}. Choose some with --tag.")
    images, faces = Images(), []
    for number, (card, side) in enumerate(sides, 1):
        question = images.gathered(card, ask(card, side))
        with pdf.naming(card):
            front, back, note = _front(question), to_typst(answer_blocks(question)), to_typst(question.note)
        faces.append((card, {"front": front, "back": back, "note": note, "number": str(number)}))
    with files.replacing(out, partial(pdf.is_ours, title=TITLE)) as draft:
        press = pdf.press(paper, images, draft.scratch)
        starts = range(0, len(faces), BATCH)
        parts = [_set(press, faces[at : at + BATCH]) for at in progress(starts, len(starts), "Printing")]
        draft.path.write_bytes(press.bundle(TITLE, parts) if parts[1:] else parts[0])
    return len(faces)


def _set(press: pdf.Press, faces: list[tuple[Card, dict[str, str]]]) -> bytes:
    try:
        return press.typeset("cutouts.typ", {"cards": [face for _, face in faces]})
    except InputError:  # each card alone, to find the one that fails
        for card, face in faces:
            with pdf.naming(card):
                press.typeset("cutouts.typ", {"cards": [face]})
        raise


def _front(question: Question) -> str:
    answer, prompt = question.answers[-1], to_typst(question.prompt)
    if not isinstance(answer, Choice):
        return prompt
    return joined((prompt, f"lettered({array(map(to_typst, answer.options))})"))
