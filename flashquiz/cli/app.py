"""The `flashquiz` command."""

import gc
import io
import os
import signal
import sys
from contextlib import suppress
from typing import Annotated

import typer

from flashquiz import __version__
from flashquiz.cli import anki, build, decks, history, importing, marking, paper, problems, study, web
from flashquiz.cli.help import GroupedCommands
from flashquiz.cli.output import tell
from flashquiz.errors import InputError

app = typer.Typer(
    cls=GroupedCommands,
    help="Flashcards, worksheets and a quiz that change their numbers and name your mistake.\n\n"
    "DECK is a YAML file or a folder of them. nlp, the default, and nlp-more are the bundled courses.",
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
for commands in (build, anki, web, paper, marking, study, history, problems, decks, importing):
    commands.register(app)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"flashquiz {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the release and exit."),
    ] = False,
) -> None:
    # Our matrices are tiny, and starting numpy's pool of threads takes longer than any of them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def main() -> None:
    gc.set_threshold(50_000)  # long jobs make many small objects, and run a tenth faster so
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so that unfinished files are removed
    try:
        try:
            app(prog_name="flashquiz", windows_expand_args=False)
        finally:
            gc.freeze()  # or Python would search them all once more on its way out
            if sys.stdout:
                sys.stdout.flush()
    except InputError as error:
        _fail(str(error))
    except OSError as error:  # every file is written with its own message, so this is the output
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python would try it again on its way out
        _fail("" if isinstance(error, BrokenPipeError) else f"cannot write the output: {error.strerror or error}.")


def _fail(message: str) -> None:
    if message:
        with suppress(OSError):
            tell(message)
    sys.exit(1)
