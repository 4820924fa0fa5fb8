"""Reading lines, single keys and grids from a terminal, with prompt_toolkit."""

import asyncio
import sys
import time
from collections.abc import Callable, Collection
from functools import partial

from prompt_toolkit import Application, PromptSession
from prompt_toolkit.application import get_app
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import DummyHistory
from prompt_toolkit.input import create_input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from prompt_toolkit.output import create_output
from prompt_toolkit.output.vt100 import Vt100_Output

from flashquiz.render.characters import legible
from flashquiz.stand_ins import CURSOR
from flashquiz.study.terminal.grid import Entry
from flashquiz.study.terminal.keyboard import TimeUp
from flashquiz.study.terminal.keys import COMMAND_KEYS, ENTER
from flashquiz.study.terminal.view import BACK, SKIP, VIEW

_NAMES = {
    "enter": "enter",
    "c-j": "enter",
    "tab": "tab",
    "s-tab": "back-tab",
    "backspace": "backspace",
    "delete": "clear",
    "c-u": "clear",
    "left": "left",
    "right": "right",
    "up": "up",
    "down": "down",
}


class Terminal:
    deadline: float | None = None

    def __init__(self) -> None:
        self.input, self.output = create_input(), create_output()
        if isinstance(self.output, Vt100_Output):
            self.output.enable_cpr = False  # asking where the cursor is can hold up every prompt
        self._space_enters = False
        keys = KeyBindings()

        @keys.add(" ", filter=Condition(lambda: self._space_enters and not self._lines.default_buffer.text))
        def _(event: KeyPressEvent) -> None:
            event.current_buffer.validate_and_handle()

        self._lines: PromptSession[str] = PromptSession(
            history=DummyHistory(),
            key_bindings=keys,
            enable_suspend=True,
            input=self.input,
            output=self.output,
        )
        self._view: Callable[[], str] = str
        self._press: Callable[[str, str], str | None] = lambda name, text: None
        control = FormattedTextControl(self._fragments, focusable=True)
        self._keys: Application[str] = Application(
            Layout(Window(control, wrap_lines=True, dont_extend_height=True)),
            key_bindings=self._bindings(),
            input=self.input,
            output=self.output,
        )

    def line(self, prompt: str, *, space_enters: bool = False, start: str = "") -> str:
        start = self._settle(1) or start
        self._space_enters = space_enters
        text = self._lines.prompt(prompt, default=start, pre_run=self._watch_the_clock)
        VIEW.echoed(legible(prompt + text, self.output.encoding()).split("\n"))
        return text

    def key(self, prompt: str, keys: Collection[str]) -> str:
        key = self.pause(prompt, keys)
        if key in keys:
            print(prompt + key)
            VIEW.echoed([prompt + key])
        return key

    def pause(self, prompt: str, keys: Collection[str]) -> str:
        key = self._settle(1) or self._one_key(prompt, keys)
        return self.line("> ", start=key) if key == ":" else key

    def grid(self, entry: Entry) -> str:
        def view() -> str:
            return "\n".join(entry.view(self.output.get_size().columns, done=self._keys.is_done))

        entry.keep()
        if start := self._settle(entry.rows_needed):
            return self.line("> ", start=start)
        text = self._run(view, entry.press, erase=False)
        VIEW.echoed("\n".join(entry.view(self.output.get_size().columns, done=True)).replace(CURSOR, "").split("\n"))
        return text

    def _settle(self, rows: int) -> str:
        """Returns the start of a command, if one cut the reading short."""
        key = VIEW.settle(rows, self._turn_page)
        sys.stdout.flush()
        return key

    def _turn_page(self, prompt: str) -> str:
        return self._one_key(prompt, (ENTER, BACK, SKIP))

    def _one_key(self, prompt: str, keys: Collection[str]) -> str:
        def press(name: str, text: str) -> str | None:
            key = ENTER if name == "enter" or text == " " else text.lower() if name == "text" else None
            return key if key in keys or key in COMMAND_KEYS else None

        return self._run(lambda: prompt + CURSOR, press, erase=True)

    def _run(self, view: Callable[[], str], press: Callable[[str, str], str | None], erase: bool) -> str:
        self._view, self._press, self._keys.erase_when_done = view, press, erase
        sys.stdout.flush()
        return self._keys.run(pre_run=self._watch_the_clock)

    def _watch_the_clock(self) -> None:
        if self.deadline is not None:
            stop = partial(get_app().exit, exception=TimeUp)
            asyncio.get_running_loop().call_later(self.deadline - time.monotonic(), stop)

    def _fragments(self) -> StyleAndTextTuples:
        before, _, after = self._view().partition(CURSOR)
        return [("", before), ("[SetCursorPosition]", ""), ("", after or " ")]

    def _bindings(self) -> KeyBindings:
        keys = KeyBindings()

        def bind(key: str, name: str) -> None:
            @keys.add(key, eager=key != Keys.Any)
            def _(event: KeyPressEvent) -> None:
                if name != "text" or event.data.isprintable():
                    reply = self._press(name, event.data)
                    if reply is not None:
                        event.app.exit(result=reply)

        for key, name in {**_NAMES, Keys.BracketedPaste: "paste", Keys.Any: "text"}.items():
            bind(key, name)
        for key in ("c-c", "c-d", Keys.SIGINT):
            keys.add(key)(lambda event: event.app.exit(exception=EOFError))
        keys.add("c-z")(lambda event: event.app.suspend_to_background())
        return keys
