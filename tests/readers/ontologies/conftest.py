import pytest

from psi_qa.errors import InputError
from psi_qa.readers import formats


@pytest.fixture
def read_path():
    def read(*paths):
        sources, skipped = formats.find_sources(paths)
        if skipped:
            raise InputError(skipped[0].reason)
        (source,) = sources
        return list(formats.read(source))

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
