"""Which column holds what: by the header if there is one, and otherwise by position."""

import re
from collections import Counter
from typing import TypeAlias

from flashquiz.importers.record import Reading, Record, Remark
from flashquiz.importers.tables.rows import WIDEST, Row, Separator
from flashquiz.question import spans

TITLE_ROWS = 10

Columns: TypeAlias = dict[str, list[int]]

_ROLES = {
    "question": r"(?:question|front|term|word|prompt|concept|text|cloze)s?(?: text| side)?|q"
    r"|mot|terme|recto|wort|begriff|frage|vorderseite|palabra|pregunta|término|palavra|pergunta|parola|domanda|woord"
    r"|vraag|słowo|pytanie|слово|вопрос|термин|单词|问题|単語|단어|kanji|hanzi",
    "answer": r"(?:correct |right )?(?:answer|back|definition|meaning|translation|response)s?"
    r"(?: text| side)?|correct(?: option| choice)?|ans|a"
    r"|traduction|définition|réponse|verso|übersetzung|bedeutung|antwort|rückseite|traducción|significado|definición"
    r"|respuesta|tradução|resposta|traduzione|risposta|vertaling|antwoord|tłumaczenie|odpowiedź|перевод|ответ"
    r"|определение|释义|答案|意味|뜻",
    "extra": r"(?:back )?extra|(?:note|explanation|example|comment|hint)s?",
    "tags": r"(?:tag|topic|deck|chapter|subject|unit)s?|category",
    "choices": r"(?:option|choice) ?\w?|[b-f]",
    "wrong": r"(?:wrong|incorrect|distractor)(?: answer)? ?\d?",
    "reverse": r"(?:add )?reversed?",
}
_LANGUAGES = {
    "english", "french", "german", "spanish", "italian", "portuguese", "dutch", "russian", "polish", "chinese",
    "japanese", "korean", "arabic", "latin", "swedish", "turkish", "greek", "anglais", "français", "allemand",
    "espagnol", "italien", "englisch", "deutsch", "französisch", "spanisch", "latein", "inglés", "español", "francés",
    "alemán", "inglese", "italiano", "inglês", "português", "engels", "nederlands", "английский", "русский",
    "angielski", "polski", "中文", "英文", "日本語", "英語", "한국어", "영어", "en", "fr", "de", "es",
}  # fmt: skip
_RULE = re.compile(r":?-{3,}:?|")


def fill(reading: Reading, rows: list[Row], separator: Separator, has_header: bool | None) -> None:
    """Add a note for each row."""
    header = next((at for at, row in enumerate(rows[:TITLE_ROWS]) if is_header(row)), None)
    start = _title_rows(rows) if header is None else header
    if has_header is False:
        header, start = None, _title_rows(rows)
    elif header is None and rows and (has_header or _names_languages(rows[start])):
        header = start
    reading.is_table, reading.is_guess = True, not any(map(is_header, rows[:TITLE_ROWS]))
    reading.form += (
        ", with no header"
        if header is None
        else f', under the header "{" | ".join(filter(None, rows[header].cells))[:50]}"'
    )
    reading.unread += (row.line for row in rows[:start])
    names = [] if header is None else rows[header].cells
    width = len(names) or _usual_width(rows[start:], separator)
    body = [
        row if len(row.cells) <= width else _rejoined(row, separator, width)
        for row in rows[start:]
        if row.cells != names and not (separator.text == "|" and all(map(_RULE.fullmatch, row.cells)))
    ]
    columns = by_name(names) if is_header(Row(0, names)) else _by_position(body, width)
    unused = [at for at in columns.get("", []) if any(any(row.cells[at : at + 1]) for row in body)]
    if unused:
        listed = ", ".join(f'"{names[at][:30]}"' if names[at] else str(at + 1) for at in unused)
        reading.remarks.append(
            Remark(rows[start].line, f"left out the {'columns' if unused[1:] else 'column'} {listed}.")
        )
    for row in body:
        note = note_of(row, columns)
        if len(row.cells) > width and any(row.cells[width - 1 if names[-1:] == [""] else width :]):
            advice = f"Put quotes round text that holds {separator.name}."
            note = note._replace(fault=f"it has {len(row.cells)} cells, not {width}. {advice}")
        reading.notes.append(note)


def _rejoined(row: Row, separator: Separator, width: int) -> Row:
    """The row with no cut inside code or maths, if that gives it the usual width."""
    text, cells, start = separator.text.join(row.cells), [], 0
    for piece in spans.masked(text).split(separator.text, width):
        cells.append(text[start : start + len(piece)])
        start += len(piece) + len(separator.text)
    return Row(row.line, cells) if len(cells) == width else row


def is_header(row: Row) -> bool:
    columns = by_name(row.cells) if len(row.cells) <= WIDEST else {}
    return "question" in columns and "answer" in columns


def _names_languages(row: Row) -> bool:
    """Whether it starts with the name of a language."""
    words = [cell.partition("(")[0].strip().casefold() for cell in row.cells if cell.strip("#")][:2]
    has_language = any(word in _LANGUAGES and len(word) > 2 for word in words) and " " not in "".join(words)
    return len(words) == 2 and (has_language or all(word in _LANGUAGES for word in words))


def by_name(names: list[str]) -> Columns:
    columns: Columns = {}
    words = [" ".join(re.findall(r"[^\W_]+", name[:60].lower().partition("(")[0])) for name in names]
    for at, word in enumerate(words):
        role = next((role for role, pattern in _ROLES.items() if re.fullmatch(pattern, word)), "")
        role = "choices" if word == "a" and "b" in words else role
        role = "extra" if role in ("question", "answer") and role in columns else role
        columns.setdefault(role, []).append(at)
    return columns


def note_of(row: Row, columns: Columns) -> Record:
    cells = {role: [row.cells[at] for at in places if at < len(row.cells)] for role, places in columns.items()}
    question, answer = "".join(cells.get("question", ())), "".join(cells.get("answer", ()))
    choices = cells.get("choices", [])
    if any(wrong := cells.get("wrong", [])):
        choices = [answer, *wrong]
    return Record(
        row.line,
        question,
        answer,
        "\n\n".join(filter(None, cells.get("extra", ()))),
        tuple(tag for cell in cells.get("tags", ()) for tag in re.split("[,;]", cell)),
        tuple(choices) if any(choices) else (),
        reverse=any(cell.lower() not in ("", "no", "n", "false", "0") for cell in cells.get("reverse", ())),
    )


def _title_rows(rows: list[Row]) -> int:
    """How many rows at the top hold a lone cell that is no question."""
    for at, row in enumerate(rows[:TITLE_ROWS]):
        if sum(map(bool, row.cells)) > 1 or re.search(r"\?|\{\{", "".join(row.cells)):
            return at
    return 0


def _usual_width(rows: list[Row], separator: Separator) -> int:
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    if separator.text == "\t":  # an extra tab is an extra column, but an extra comma may be a slip
        return min(max(widths, default=2), WIDEST)
    return min(max(sorted(widths), key=widths.__getitem__, default=2), WIDEST)


def _by_position(rows: list[Row], width: int) -> Columns:
    used = sorted({at for row in rows for at, cell in enumerate(row.cells[:width]) if cell})
    if len(used) > 2 and len(rows) > 1:
        numbers = [row.cells[used[0]] if used[0] < len(row.cells) else "" for row in rows]
        worded = any(any(map(str.isalpha, "".join(row.cells))) for row in rows)
        if worded and any(numbers == [str(n) for n in range(start, start + len(rows))] for start in (0, 1)):
            del used[0]  # it only numbers the rows
    return {"question": used[:1], "answer": used[1:2], "extra": used[2:]}
