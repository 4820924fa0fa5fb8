"""The place where each type of answer is typed."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from flashquiz.question.answers import Answer, Choice, Grid, Word
from flashquiz.question.blocks import Strong
from flashquiz.render.terminal import DIM, YELLOW
from flashquiz.study.terminal import commands
from flashquiz.study.terminal.grid import Entry
from flashquiz.study.terminal.keyboard import EndOfInput, Keyboard
from flashquiz.study.terminal.voice import say

_DONT_KNOW = re.compile(r"\b(?:idk|dunno|no (?:idea|clue)|not sure|(?:i )?(?:don['’]?t|do not) know)\b[.!]*", re.I)


def field(keyboard: Keyboard, answer: Answer, lead: str = "", *, also: tuple[str, ...] = ()) -> Callable[[], str]:
    """Say what is wanted, and return the way to take it. Where a key is enough, so is one of `also`."""
    if answer.label or lead:
        say((Strong(answer.label), f" · {lead}" if answer.label and lead else lead))
    if isinstance(answer, Grid):
        return partial(keyboard.grid, Entry(answer))
    if answer.how_to_type:
        say(answer.how_to_type, DIM)
    if isinstance(answer, Choice) and answer.takes_one:
        return partial(keyboard.key, "> ", [*answer.keys, *also])
    return partial(_lines, keyboard, answer)


def _lines(keyboard: Keyboard, answer: Answer) -> str:
    """A line, or as many as the reply runs to. An empty one ends it."""
    text = keyboard.line("> ")
    with suppress(EndOfInput):
        while not commands.looks_like_one(text) and answer.is_unfinished(text):
            if "\n" not in text:
                say("Go on, or press Enter if that is all.", DIM)
            if not (more := keyboard.line("  ")).strip():
                break
            text = more if commands.looks_like_one(more) else f"{text}\n{more}"
    return text


def is_command(text: str, answer: Answer | None) -> bool:
    return commands.looks_like_one(text) and not (isinstance(answer, Word) and answer.accepts(text))


def admits_not_knowing(text: str, answer: Answer) -> bool:
    """Unless such words may be the answer, as in a phrase book."""
    if not _DONT_KNOW.fullmatch(text.strip()) or _DONT_KNOW.search(answer.in_brief()):
        return False
    return not (isinstance(answer, Word) and answer.accepts(text))


def ask_again(advice: str) -> None:
    say(f"{advice[:1].upper()}{advice[1:]} Not counted: try again, or ? for commands.", YELLOW)
