from hypothesis import given
from hypothesis import strategies as st
from wcwidth import wcswidth

from flashquiz.question.answers import Grid
from flashquiz.study.terminal.grid import CURSOR, Entry

WORDS = ("dogs", "chase", "猫", "and", "mice", "run", "away", "fast")
WIDE = Grid("", ((0,) * len(WORDS),) * 2, ("one", "two"), WORDS)
MOVES = ["tab", "back-tab", "left", "right", "up", "down", "enter", "backspace", "clear"]
KEYS = st.one_of(
    st.tuples(st.sampled_from(MOVES), st.just("\x1b")),
    st.tuples(st.just("text"), st.sampled_from("01 ;,[]:h?.")),
    st.tuples(st.just("paste"), st.text("01 ;\n[]\x1b", max_size=8)),
)


@given(st.lists(KEYS, max_size=40))
def test_whatever_is_pressed_the_cursor_stays_in_sight(keys):
    entry = Entry(WIDE)
    for name, text in keys:
        entry.press(name, text)
        view = "\n".join(entry.view(40, done=False))
        assert view.count(CURSOR) == 1 and "\x1b" not in view


def test_a_wide_grid_scrolls_to_the_cursor():
    entry = Entry(WIDE)
    for word in WORDS:
        entry.press("right", "")
        header, row, *_ = entry.view(30, done=False)
        assert word in header and f"[{CURSOR}]" in row and wcswidth(header) <= 30
