"""Commands that print: `worksheet` and `cutouts`."""

import shlex
from pathlib import Path
from typing import Annotated, Literal

import typer

from flashquiz import limits
from flashquiz.cli.options import Decks, Ids, Kinds, Levels, Seed, Tags, TopicWords, loaded, paper_among, picked
from flashquiz.cli.output import progress, tell
from flashquiz.messages import counted, printable

PaperOption = Annotated[Literal["a4", "letter"], typer.Option(case_sensitive=False, help="The size of the paper.")]


def register(app: typer.Typer) -> None:
    app.command()(worksheet)
    app.command()(cutouts)


def worksheet(
    decks: Decks = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write into.")] = Path("build"),
    count: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=limits.SHEET_QUESTIONS, help="Questions on a sheet. Default: 10."),
    ] = None,
    versions: Annotated[
        int, typer.Option(metavar="N", min=1, max=limits.VERSIONS, help="Sheets, each with its own numbers.")
    ] = 1,
    roster: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A class list, as CSV or Excel: a version for each student.")
    ] = None,
    format: Annotated[
        Literal["md", "pdf"], typer.Option(case_sensitive=False, help="Markdown, or finished PDFs.")
    ] = "md",
    title: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The heading. Default: from the decks' titles.")
    ] = None,
    paper: PaperOption = "a4",
    codes: Annotated[
        bool, typer.Option(help="Print each problem's code, which opens its solution: for practice, not tests.")
    ] = False,
    topic: TopicWords = None,
    tag: Tags = None,
    kind: Kinds = None,
    level: Levels = None,
    card: Ids = None,
    seed: Seed = None,
) -> None:
    """Write worksheets or a paper of your own, with keys."""
    from flashquiz.export.paper.worksheets import write_worksheets

    path = paper_among(decks, "printed", topic, tag, kind, level, card)
    paths = write_worksheets(
        path or picked(loaded(decks, for_history=False), topic, tag, kind, level, card),
        out,
        count=count,
        versions=versions,
        roster=roster,
        order=card or (),
        format=format,
        seed=seed,
        title=title,
        paper=paper,
        codes=codes,
        progress=progress,
        tell=tell,
    )
    if paths.replies:
        lines = [f"Wrote {counted(len(paths) // 2 - 1, 'version')}, each with its key, from {paths[0]}"]
        lines += (
            f"To print:     {paths[-2]}",
            f"Mark schemes: {paths[-1]}",
            f"To fill in:   {paths.filled_in or paths.replies}",
        )
    else:
        lines = [f"Sheet: {paths[0]}", f"Key:   {paths[1]}", *([f"Mark scheme: {paths.schemes}"] if path else ())]
    to_mark = ("flashquiz", "mark", paths.set, *([paths.filled_in or paths.replies] if paths.replies else ()))
    lines.append(f"To mark, run: {shlex.join(map(str, to_mark))}")
    print(printable("\n".join(lines)))


def cutouts(
    decks: Decks = None,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The PDF to write.")] = Path("build/cutouts.pdf"),
    paper: PaperOption = "a4",
    topic: TopicWords = None,
    tag: Tags = None,
    kind: Kinds = None,
    level: Levels = None,
    card: Ids = None,
) -> None:
    """Write concept cards to print on both sides and cut out."""
    from flashquiz.export.paper.cutouts import write_cutouts

    cards = picked(loaded(decks, for_history=False), topic, tag, kind, level, card)
    count = write_cutouts(cards, out, paper=paper, progress=progress)
    print(printable(f"Wrote {counted(count, 'card')} to {out}"))
    print("Print on both sides, flipping on the long edge.")
