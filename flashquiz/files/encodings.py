"""Bytes as text. Where a few bytes leave the encoding in doubt, it stops rather than garble them."""

import codecs
import re
from typing import NamedTuple

from flashquiz.errors import InputError

WESTERN = "cp1252"
UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
# What Windows and Excel save "ANSI" text in, around the world.
CODE_PAGES = {
    "cp874": "Thai",
    "cp932": "Japanese",
    "gb18030": "simplified Chinese",
    "cp949": "Korean",
    "big5hkscs": "traditional Chinese",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1252": "Western",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
}
CLEAR_LEAD = 3  # times the confidence in any other reading
LEAST_CONFIDENCE = 0.04
WESTERN_SHARE = 0.8  # of the best confidence

# Western letters, and symbols where another alphabet would have letters: after a word's second, or before one.
_IN_WORDS = re.compile(r"[À-ÖØ-öø-ÿŠŒŽšœžŸƒ]|[¡-¿][a-z]{2}|[a-z]{2}[¹³¿¾¯]|[¹³¿¾¯]{2}")
_RARE = re.compile("[ðþýÐÞÝ]")  # Icelandic, and so more often Turkish or Baltic letters misread
_STRAY = "[\udc80-\udcff]"  # a byte that is not UTF-8


class Decoded(NamedTuple):
    text: str  # without a byte-order mark, and with its line ends as they are
    encoding: str
    mark: str  # the byte-order mark, if it had one

    @property
    def with_newlines(self) -> str:
        return self.text.replace("\r\n", "\n").replace("\r", "\n")

    def encoded(self, text: str) -> bytes:
        """Other text, saved as this was."""
        return (self.mark + text).encode(self.encoding)


def decode(data: bytes, path: object, encoding: str | None = None, *, has_option: bool = False) -> Decoded:
    """`has_option` says that the command takes --encoding, so that a message can offer it."""
    try:
        name = codecs.lookup(encoding).name if encoding else _detected(data, path, has_option)
        byte_order = "utf-16-be" if data.startswith(codecs.BOM_UTF16_BE) else "utf-16-le"
        name = {"utf-8-sig": "utf-8", "utf-16": byte_order}.get(name, name)  # these would hide the mark
        text = data.decode(name)
    except LookupError:
        raise InputError(f'there is no encoding called "{encoding}". Try utf-8, cp1251 or shift-jis.') from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError(f"this line is not text in {encoding or 'the encoding of the rest'}.", path, line) from None
    mark = "\ufeff" if text.startswith("\ufeff") else ""
    return Decoded(text.removeprefix(mark), name, mark)


def _detected(data: bytes, path: object, has_option: bool) -> str:
    import chardet  # slow to load, and a cached deck does without

    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        include_encodings=(*UNICODE, *CODE_PAGES),
        max_bytes=len(data) + 1,
        compat_names=False,
        no_match_encoding=None,
    )
    confidence = {guess["encoding"] or "utf-8": guess["confidence"] for guess in reversed(guesses)}
    best = guesses[0]["encoding"] or "utf-8"  # None for control characters, which the readers report by line
    if best in UNICODE:
        return best
    text = data.decode(best, "replace")
    rivals = (guess for guess in guesses[1:] if data.decode(guess["encoding"] or best, "replace") != text)
    lead = confidence[best] >= CLEAR_LEAD * next(rivals, {"confidence": 0.0})["confidence"]
    is_clear = lead and confidence[best] >= LEAST_CONFIDENCE
    western = data.decode(WESTERN, "replace")
    # East Asian text holds some valid UTF-8 by chance, and Western text hardly any.
    _refuse_stray_bytes(data, path, least_share=1 if is_clear and text != western else 0.25)
    if is_clear:
        return best
    share = 1 if text == western else confidence.get(WESTERN, 0) / (confidence[best] or 1)
    if "\ufffd" not in western and _looks_western(western, share):
        return WESTERN
    raise _in_doubt(data, best, path, has_option)


def _looks_western(text: str, share: float) -> bool:
    return not _IN_WORDS.search(text) or (share >= WESTERN_SHARE and not _RARE.search(text))


def _refuse_stray_bytes(data: bytes, path: object, least_share: float) -> None:
    """UTF-8 with some text from another program pasted in. Any one encoding would garble part of it."""
    text = data.decode("utf-8", "surrogateescape")
    strays = list(re.finditer(_STRAY, text))
    sound = re.findall(f"(?<!{_STRAY})(?!{_STRAY})[^\0-\x7f](?!{_STRAY})", text)
    if strays and len(sound) >= least_share * len(strays):
        message = "the file is UTF-8, but this line has a character in another encoding. Type it again."
        raise InputError(message, path, text.count("\n", 0, strays[0].start()) + 1)


def _in_doubt(data: bytes, likely: str, path: object, has_option: bool) -> InputError:
    number, line = next((at, line) for at, line in enumerate(data.splitlines(), 1) if not line.isascii())
    other = likely if likely != WESTERN else "cp1254"
    readings = [
        f"\n  {name} ({CODE_PAGES[name]}) reads it as: {line.decode(name, 'replace').strip()[:60]}"
        for name in dict.fromkeys((likely, other, WESTERN))
    ]
    mend = f"Add --encoding {likely} if that is right, or save" if has_option else "Save"
    message = f"the encoding is in doubt, and is most likely {likely}. {mend} the file as UTF-8."
    return InputError(message + "".join(readings), path, number)
