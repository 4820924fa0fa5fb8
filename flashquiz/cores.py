"""Sharing a long job among the machine's cores."""

import mmap
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from multiprocessing.pool import IMapIterator

T = TypeVar("T")
R = TypeVar("R")

MOST_WORKERS = 8  # each has its own memory
PIECES = 32  # for each worker, so that none is left with all the slow items
PATIENCE = 2  # seconds for a worker to finish its item, once the job is given up

_job: list[Callable[[int], Any]] = []  # which a worker inherits, since functions that make questions cannot be sent


def on_all_cores(work: Callable[[T], R], items: Sequence[T], *, is_long: bool) -> Iterator[R]:
    """The results in order. If the job `is_long`, copies of this process do it, so `work` must change nothing here."""
    workers = min(MOST_WORKERS, len(items), _cores()) if is_long and not _job else 1
    if workers < 2:
        yield from map(work, items)
        return
    import multiprocessing

    size = 1 + len(items) // (workers * PIECES)
    stop = mmap.mmap(-1, 1)  # a byte that the workers can see
    _job.append(lambda start: [work(item) for item in items[start : start + size] if not stop[0]])
    try:
        with multiprocessing.get_context("fork").Pool(workers, _start_worker) as pool:
            pieces = pool.imap(_do, range(0, len(items), size))
            try:
                yield from chain.from_iterable(pieces)
            finally:
                stop[0] = True
                _wait_for(pieces)
    finally:
        _job.clear()


def _wait_for(pieces: "IMapIterator[Any]") -> None:
    """Ending a pool while a worker is sending its result can hang."""
    from multiprocessing import TimeoutError

    while True:
        try:
            pieces.next(PATIENCE)
        except (StopIteration, TimeoutError):
            return
        except Exception:  # of a later item, which nobody wants now
            continue


def _cores() -> int:
    """A process can safely be copied only on Linux, and only while it has one thread."""
    if sys.platform != "linux":
        return 1
    try:
        return len(os.sched_getaffinity(0)) if len(os.listdir("/proc/self/task")) == 1 else 1  # noqa: PTH208
    except OSError:
        return 1


def _start_worker() -> None:
    """It ends when the first process does, and in silence."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)


def _do(start: int) -> Any:
    return _job[0](start)
