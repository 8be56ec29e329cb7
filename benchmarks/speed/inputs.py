"""Large inputs, made once in the work folder."""

import gzip
import json
import subprocess
import sys

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from psi_qa.predicates import PREDICATES


def made(path, make):
    if not path.exists():
        aside = path.with_suffix(".part")
        make(aside)
        aside.rename(path)
    return path


def synthetic(data, work, rows):
    def make(path):
        with path.open("w") as file:
            tool = data.parent / "tools" / "synthetic_predications.py"
            subprocess.run([sys.executable, tool, str(rows)], stdout=file, check=True)

    return made(work / f"synthetic-{rows}.tsv", make)


def abstracts(data, work, copies, papers=None):
    """The public abstracts, repeated under new PMIDs."""

    def make(path):
        with gzip.open(data / "literature" / "abstracts.jsonl.gz", "rt") as file:
            records = [json.loads(line) for line in file][-(papers or 0) :]
        with path.open("w") as file:
            for copy in range(1, copies + 1):
                first = 100_000_000 + 1_000_000 * (copy + 50 * bool(papers))
                for pmid, record in enumerate(records, first):
                    print(json.dumps(record | {"pmid": pmid}), file=file)

    return made(work / f"abstracts-{copies}-{papers or 'all'}.jsonl", make)


def renamed(source, index, path):
    """Synthetic rows among an index's own concepts, with its hubs as their hubs."""

    def make(aside):
        rows = pyarrow.csv.read_csv(source, parse_options=pyarrow.csv.ParseOptions(delimiter="\t"))
        counts = rows["subject"].value_counts().sort("descending", by="counts").field("values")
        claims = index.claims
        degree = np.bincount(
            np.concatenate([claims.subject, claims.object]), None, len(index.generic)
        )
        ids = pa.array(index.vocabulary.ids(np.argsort(-degree, kind="stable")[: len(counts)]))
        ends = {
            f"{end}_id": ids.take(pc.index_in(rows[end], counts).fill_null(0))
            for end in ("subject", "object")
        }
        columns = {end: ends[f"{end}_id"] for end in ("subject", "object")} | ends
        pyarrow.csv.write_csv(
            pa.table(columns | {n: rows[n] for n in ("predicate", "pmid")}), aside
        )

    return made(path, make)


def semmeddb(work, rows):
    """A PREDICATION table with 350,000 concepts, five rows a paper, and a claim in five new."""

    def make(path):
        chance, step = np.random.default_rng(1), 2_000_000
        numbers = range(350_000)
        cuis, names = pa.array(f"C{n:07}" for n in numbers), pa.array(f"Thing {n}" for n in numbers)
        types = pa.array(["dsyn", "phsu", "gngm", "topp", "bpoc"])
        predicates = pa.array([*PREDICATES, "NEG_TREATS"])
        pool = (len(cuis) ** chance.random((2, rows // 4)) ** 0.55).astype(np.int32) - 1
        with path.open("wb") as file:
            for start in range(0, rows, step):
                row = np.arange(start, min(start + step, rows))
                claim = (pool.shape[1] * chance.random(len(row)) ** 2).astype(int)
                columns = [row + 1, row // 2 + 1, row // 5 + 1, predicates.take(claim % 33)]
                for end in pool[:, claim]:
                    columns += [cuis.take(end), names.take(end), types.take(end % 5), end * 0 + 1]
                batch = pa.table(columns, [str(n) for n in range(len(columns))])
                pyarrow.csv.write_csv(batch, file, pyarrow.csv.WriteOptions(include_header=False))

    return made(work / f"semmed-{rows}_PREDICATION.csv", make)
