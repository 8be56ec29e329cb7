"""Fetching, with the real pip and a folder of invented wheels in place of a registry."""

import hashlib
import os
import zipfile

import pytest

from psi_qa.errors import NetworkError, StoreError
from psi_qa.records import no_progress
from psi_qa.sources import wheels
from psi_qa.sources.wheels import Wheel, fetch_wheels


def make_wheel(folder, package):
    path = folder / Wheel(package, "1.0", "").file_name
    info = f"{package.replace('-', '_')}-1.0.dist-info"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(
            f"{info}/METADATA",
            f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n"
            "Requires-Python: <3\nRequires-Dist: absent-dependency\n",
        )
        archive.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any\n")
    return Wheel(package, "1.0", hashlib.sha256(path.read_bytes()).hexdigest())


@pytest.fixture
def registry(tmp_path, monkeypatch):
    folder = tmp_path / "registry"
    folder.mkdir()
    pinned = {"a": make_wheel(folder, "data-a"), "b": make_wheel(folder, "data-b")}
    monkeypatch.setattr(wheels, "WHEELS", pinned)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(folder))
    return folder


def test_a_failed_download_says_what_to_do_and_the_next_run_carries_on(registry, tmp_path):
    cache = tmp_path / "cache" / "wheels"
    first, second = sorted(registry.iterdir())
    content = second.read_bytes()
    second.write_bytes(content + b"not what was pinned")
    with pytest.raises(NetworkError, match=r"data-b 1\.0.*run the command again"):
        fetch_wheels(cache, no_progress)
    assert [path.name for path in cache.iterdir()] == [first.name]

    first.unlink()
    second.write_bytes(content)
    (cache / second.name).write_bytes(content[:40])
    steps = []
    paths = fetch_wheels(cache, lambda label, share: steps.append((label[-8:], share)))
    assert paths == {"a": cache / first.name, "b": cache / second.name}
    assert paths["b"].read_bytes() == content
    assert steps == [("(2 of 2)", 0.0), ("(2 of 2)", 1.0)]


@pytest.mark.parametrize("below", ["", "wheels"])
def test_wheels_in_the_folder_or_its_parent_need_no_pip(registry, monkeypatch, below):
    monkeypatch.delattr(wheels.subprocess, "Popen")
    paths = fetch_wheels(registry / below, no_progress)
    assert sorted(paths.values()) == sorted(registry.iterdir())


def test_pips_progress_is_passed_on_and_an_interruption_ends_it(registry, tmp_path, monkeypatch):
    slow_pip = "import time; print('Progress 1 of 4', flush=True); time.sleep(600)"
    monkeypatch.setattr(wheels, "_PIP_DOWNLOAD", ["-c", slow_pip])

    def interrupt(label, share):
        if share == 0.25:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fetch_wheels(tmp_path / "cache", interrupt)
    assert not list((tmp_path / "cache").iterdir())


def test_a_folder_that_cannot_be_made_is_named(registry, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StoreError, match="writable"):
        fetch_wheels(tmp_path / "file" / "wheels", no_progress)
