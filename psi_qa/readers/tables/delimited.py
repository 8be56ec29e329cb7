"""CSV, TSV and their kin. Regular blocks go through Arrow, and the others row by row."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice

import pyarrow as pa
import pyarrow.csv as arrow_csv

from psi_qa.readers.files import File, next_line
from psi_qa.readers.limits import RECORD_BYTES
from psi_qa.readers.tables.columns import Layout, bare_layout, headed_layout
from psi_qa.readers.tables.table import Batch, Cells, Record, Table, batched, to_records
from psi_qa.records import Skipped

SUFFIXES = (".csv", ".tsv", ".tab")
_BLOCK_CHARACTERS = 8 * 2**20
_SAMPLE_ROWS = 40
# MySQL's dumps, such as SemMedDB's, write \N for a null and \" for a quote.
_ESCAPED = re.compile(r'[,\t]\\N(?:[,\t]|$)|[^\\]\\"[^,\t;\n"]', re.M)
_NULL = re.compile(r"(?<=[,\t])\\N(?=[,\t]|$)", re.M)


@dataclass(frozen=True)
class _Dialect:
    delimiter: str
    escape: str | None

    def rows(self, lines: Iterator[str], first: int, last: int | None = None) -> Iterator[Cells]:
        """The rows that start on the lines numbered `first` to `last`, and no line more.

        A quote that opens a cell and is not properly closed is taken as text, so that it cannot
        swallow the rows after it.
        """
        held: list[str] = []
        reader = self._reader(lines, held)
        while last is None or first <= last:
            try:
                yield first, next(reader)
            except StopIteration:
                return
            except csv.Error:
                again = [held.pop()] if len(held) > 1 else []  # it may open a row of its own
                yield from enumerate(map(self._alone, held), first)
                reader = self._reader(chain(again, lines), held)
                last = last and max(last, first + len(held) * len(again))
            first += len(held)
            held.clear()

    def _reader(self, lines: Iterator[str], held: list[str]) -> Iterator[list[str]]:
        def kept() -> Iterator[str]:
            for line in lines:
                held.append(line)
                yield _NULL.sub("", line) if self.escape else line

        csv.field_size_limit(RECORD_BYTES)
        return csv.reader(
            kept(), delimiter=self.delimiter, escapechar=self.escape,
            skipinitialspace=True, strict=True,
        )  # fmt: skip

    def _alone(self, line: str) -> list[str]:
        try:
            return next(self._reader(iter([line]), []))
        except csv.Error:
            return line.removesuffix("\n").split(self.delimiter)


def delimited_table(file: File) -> Table | None:
    """The file as a table, if some delimiter gives it columns that we know."""
    samples = {
        delimiter: list(
            islice(_Dialect(delimiter, None).rows(io.StringIO(file.head), 1), _SAMPLE_ROWS)
        )
        for delimiter in "\t,;|"
    }
    options = [_headed(file, delimiter, sample) for delimiter, sample in samples.items()]
    if not any(options):
        options = [_bare(file, delimiter) for delimiter in samples]
    if not (found := list(filter(None, options))):
        return None
    dialect, layout = max(found, key=lambda option: (len(option[1].columns), option[1].width))
    return Table(
        file.name, layout.kind, _records(file, dialect, layout), _batches(file, dialect, layout)
    )


def _headed(file: File, delimiter: str, sample: list[Cells]) -> tuple[_Dialect, Layout] | None:
    """The layout, with `first` as the number of lines before the data."""
    rows = [cells for _, cells in sample]
    if not (layout := headed_layout(rows)):
        return None
    # Prose, too, can have a line that reads "Abstract".
    widths = [len(row) == layout.width for row in rows[layout.first :] if row]
    if file.suffix not in SUFFIXES and (layout.width < 2 or 2 * sum(widths) < len(widths)):
        return None
    lines = sample[layout.first - 1][0] + "".join(layout.header).count("\n")
    escape = "\\" if _ESCAPED.search(file.head) and layout.kind.startswith("SemMedDB") else None
    return _Dialect(delimiter, escape), replace(layout, first=lines)


def _bare(file: File, delimiter: str) -> tuple[_Dialect, Layout] | None:
    for escape in ("\\", None):
        dialect = _Dialect(delimiter, escape)
        sample = islice(dialect.rows(io.StringIO(file.head), 1), _SAMPLE_ROWS)
        layout = bare_layout([cells for _, cells in sample])
        if layout and layout.kind.startswith("SemMedDB") == bool(escape):
            return dialect, layout
    return None


def _records(file: File, dialect: _Dialect, layout: Layout) -> Iterator[Record | Skipped]:
    lines = (f"{line}\n" for _, line in islice(file.lines(), layout.first, None))
    return to_records(dialect.rows(lines, layout.first + 1), layout, file.name)


def _batches(file: File, dialect: _Dialect, layout: Layout) -> Iterator[Batch | Skipped]:
    with file.text() as stream:
        done = 0

        def rest() -> Iterator[str]:
            nonlocal done
            while line := next_line(stream, file.name):
                done += 1
                yield line

        for _ in islice(rest(), layout.first):
            pass
        while block := stream.read(_BLOCK_CHARACTERS):
            block += next_line(stream, file.name)
            first = done + 1
            if (fields := _regular(block, dialect, layout)) is not None:
                done += len(fields)
                yield Batch(fields, range(first, done + 1))
            else:
                done += _count_lines(block)
                rows = dialect.rows(chain(io.StringIO(block), rest()), first, done)
                yield from batched(to_records(rows, layout, file.name))


def _regular(block: str, dialect: _Dialect, layout: Layout) -> pa.Table | None:
    """The fields of a block in which every line is one whole row; None for any other block."""
    quoted = '"' in block
    if dialect.escape:
        block = block.replace(f"{dialect.delimiter}\\N", dialect.delimiter)
    if quoted and _is_oddly_quoted(block, dialect):
        return None
    if layout.header and f"{dialect.delimiter}{layout.header[-1]}\n" in block:
        return None
    try:
        fields = _parse(block.encode(), dialect, layout)
    except pa.ArrowInvalid:
        return None
    spans_lines = (quoted or dialect.escape) and len(fields) != _count_lines(block)
    return None if spans_lines else fields


def _is_oddly_quoted(block: str, dialect: _Dialect) -> bool:
    """Whether the last line leaves a quote open, or a space stands before a quoted cell."""
    last = block[block.rfind("\n", 0, -1) + 1 :]
    quotes = last.count('"') - (last.count('\\"') if dialect.escape else 0)
    return quotes % 2 == 1 or (not dialect.escape and f'{dialect.delimiter} "' in block)


def _parse(block: bytes, dialect: _Dialect, layout: Layout) -> pa.Table:
    wanted = [str(position) for position in layout.columns.values()]
    table = arrow_csv.read_csv(
        pa.py_buffer(block),
        arrow_csv.ReadOptions(column_names=[str(at) for at in range(layout.width)]),
        arrow_csv.ParseOptions(
            delimiter=dialect.delimiter,
            escape_char=dialect.escape or False,
            ignore_empty_lines=False,
        ),
        arrow_csv.ConvertOptions(
            check_utf8=False,
            column_types=dict.fromkeys(wanted, pa.string()),
            include_columns=wanted,
        ),
    )
    return table.rename_columns(list(layout.columns))


def _count_lines(block: str) -> int:
    return block.count("\n") + (not block.endswith("\n"))
