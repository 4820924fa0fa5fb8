"""A recipe's parts on a sheet go by letters, as in the mark scheme and the replies. Their names are for its author."""

from dataclasses import replace
from fractions import Fraction

from flashquiz.export.paper.versions import Item
from flashquiz.problems.recipes.recipe import Recipe
from flashquiz.question.answers.choice import letter
from flashquiz.question.blocks import Blocks, Paragraph, Strong, para
from flashquiz.question.credit import shares
from flashquiz.question.model import Question
from flashquiz.question.rounding import exact


def with_lettered_parts(item: Item) -> Question:
    """For printing only: its answers lose the labels by which they are marked."""
    question, recipe = item.question, item.card.content
    if not (isinstance(recipe, Recipe) and recipe.parts[1:]):
        return question
    prompt = _retitled(question, [f"({letter(at)}) [{_marks(item, at)}]" for at in range(len(question.answers))])
    return replace(question, prompt=prompt, answers=tuple(replace(it, label="Answer") for it in question.answers))


def with_letters_and_names(item: Item) -> Question:
    """For a key, whose steps and answers use the names."""
    question, recipe = item.question, item.card.content
    if not (isinstance(recipe, Recipe) and recipe.parts[1:]):
        return question
    titles = [f"({letter(at)}) {answer.label}:" for at, answer in enumerate(question.answers)]
    return replace(question, prompt=_retitled(question, titles))


def _retitled(question: Question, titles: list[str]) -> Blocks:
    prompt = list(question.prompt)
    for answer, title in zip(question.answers, titles, strict=True):
        for place in reversed(range(len(prompt))):
            if isinstance(block := prompt[place], Paragraph):
                lead, *rest = block.text if isinstance(block.text, tuple) and block.text else (block.text,)
                if lead == Strong(f"{answer.label}:"):
                    prompt[place] = para(Strong(title), *rest)
                    break
    return tuple(prompt)


def _marks(item: Item, part: int) -> str:
    """With those of its steps."""
    question, worth = item.question, shares(item.question, item.marks)
    own = (it for it in question.checkpoints if question.part_of(it) % len(question.answers) == part)
    total = sum((worth[it.label] for it in own), Fraction(0))
    return f"{exact(total)} {'mark' if total == 1 else 'marks'}"
