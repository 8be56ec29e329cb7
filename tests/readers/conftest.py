import gzip
from dataclasses import dataclass

import pyarrow as pa
import pytest

from psi_qa.errors import InputError
from psi_qa.readers.formats import find_sources, read
from psi_qa.records import Document, Notice, Row, Skipped


@dataclass
class Contents:
    """All that was read, with batches as rows."""

    formats: list
    documents: list
    rows: list
    notices: list
    skipped: list

    @property
    def claims(self):
        return [
            (row.subject.strip(), row.predicate.strip(), row.object.strip()) for row in self.rows
        ]

    @property
    def lines(self):
        return [note.line for note in self.skipped]


def contents_of(*paths):
    sources, skipped = find_sources(paths)
    if not sources:
        raise InputError(skipped[0].reason)
    items = list(skipped)
    for item in (item for source in sources for item in read(source)):
        items += [Row(**row) for row in item.to_pylist()] if isinstance(item, pa.Table) else [item]
    kinds = (
        [item for item in items if isinstance(item, kind)]
        for kind in (Document, Row, Notice, Skipped)
    )
    return Contents([source.format for source in sources], *kinds)


@pytest.fixture(scope="session")
def read_paths():
    """Read files and folders. If none can be read, the first cause is raised."""
    return contents_of


@pytest.fixture
def save(tmp_path):
    """Write text or bytes to a file, compressed if its name ends in .gz."""

    def write(name, content):
        content = content.encode() if isinstance(content, str) else content
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.compress(content) if name.endswith(".gz") else content)
        return path

    return write


@pytest.fixture
def reading(save):
    """Read text or bytes as a file of that name."""
    return lambda name, content: contents_of(save(name, content))
