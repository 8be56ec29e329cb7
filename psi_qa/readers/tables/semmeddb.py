"""SemMedDB's PREDICATION table, joined on disk with SENTENCE and CITATIONS when they are given."""

import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from psi_qa.errors import StoreError
from psi_qa.readers.items import Item
from psi_qa.readers.tables.cells import parsed
from psi_qa.readers.tables.columns import CITATIONS, GENERIC, SEMMEDDB, SENTENCES
from psi_qa.readers.tables.predications import read_predications
from psi_qa.readers.tables.table import Table
from psi_qa.records import Notice, Skipped

_BATCH_ROWS = 250_000
_MEMORY = "2GB"


def read_semmeddb(tables: Sequence[Table]) -> Iterator[Item]:
    """The predications in the file's order, and the generic concepts."""
    for table in _of_kind(tables, GENERIC):
        for record in table.records:
            yield record if isinstance(record, Skipped) else Notice("generic", record[1]["id"])
    for table in _of_kind(tables, SEMMEDDB):
        sentences, citations = _of_kind(tables, SENTENCES), _of_kind(tables, CITATIONS)
        items = read_predications(table)
        for item in _joined(items, sentences, citations) if sentences or citations else items:
            yield item.drop_columns("sentence_id") if isinstance(item, pa.Table) else item


def _of_kind(tables: Sequence[Table], kind: str) -> list[Table]:
    return [table for table in tables if table.kind == kind]


def _joined(
    items: Iterator[Item], sentences: list[Table], citations: list[Table]
) -> Iterator[Item]:
    import duckdb

    parts = {"p": _numbered(items), "s": _parsed(sentences), "c": _parsed(citations)}
    with tempfile.TemporaryDirectory(prefix="psi-qa-") as scratch:
        try:
            for name, part in parts.items():
                yield from _stage(part, Path(scratch, f"{name}.parquet"))
            if Path(scratch, "p.parquet").exists():
                yield from _distinct(_join(Path(scratch)))
        except (OSError, duckdb.IOException, duckdb.OutOfMemoryException) as error:
            raise StoreError(
                f"SemMedDB's tables could not be joined in {Path(scratch).parent} ({error}). "
                "Set TMPDIR to a folder with more room."
            ) from error


def _join(folder: Path) -> Iterator[pa.RecordBatch]:
    import duckdb

    with duckdb.connect(
        config={"memory_limit": _MEMORY, "temp_directory": str(folder), "threads": 2}
    ) as database:
        staged = [path.stem for path in folder.glob("*.parquet")]
        for name in staged:
            database.read_parquet(str(folder / f"{name}.parquet")).create_view(name)
        query = _query(staged, database.table("p").columns)
        yield from database.sql(query).to_arrow_reader(_BATCH_ROWS)


def _numbered(items: Iterator[Item]) -> Iterator[Item]:
    count = 0
    for item in items:
        if isinstance(item, pa.Table):
            item = item.append_column("position", pa.arange(count, count + len(item)))
            count += len(item)
        yield item


def _parsed(tables: list[Table]) -> Iterator[Item]:
    for table in tables:
        for batch in table.batches:
            yield batch if isinstance(batch, Skipped) else parsed(batch.fields)[0]


def _stage(items: Iterable[Item], path: Path) -> Iterator[Item]:
    """Write the tables among `items` to one file, and pass the rest on."""
    import pyarrow.parquet as parquet

    with ExitStack() as stack:
        writer = None
        for item in items:
            if isinstance(item, pa.Table):
                writer = writer or stack.enter_context(parquet.ParquetWriter(path, item.schema))
                writer.write_table(item)
            else:
                yield item


def _query(staged: list[str], columns: list[str]) -> str:
    """A sentence must agree on the PMID too: ids from another edition name other sentences."""
    fields, joins = "p.*", ""
    if "s" in staged and "sentence" not in columns:
        fields += ", coalesce(s.sentence, '') AS sentence"
        joins += " LEFT JOIN s ON s.sentence_id = p.sentence_id AND s.pmid = p.pmid"
    if "c" in staged and "year" not in columns:
        fields += ", y.year"
        joins += (
            " LEFT JOIN (SELECT pmid, min(year) AS year FROM c GROUP BY pmid) y ON y.pmid = p.pmid"
        )
    return f"SELECT {fields} FROM p{joins} ORDER BY position"


def _distinct(batches: Iterable[pa.RecordBatch]) -> Iterator[pa.Table]:
    """One row for each predication, even where its sentence was given twice."""
    last = -1
    for batch in filter(len, batches):
        positions = batch["position"]
        before = pa.concat_arrays([pa.array([last], pa.int64()), positions[:-1]])
        last = positions[-1].as_py()
        yield pa.table(batch.filter(pc.not_equal(positions, before))).drop_columns("position")
