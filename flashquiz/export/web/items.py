"""A card as the page asks it: an item for each side, with its variants and its rules."""

from itertools import islice

from flashquiz.deck.ask import ask, variants
from flashquiz.deck.cards import Card
from flashquiz.export.cards import Media
from flashquiz.export.checking.rules import rules_of
from flashquiz.export.checking.sections import explanation
from flashquiz.question import solution
from flashquiz.question.answers import Choice
from flashquiz.question.blocks import Bullets
from flashquiz.question.model import Question
from flashquiz.render.html import Host, html
from flashquiz.render.mathml import to_mathml


def items_of(card: Card, pool: int, seed: int) -> list[tuple[dict[str, object], Media]]:
    items, host = [], Host((media := Media()).name, to_mathml)
    for side in card.sides:
        questions = list(islice(variants(card, seed, card.deck.namespace), pool)) if card.varies else [ask(card, side)]
        item: dict[str, object] = {
            "topic": card.deck.title,
            "level": card.level or 0,
            "variants": [_variant(card, question, host) for question in questions],
            "rules": rules_of(questions),
        }
        items.append((item, media))
    return items


def _variant(card: Card, question: Question, host: Host) -> dict[str, object]:
    """A written card's choices become its buttons. A problem lists its own, with letters."""
    answer, worked = question.answers[0], explanation(question, host)
    if card.generated or not isinstance(answer, Choice):
        shown = html(solution.answer_blocks(question), host)
        return {"question": html(question.wording, host), "answer": shown, "explanation": worked}
    right = tuple(answer.options[at] for at in sorted(answer.value))
    return {
        "question": html(question.prompt, host),
        "options": [html(option, host) for option in answer.options],
        "shuffle": answer.may_shuffle,
        "answer": html(right[0] if len(right) == 1 else (Bullets(right),), host),
        "explanation": worked,
    }
