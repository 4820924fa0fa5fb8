"""Commands that print solved problems: `generate` and `solve`."""

import inspect
import sys
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperGroup

from flashquiz import limits
from flashquiz.cli.options import Encoding, Ids, Json, Seed, loaded, picked
from flashquiz.cores import on_all_cores
from flashquiz.errors import InputError

if TYPE_CHECKING:
    from flashquiz.problems.kind import Kind
    from flashquiz.problems.options import Option
    from flashquiz.question.model import Question


def register(app: typer.Typer) -> None:
    app.command()(generate)
    solve = typer.Typer(cls=_Kinds, no_args_is_help=True, subcommand_metavar="KIND [GIVENS]...")
    app.add_typer(solve, name="solve", help="Solve a problem on your own data, step by step.")


def generate(
    kind: Annotated[str, typer.Argument(metavar="KIND or DECK", help='"flashquiz solve --help" lists the kinds.')],
    card: Ids = None,
    count: Annotated[int, typer.Option(metavar="N", min=1, max=limits.GENERATED, help="How many.")] = 1,
    level: Annotated[int, typer.Option(metavar="N", min=1, max=3, help="1 is quick, 3 is an exam question.")] = 1,
    given: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="Pin a given, such as tf=length. Repeats.")
    ] = None,
    seed: Seed = None,
    as_json: Json = False,
) -> None:
    """Print random problems with their solutions: of a kind, or of a deck's cards."""
    from flashquiz.problems import engine, registry
    from flashquiz.problems.rng import fresh_seed

    seed = fresh_seed() if seed is None else seed
    if card or kind.lower().endswith((".yaml", ".yml")) or (kind not in registry.names() and Path(kind).is_dir()):
        if given:
            raise InputError("--given pins a kind's givens. A card's are in its deck.")
        drawn = _from_deck(Path(kind), card, count, seed)
    else:
        found = registry.kind(kind)
        typed: dict[str, list[str]] = {}
        for name, _, value in (pin.partition("=") for pin in given or ()):
            typed.setdefault(name, []).append(value)
        pinned, seeds = found.read(typed), list(islice(engine.seeds(found, level, seed), count))
        if as_json:
            lines = on_all_cores(
                lambda each: _json(found.name, engine.draw(found, level, each, pinned)), seeds, is_long=count > 40
            )
            sys.stdout.writelines(f"{line}\n" for line in lines)
            return
        drawn = ((found.name, engine.draw(found, level, each, pinned)) for each in seeds)
    for number, (name, question) in enumerate(drawn, 1):
        if number > 1 and not as_json:
            print("\n")
        _show(name, question, as_json, f"Question {number}." if count > 1 or number > 1 else "Question.")


def _from_deck(deck: Path, ids: Ids, count: int, seed: int) -> Iterator[tuple[str, "Question"]]:
    from flashquiz.deck.ask import variants

    for card in picked(loaded([deck], for_history=False), None, None, None if ids else ["problem"], None, ids):
        yield from ((card.kind or card.type, question) for question in islice(variants(card, seed), count))


def _show(kind: str, question: "Question", as_json: bool, title: str = "Question.") -> None:
    if as_json:
        print(_json(kind, question))
    else:
        from flashquiz.question.blocks import titled
        from flashquiz.question.solution import full_solution
        from flashquiz.render.terminal import print_blocks

        print_blocks((*titled(title, question.wording), *full_solution(question)))


def _json(kind: str, question: "Question") -> str:
    import json

    from flashquiz.export.as_json import problem_json

    return json.dumps(problem_json(kind, question))


class _Kinds(TyperGroup):
    """A command for each kind, made from its givens when it is called for."""

    def list_commands(self, ctx: Any) -> list[str]:
        from flashquiz.problems import registry

        return registry.names()

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        from flashquiz.problems import registry

        return _solve_command(registry.kind(cmd_name))


def _solve_command(kind: "Kind[Any]") -> Any:
    def solve(as_json: bool, file: Path | None = None, encoding: str | None = None, **arguments: Any) -> None:
        from flashquiz import files
        from flashquiz.problems import engine, inputs

        typed = {
            name: value if isinstance(value, list) else [str(value)]
            for name, option in kind.options.items()
            if (value := arguments[option.field]) is not None
        }
        if file:
            text = files.read_text(file, encoding, has_option=True)
            inputs.require_short(text)
            inputs.require(text.strip(), f"{file} is empty.")
            typed["text"] = [*typed.get("text", ()), *filter(str.strip, text.split("\n"))]
        try:
            question = engine.solve_own(kind, kind.read(typed))
        except InputError as error:
            raise kind.respelt(error, lambda option: f"--{option.name}") from None
        _show(kind.name, question, as_json)

    hints = {option.field: _hint(option) for option in kind.options.values()}
    if "text" in hints:
        file = typer.Option("--file", metavar="FILE", help="A file with a --text on each line.", readable=False)
        hints["file"] = Annotated[Path | None, file]
        hints["encoding"] = Encoding
    solve.__annotations__ = hints | {"as_json": Json}
    solve.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [
            inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=hint)
            for name, hint in solve.__annotations__.items()
        ]
    )
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    example = f"\b\nExample:\n  flashquiz solve {kind.name} {kind.example}"
    app.command(kind.name, help=kind.summary, short_help=kind.summary, epilog=example)(solve)
    return typer.main.get_command(app)


def _hint(option: "Option") -> Any:
    """Values arrive as text, so that the kind reads them as it would a deck's."""
    if option.type is bool:
        return Annotated[bool | None, typer.Option(help=option.meaning, show_default=False)]
    metavar = "|".join(option.choices) or ("TEXT" if option.type is str or option.is_table else "N")
    default = f" Default: {option.default}." if option.default not in ("", (), None) else ""
    repeats = " Repeats." if option.repeats else ""
    typed = typer.Option(f"--{option.name}", metavar=metavar, help=option.meaning + repeats + default)
    return Annotated[list[str] | None, typed] if option.repeats else Annotated[str | None, typed]
