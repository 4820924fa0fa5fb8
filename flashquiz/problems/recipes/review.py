"""What is poor about a recipe, though it can be asked."""

from collections import Counter
from collections.abc import Callable, Iterator

from flashquiz.errors import InputError
from flashquiz.messages import counted
from flashquiz.problems.recipes.choices import Collision
from flashquiz.problems.recipes.draws import draw
from flashquiz.problems.recipes.recipe import Recipe, Snippet
from flashquiz.problems.recipes.solving import Calculation
from flashquiz.problems.recipes.spelling import listed_values
from flashquiz.problems.rng import Rng
from flashquiz.question.blocks import Blocks, plain

FEWEST_VARIANTS = 10
OFTEN = 0.1  # the share of draws on which choices may collide


def cautions(recipe: Recipe, parse: Callable[[str], Blocks], draws: int) -> Iterator[InputError]:
    variants: set[object] = set()
    collisions: list[InputError] = []
    same: Counter[Snippet] = Counter()
    example: dict[Snippet, str] = {}
    for rng in map(Rng, range(draws)):
        drawn = draw(recipe, rng)
        try:
            calculation = Calculation(recipe, drawn, rng, parse, plain)
        except Collision as collision:
            collisions.append(collision)
            continue
        variants.add(
            (repr(drawn.spelling), *(frozenset(offer.choice.options) for offer in calculation.offers.values()))
        )
        for part, right in calculation.rights.items():
            for slip, wrong in calculation.wrongs(part).items():
                if not right.is_missed_by(wrong.value):
                    same[formula := calculation.slips[part][slip]] += 1
                    example[formula] = listed_values(drawn.values)
    for formula, count in same.items():
        if 2 * count > draws:
            message = (
                f'the mistake "{formula.text}" gives the right answer in {count} of {draws} draws, so it would score.'
            )
            yield InputError(f"{message}\n  The values were once: {example[formula]}", line=formula.line)
    if len(collisions) > OFTEN * draws:
        first = collisions[0]
        yield InputError(
            f"in {len(collisions)} of {draws} draws, which are passed over, {first.message}", line=first.line
        )
    if len(variants) < min(FEWEST_VARIANTS, draws / 4):
        message = f"this recipe has only {counted(len(variants), 'variant')}, so its answers can be memorised."
        yield InputError(message, line=recipe.question.line)
