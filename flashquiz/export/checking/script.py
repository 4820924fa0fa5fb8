"""The script and the style that cards and the practice page share."""

from pathlib import Path

_FOLDER = Path(__file__).parent
JUDGING = ("arithmetic", "numbers", "words", "judge")
ALL = (*JUDGING, "fit", "boxes", "solution")


def source(*names: str) -> str:
    return "\n".join((_FOLDER / "scripts" / f"{name}.js").read_text(encoding="utf-8") for name in names)


def style() -> str:
    return "\n".join((_FOLDER / "styles" / f"{name}.css").read_text(encoding="utf-8") for name in ("card", "boxes"))
