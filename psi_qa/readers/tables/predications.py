"""Batches of predications: numbers parsed and bad rows reported, with no Python for each row."""

import re
from collections.abc import Callable, Generator, Iterator
from functools import partial, reduce

import pyarrow as pa
import pyarrow.compute as pc

from psi_qa.readers.fields import not_understood
from psi_qa.readers.items import Item, is_blank, parse_count, parse_pmid, parse_year
from psi_qa.readers.tables.table import Batch, Table
from psi_qa.records import BASES, Notice, Skipped

_ENDS = ("subject", "object")
_TRUE = ("true", "yes", "y", "t", "1", "denies")
# Each field's parser and type, and the range in which a plain number needs no parser.
_NUMBERS: dict[str, tuple[Callable[[str], int | None], pa.DataType, range]] = {
    "pmid": (parse_pmid, pa.int64(), range(1, 2**31)),
    "sentence_id": (parse_count, pa.int64(), range(2**63)),
    "year": (parse_year, pa.int16(), range(1600, 2100)),
    "count": (parse_count, pa.int32(), range(1, 2**31)),
}
# What is kept of other fields. A strength must be a share: a table may use the name for doses.
_WORDS: dict[str, tuple[Callable[[str], object], pa.DataType]] = {
    "basis": (lambda cell: cell if cell in BASES else "record", pa.string()),
    "stance": (
        lambda cell: "hedges" if cell.strip().lower() == "hedges" else "affirms",
        pa.string(),
    ),
    "strength": (lambda cell: float(cell) if re.fullmatch(r"0\.[0-9]+", cell) else 1, pa.float32()),
}
# A mask of the rows that fail a check, and what to say of the row at a position.
Fault = tuple[pa.ChunkedArray, Callable[[int], str]]


def read_predications(table: Table) -> Iterator[Item]:
    """Tables with Row's columns, and the concepts that SemMedDB's novelty marks as generic."""
    generic: set[str] = set()
    for batch in table.batches:
        if isinstance(batch, Skipped):
            yield batch
            continue
        rows = yield from _checked(batch, table.name)
        for code in sorted(_generic_ids(rows) - generic):
            generic.add(code)
            yield Notice("generic", code)
        if len(rows):
            yield _as_rows(rows)


def _checked(batch: Batch, name: str) -> Generator[Skipped, None, pa.Table]:
    """Report the bad rows, and return the others with their numbers parsed."""
    cells = batch.fields
    for field in ("subject", "predicate", "object"):
        if field not in cells.column_names:
            cells = cells.append_column(field, pa.repeat("", len(cells)))
    rows, unread = with_numbers(cells)
    faults = [*_missing(cells), *_garbled(cells), *_mentions(cells)]
    faults += [_unread(cells, field, unread[field]) for field in unread if field != "year"]
    reasons: dict[int, str] = {}
    if "year" in unread:
        mask, say = _unread(cells, "year", unread["year"])
        reasons = {at: f"{say(at)}; the rest was read" for at in _positions(mask)}
    for mask, say in reversed(faults):
        reasons |= {at: say(at) for at in _positions(mask)}
    if not reasons:
        return rows
    filled = reduce(pc.or_, (pc.invert(_is_empty(column)) for column in cells.columns)).to_pylist()
    yield from (Skipped(name, batch.lines[at], reasons[at]) for at in sorted(reasons) if filled[at])
    return rows.filter(pc.invert(reduce(pc.or_, (mask for mask, _ in faults))))


def _positions(mask: pa.ChunkedArray) -> list[int]:
    return list(pc.indices_nonzero(mask).to_pylist()) if pc.any(mask).as_py() else []


def _is_empty(column: pa.ChunkedArray) -> pa.ChunkedArray:
    return pc.or_(pc.invert(pc.binary_length(column).cast(pa.bool_())), pc.ascii_is_space(column))


def _missing(cells: pa.Table) -> Iterator[Fault]:
    for field in ("subject", "predicate", "object"):
        present = [one for one in (field, f"{field}_id") if one in cells.column_names]
        mask = reduce(pc.and_, (_is_empty(cells[one]) for one in present))
        yield mask, partial(_has_no, field)


def _has_no(field: str, _: int) -> str:
    return f"the row has no {field}"


def _garbled(cells: pa.Table) -> Iterator[Fault]:
    """A few rows of SemMedDB have their cells out of place, and an id such as "1|humn"."""
    if "sentence_id" in cells.column_names:
        mask = pc.match_substring_regex(cells["object_id"], r"^[0-9]+\|[A-Za-z]{2}")
        yield mask, lambda at: f"the row is garbled: its object id is {cells['object_id'][at]}"


def _mentions(cells: pa.Table) -> Iterator[Fault]:
    if "stance" in cells.column_names:
        mask = pc.match_substring(cells["stance"], "mentions", ignore_case=True)
        yield mask, lambda _: "the row only mentions its claim"


def _unread(cells: pa.Table, field: str, mask: pa.ChunkedArray) -> Fault:
    return mask, lambda at: not_understood(field, cells[field][at].as_py())


def with_numbers(cells: pa.Table) -> tuple[pa.Table, dict[str, pa.ChunkedArray]]:
    """The table with its numeric fields parsed, and masks of the cells that could not be."""
    unread = {}
    for position, field in enumerate(cells.column_names):
        if field not in _NUMBERS:
            continue
        parse, kind, usual = _NUMBERS[field]
        numbers = _plain_numbers(cells[field], kind, usual)
        if numbers is None:
            numbers = _mapped(cells[field], parse, kind)
            blank = _mapped(cells[field], is_blank, pa.bool_())
            unread[field] = pc.and_not(pc.is_null(numbers), blank)
        cells = cells.set_column(position, field, numbers)
    return cells, unread


def _plain_numbers(
    column: pa.ChunkedArray, kind: pa.DataType, usual: range
) -> pa.ChunkedArray | None:
    try:
        numbers = column.cast(kind)
    except pa.ArrowInvalid:
        return None
    bounds = pc.min_max(numbers).as_py()
    return numbers if bounds["min"] in usual and bounds["max"] in usual else None


def _mapped(
    column: pa.ChunkedArray, parse: Callable[[str], object], kind: pa.DataType
) -> pa.ChunkedArray:
    """`parse` of every cell, called once for each distinct one."""
    coded = column.combine_chunks().dictionary_encode()
    values = pa.array([parse(text) for text in coded.dictionary.to_pylist()], kind)
    return pa.chunked_array([values.take(coded.indices)])


def _generic_ids(rows: pa.Table) -> set[str]:
    found: set[str] = set()
    for end in _ENDS:
        if {f"{end}_novelty", f"{end}_id"} <= set(rows.column_names):
            ids = rows[f"{end}_id"].filter(pc.equal(rows[f"{end}_novelty"], "0"))
            found.update(ids.unique().to_pylist())
    return found - {""}


def _as_rows(rows: pa.Table) -> pa.Table:
    columns = {name: rows[name] for name in rows.column_names if not name.endswith("_novelty")}
    for name in columns.keys() & {*_ENDS, "sentence", "record"}:
        columns[name] = _unguarded(columns[name])
    if "count" in columns and columns["count"].null_count:
        columns["count"] = columns["count"].fill_null(1)
    for name in columns.keys() & {"negated", "stance"}:
        columns["predicate"] = _denied(columns["predicate"], columns[name])
    columns.pop("negated", None)
    for name in columns.keys() & _WORDS.keys():
        columns[name] = _mapped(columns[name], *_WORDS[name])
    return pa.Table.from_arrays(list(columns.values()), list(columns))


def _denied(predicates: pa.ChunkedArray, cells: pa.ChunkedArray) -> pa.ChunkedArray:
    prefix = _mapped(cells, negation, pa.string())
    bare = pc.replace_substring_regex(predicates, r"(?i)^\s*NEG_", "")
    return pc.if_else(_is_empty(prefix), predicates, pc.binary_join_element_wise(prefix, bare, ""))


def _unguarded(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Text less the apostrophe that an export put before it to keep it from being a formula."""
    if not pc.any(pc.starts_with(column, "'")).as_py():
        return column
    return pc.replace_substring_regex(column, r"^'('*\s*[=+\-@])", r"\1")


def negation(cell: str) -> str:
    """The prefix of a predicate whose `negated` or `stance` column holds this."""
    return "NEG_" if cell.strip().lower() in _TRUE else ""
