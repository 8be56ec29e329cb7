import shutil
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from psi_qa import KnowledgeBase, NetworkError
from psi_qa.indexing import change, derive, workers
from psi_qa.store import truth

PATIENCE = 600  # seconds: only a hang should use it up, however busy the machine
DRUGS = ["Aspirin", "Rifampin", "Isoniazid"]


@pytest.fixture
def files(write, monkeypatch):
    monkeypatch.setattr(truth, "BATCH_DOCUMENTS", 10)
    return [
        write(
            f"{part}.csv",
            "pmid,title,abstract\n"
            + "".join(
                f"{100 * part + n},Study {n},{DRUGS[n % 3]} is used to treat gout.\n"
                for n in range(1, 40)
            ),
        )
        for part in range(12)
    ]


def copy(kb, folder):
    return KnowledgeBase.open(Path(shutil.copytree(kb.folder, folder)))


def test_all_cores_give_the_index_that_one_process_gives(bare_kb, files, tmp_path, monkeypatch):
    other = copy(bare_kb, tmp_path / "other")
    bare_kb.add(*files)
    monkeypatch.setattr(change, "SMALL_BYTES", 0)
    monkeypatch.setattr(derive, "SMALL_DOCUMENTS", 0)
    other.add(*files)
    assert other.info().documents == 12 * 39
    assert other.ask("what treats gout") == bare_kb.ask("what treats gout")


def test_a_cluster_that_loses_a_worker_gives_the_local_index(bare_kb, files, tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(workers, "CONNECT_SECONDS", PATIENCE)
    other = copy(bare_kb, tmp_path / "other")
    bare_kb.add(*files)
    with distributed.LocalCluster(
        n_workers=0, host="127.0.0.1", dashboard_address=None, processes=True
    ) as cluster:
        command = [sys.executable, "-m", "distributed.cli.dask_worker", cluster.scheduler_address]
        options = ["--host", "127.0.0.1", "--no-nanny", "--no-dashboard", "--nthreads", "1"]
        running = [subprocess.Popen([*command, *options], stderr=subprocess.DEVNULL) for _ in "ab"]

        def kill_one(label, share):
            if label.startswith("Extracting") and share > 0:
                running[0].kill()

        try:
            cluster.wait_for_workers(2, timeout=PATIENCE)
            other.add(*files, scheduler=cluster.scheduler_address, progress=kill_one)
            assert (running[0].wait(PATIENCE) != 0, running[1].poll()) == (True, None)
        finally:
            for worker in running:
                worker.kill()
                worker.wait()
    assert other.info().identity == bare_kb.info().identity
    assert other.ask("what treats gout") == bare_kb.ask("what treats gout")


def test_a_scheduler_that_is_not_there(bare_kb, files, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr(workers, "CONNECT_SECONDS", 0.3)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(NetworkError, match="No Dask scheduler"):
            bare_kb.add(*files, scheduler=f"tcp://127.0.0.1:{unheard.getsockname()[1]}")
