"""Which of a recipe's values a student writes down, and the marks for each."""

from flashquiz.problems.recipes import slots
from flashquiz.problems.recipes.draws import in_order
from flashquiz.problems.recipes.recipe import Part, Recipe
from flashquiz.question.expression import names_in

MOST_STEPS = 7  # before one part


def label_of(recipe: Recipe, part: Part) -> str:
    return part.name or (f"Part {recipe.parts.index(part) + 1}" if recipe.parts[1:] or part.ask else "")


def steps_of(recipe: Recipe, values: set[str]) -> dict[str, int]:
    """The `let` values on the way to each part, among these that can be written down, with their marks.

    One that the question shows is given, with all that it came from. A part's own marks are shared with its last
    steps. A lone answer with no marks has one for each step.
    """
    asking = (recipe.question, *(part.ask for part in recipe.parts if part.ask))
    given = {name for text in asking for slot in slots.expressions(text.text) for name in names_in(slot)}
    answers = {part.answer.text.strip() for part in recipe.parts}
    marks: dict[str, int] = {}
    for part in recipe.parts:
        needed = set() if part.choices or part.statements else set(names_in(part.answer.text))
        for name, formula in reversed(recipe.let.items()):
            if name in needed and name not in given:
                needed.update(names_in(formula.text))
        own = [
            it
            for it in in_order(recipe)
            if isinstance(it, str) and it in (needed & values) - given - answers - set(marks)
        ]
        spare = MOST_STEPS if is_open_ended(recipe) else (part.marks or 1) - 1
        marks |= {name: int(len(own) - at <= spare) for at, name in enumerate(own) if len(own) - at <= MOST_STEPS}
    return marks


def is_open_ended(recipe: Recipe) -> bool:
    return not label_of(recipe, recipe.parts[0]) and recipe.parts[0].marks is None
