"""How well discovery predicts: Hetionet's treatments, back-tests, Swanson's two cases, speed."""

import argparse
import csv
import shutil
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from psi_qa import KnowledgeBase
from psi_qa.reasoning.discovery.backtest import TREATMENTS, baselines, most_treated
from psi_qa.reasoning.discovery.hypotheses import SHORTLIST
from psi_qa.reasoning.discovery.patterns import Sought
from psi_qa.reasoning.ties import degrees
from psi_qa.records import Concept

Rows = Iterator[tuple[object, ...]]
INDEXES = {
    "hetionet": ("empty", "graphs/hetionet_part.tsv.gz"),
    "backtests": ("vocabulary", "literature/abstracts.jsonl.gz"),
    "swanson": ("vocabulary", "literature/before_1988.jsonl.gz"),
}
QUESTIONS = {"object": "what else might {} treat", "subject": "what might treat {}"}
METHODS = ("Default", "As published", "Popularity", "Linking terms")


def hetionet(kb: KnowledgeBase, data: Path) -> Rows:
    """Mean reciprocal rank | Diseases for a drug | Drugs for a disease"""
    with (data / "graphs/hetionet_treats_dev.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    pairs = [(kb.concept(row["subject_id"]), kb.concept(row["object_id"])) for row in rows]
    sides = [_mean_ranks(kb, "object", pairs), _mean_ranks(kb, "subject", [p[::-1] for p in pairs])]
    yield from zip(METHODS, *sides, strict=True)


def backtests(kb: KnowledgeBase, data: Path) -> Rows:
    """Cut | Method | Proposed | Confirmed | Precision at 10 | There to find"""
    for year in 2000, 2010:
        result = kb.backtest(year)
        for curve in result.curves:
            counts = curve.proposed[-1], curve.confirmed[-1]
            yield year, curve.method, *counts, f"{curve.precision[-1]:.1%}", result.findable


def swanson(kb: KnowledgeBase, data: Path) -> Rows:
    """Question | Result"""
    question = "how might fish oil be connected to Raynaud disease before 1986"
    yield question, "; ".join(answer.concept.name for answer in kb.ask(question).answers[:5])
    for drug, disease, year in (
        ("fish oil", "Raynaud disease", 1986),
        ("magnesium", "migraine", 1988),
    ):
        wanted = kb.concept(drug).number
        rankings = _rankings(kb, TREATMENTS, kb.concept(disease), SHORTLIST, year)
        ranks = [one.index(wanted) + 1 if wanted in one else "absent" for one in rankings]
        places = (f"{method}: {rank}" for method, rank in zip(METHODS, ranks, strict=True))
        yield f"rank of {drug} for {disease} before {year}", "; ".join(places)


def speed(kb: KnowledgeBase, data: Path) -> Rows:
    """Question | Seconds"""
    index = kb.index
    hubs = index.vocabulary.ids(np.argsort(-degrees(index) * ~index.generic, kind="stable")[:2])
    cues = [*hubs, *(concept.id for concept in most_treated(index, 1000)[::50])]
    shutil.rmtree(kb.folder / "cache", ignore_errors=True)
    kb = KnowledgeBase.open(kb.folder)
    questions = [QUESTIONS["subject"].format(cue) for cue in cues]
    yield "first, with learning", _seconds(lambda: kb.ask(questions[-1]))
    for top in 10, 100:
        times = [_seconds(lambda q=q, top=top: kb.ask(q, top)) for q in questions]
        yield f"warm, top {top}: median, slowest", f"{statistics.median(times):.2f}, {max(times)}"
    yield "connecting two hubs", _seconds(lambda: kb.ask("connect {} and {}".format(*hubs)))
    yield "most promising pairs", _seconds(lambda: kb.ask("most promising pairs"))
    yield "first before 2000", _seconds(lambda: kb.ask(questions[-1], before=2000))


def _mean_ranks(kb: KnowledgeBase, role: str, pairs: list[tuple[Concept, Concept]]) -> list[str]:
    """Other true answers are filtered out, and an answer that is absent scores 0."""
    truth, totals = defaultdict(set), np.zeros(len(METHODS))
    for cue, answer in pairs:
        truth[cue].add(answer.number)
    for cue, true in truth.items():
        for method, ranking in enumerate(_rankings(kb, Sought("TREATS", role), cue, 100)):
            places = [place for place, number in enumerate(ranking) if number in true]
            totals[method] += sum(1 / (1 + place - ahead) for ahead, place in enumerate(places))
    return [f"{total / len(pairs):.3f}" for total in totals]


def _rankings(
    kb: KnowledgeBase, sought: Sought, cue: Concept, top: int, before: int | None = None
) -> list[list[int]]:
    question = QUESTIONS[sought.role].format(cue.id)
    replies = (kb.ask(question, top, method=one, before=before) for one in ("default", "paper"))
    asked = [[answer.concept.number for answer in reply.answers] for reply in replies]
    return asked + baselines(kb.index.before(before), sought, cue, top)


def _seconds(run: Callable[[], object]) -> float:
    start = time.perf_counter()
    run()
    return round(time.perf_counter() - start, 2)


def _opened(name: str, options: argparse.Namespace, work: Path) -> KnowledgeBase:
    if name not in INDEXES:
        return KnowledgeBase.open(options.index)
    if not (work / name).exists():
        base, file = INDEXES[name]
        KnowledgeBase.create(work / name, base).add(options.data / file)
    return KnowledgeBase.open(work / name)


def main() -> None:
    parts = {part.__name__: part for part in (hetionet, backtests, swanson, speed)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument(
        "--index", default="default", help="the index to time; its cache is emptied"
    )
    parser.add_argument("--work", type=Path, help="a folder that keeps the indexes between runs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in options.only or parts:
            kb, columns = _opened(name, options, options.work or Path(scratch)), parts[name].__doc__
            print(f"\n| {columns} |\n|{'---|' * len(columns.split(' | '))}")
            for row in parts[name](kb, options.data):
                print(f"| {' | '.join(map(str, row))} |", flush=True)


if __name__ == "__main__":
    main()
