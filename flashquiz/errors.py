"""The errors that users see: where, what, and how to mend it."""

from collections.abc import Iterable, Sequence

FAULTS_SHOWN = 200


class InputError(Exception):
    """Something that the user can mend. The command line prints it with no traceback."""

    def __init__(self, message: str, file: object = None, line: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.file = None if file is None else str(file)
        self.line = line

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        return f"{place}: {self.message}" if place else self.message

    def at(self, file: object, line: int) -> "InputError":
        """This error, placed at a line of a file unless it has a place already."""
        return self if self.file else InputError(self.message, file, line)


class Faults(InputError):
    """Every fault found in one run, in order of file and line."""

    def __init__(self, faults: Sequence[InputError]) -> None:
        self.faults = sorted(faults, key=lambda fault: (fault.file or "", fault.line or 0))
        lines = [str(fault) for fault in self.faults[:FAULTS_SHOWN]]
        if len(faults) > FAULTS_SHOWN:
            lines.append(f"... and {len(faults) - FAULTS_SHOWN:,} more.")
        super().__init__("\n".join(lines))

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        """So that it can come back from another core."""
        return Faults, (self.faults,)


def suggestion(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or lists them when none is near."""
    import difflib  # only errors need it

    names = list(known)
    nearest = difflib.get_close_matches(name.lower(), names, n=1)
    if nearest:
        return f'Did you mean "{nearest[0]}"?'
    return f"Choose from: {', '.join(names[:25])}{', ...' if len(names) > 25 else '.'}" if names else ""
