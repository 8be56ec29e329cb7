"""What each reader finds in the public files and how fast, then the cost of large tables.

python -m benchmarks.readers DATA_FOLDER [SEMMEDDB_ROWS]
"""

import resource
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pyarrow as pa

from psi_qa.errors import InputError
from psi_qa.readers.formats import Source, find_sources, read

FOLDERS = ("formats", "predications", "graphs", "literature/abstracts.jsonl.gz")
TRIPLES = 3_000_000
SENTENCE = (
    "In this study of {} patients, the drug reduced the symptoms of the disease more than placebo "
    "did, and was well tolerated."
)


def measure(sources: Iterable[Source]) -> Counter[str]:
    """Items by kind, with the wall and CPU time and the peak memory of this process."""
    found: Counter[str] = Counter()
    wall, cpu = time.perf_counter(), time.process_time()
    for source in sources:
        found["files"] += len(source.paths)
        try:
            for item in read(source):
                is_batch = isinstance(item, pa.Table)
                found["Row" if is_batch else type(item).__name__] += len(item) if is_batch else 1
        except InputError:
            found["refused"] += 1
    found["wall ms"] = round(1000 * (time.perf_counter() - wall))
    found["CPU ms"] = round(1000 * (time.process_time() - cpu))
    found["peak MB"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    return found


def report(label: str, sources: list[Source]) -> None:
    """Print one line, measured in a new process so that imports and memory count."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        found = pool.submit(measure, sources).result()
    columns = ("files", "refused", "Document", "Row", "Skipped", "wall ms", "CPU ms", "peak MB")
    print(f"| {label} | " + " | ".join(f"{found[name]:,}" for name in columns) + " |", flush=True)


def write(path: Path, count: int, line: Callable[[int], str], header: str = "") -> Path:
    """A table of `count` made-up lines."""
    with path.open("w") as stream:
        stream.write(header)
        stream.writelines(map(line, range(count)))
    return path


def triple(number: int) -> str:
    return f"c{number * 7 % 120_000}\tTREATS\tc{number * 11 % 119_999}\t{number // 3 + 1}\n"


def predication(number: int) -> str:
    first, second, sentence = number * 7 % 300_000, number * 11 % 299_999, 2 * number
    return (
        f'"{number}","{sentence}","{sentence // 8 + 1}","TREATS","C{first:07}","Concept {first}",'
        f'"phsu","1","C{second:07}","Concept {second}","dsyn","1",\\N,\\N,\\N\n'
    )


def sentence(number: int) -> str:
    return f'"{number}","{number // 8 + 1}","ab","1","0","{SENTENCE.format(number)}","99",\\N,\\N\n'


def citation(number: int) -> str:
    return f'"{number + 1}","0000-0000","2001 Jan","2001-1-1","{1950 + number % 70}"\n'


def main(data: Path, rows: int) -> None:
    print("| Format | Files | Refused | Documents | Rows | Skipped | Wall ms | CPU ms | Peak MB |")
    print("|---" * 9 + "|")
    by_format = defaultdict(list)
    for source in find_sources(data / folder for folder in FOLDERS)[0]:
        by_format[source.format].append(source)
    for name, sources in sorted(by_format.items()):
        report(name, sources)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        triples = write(
            folder / "triples.tsv", TRIPLES, triple, "subject\tpredicate\tobject\tpmid\n"
        )
        report("made-up triples", find_sources([triples])[0])
        tables = [write(folder / "PREDICATION.csv", rows, predication)]
        report("made-up SemMedDB PREDICATION", find_sources(tables)[0])
        # The real database has about two sentences, and a quarter of a paper, for each predication.
        tables.append(write(folder / "SENTENCE.csv", 2 * rows, sentence))
        tables.append(write(folder / "CITATIONS.csv", rows // 4 + 1, citation))
        report("the same with SENTENCE and CITATIONS", find_sources(tables)[0])


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 2_000_000)
