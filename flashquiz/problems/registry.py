"""Every kind of problem, by name. A kind's module is loaded when it is first wanted."""

import importlib
import pkgutil
from functools import cache
from typing import Any

from flashquiz.errors import InputError, suggestion
from flashquiz.problems import kinds
from flashquiz.problems.kind import Kind


@cache
def names() -> list[str]:
    return sorted(module.name.replace("_", "-") for module in pkgutil.iter_modules(kinds.__path__))


@cache
def kind(name: str) -> Kind[Any]:
    known = {known.replace("-", ""): known for known in names()}.get("".join(filter(str.isalnum, name.lower())))
    if known is None:
        raise InputError(f'there is no kind of problem called "{name}". {suggestion(name, names())}')
    found: Kind[Any] = importlib.import_module(f"{kinds.__name__}.{known.replace('-', '_')}").KIND
    return found


def by_number() -> dict[int, Kind[Any]]:
    return {kind(name).number: kind(name) for name in names()}
