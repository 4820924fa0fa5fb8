"""Cutting a table that is wider than the page into several."""

from collections.abc import Iterator, Sequence

from flashquiz.question.blocks import Block, Blocks, Table, plain

PAGE_WIDTH = 92  # characters
WRAPPED = 12  # a cell of several words wraps, down to about this width


def column_runs(columns: Sequence[Sequence[str]], beside: Sequence[str] = ()) -> list[slice]:
    """Runs of columns that each fit on the page, beside a column of labels."""
    return _packed([_width(column) for column in columns], PAGE_WIDTH - (_width(beside) if beside else 0))


def _packed(widths: Sequence[int], room: int) -> list[slice]:
    starts, filled = [0], 0
    for at, width in enumerate(widths):
        if filled and filled + width > room:
            starts.append(at)
            filled = 0
        filled += width
    return [slice(start, end) for start, end in zip(starts, [*starts[1:], len(widths)], strict=True)]


def _width(cells: Sequence[str]) -> int:
    longest_word = max((len(word) for cell in cells for word in cell.split()), default=0)
    return 3 + max(longest_word, min(WRAPPED, max(map(len, cells))))


def narrowed(blocks: Blocks) -> Blocks:
    return tuple(part for block in blocks for part in _cut(block))


def _cut(block: Block) -> Iterator[Block]:
    if not isinstance(block, Table) or len(block.header) < 5:
        yield block
        return
    rows, labels = (block.header, *block.rows), int(block.labelled)
    columns = [
        [it if isinstance(it, str) else plain(it)[:WRAPPED] for it in cells] for cells in zip(*rows, strict=True)
    ]
    for run in column_runs(columns[labels:], beside=columns[0] if labels else ()):
        header, *body = (row[:labels] + row[labels:][run] for row in rows)
        yield Table(header, tuple(body), block.labelled)
