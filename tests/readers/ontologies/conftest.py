import pytest

from psi_qa.readers.ontologies.formats import read_ontology, sniff_ontology


@pytest.fixture
def read_path():
    def read(*paths):
        format = sniff_ontology(paths[0].read_bytes()[:65536].decode(errors="replace"), "file")
        assert format is not None
        return list(read_ontology(format, paths))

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
