import pytest

from psi_qa.readers.files import File
from psi_qa.readers.ontologies.formats import read_ontology, sniff_ontology


@pytest.fixture
def read_path():
    def read(*paths):
        files = [File(path, path.name) for path in paths]
        format = sniff_ontology(files[0].head, files[0].name)
        assert format is not None
        return list(read_ontology(format, files))

    return read


@pytest.fixture
def read(tmp_path, read_path):
    """Read texts as files whose names give no hint of their format."""

    def read(*texts, encoding="utf-8"):
        paths = [tmp_path / f"file{number}" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_bytes(text.encode(encoding))
        return read_path(*paths)

    return read
