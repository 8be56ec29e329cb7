"""How real questions are read: python -m benchmarks.questions DATA_FOLDER [INDEX]

`question_labels.tsv` has 300 questions drawn at random (seed 8) from the 5,307 and model-labelled
before the parser was written. A row's kind is "out" if no kind of question can hold all of it.
`|` parts acceptable alternatives, and `;` the concepts, each given by words of one of its names.
"""

import csv
import re
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from psi_qa import KnowledgeBase
from psi_qa.records import Concept, Reading
from psi_qa.vocabulary.keys import name_key
from psi_qa.vocabulary.vocabulary import Vocabulary

LABELS = Path(__file__).with_name("question_labels.tsv")
REFUSALS = ("unknown", "clarify")
Key = tuple[str, int]


def load(folder: Path) -> tuple[dict[Key, str], dict[Key, str]]:
    """The questions by file and row, and the focus of each consumer question."""
    doctors = (folder / "doctors.txt").read_text("utf-8").splitlines()
    sheet = pd.read_excel(folder / "medication_qa.xlsx", engine="calamine").fillna("")
    questions = {("doctors", row): text for row, text in enumerate(doctors, 1)}
    questions |= {("consumers", row): text for row, text in enumerate(sheet["Question"], 2)}
    return questions, {
        ("consumers", row): text for row, text in enumerate(sheet["Focus (Drug)"], 2)
    }


def is_right(vocabulary: Vocabulary, reading: Reading, label: dict[str, str]) -> bool:
    """Whether the kind, predicate, direction and every labelled concept were read."""
    concepts = (*reading.concepts, *reading.within, *reading.filters.mentioning)
    keys = [key for concept in concepts for key in _name_keys(vocabulary, concept)]
    return (
        reading.kind in label["kind"].split("|")
        and (reading.predicate or "-") in label["predicate"].split("|")
        and reading.asks_for in (None, label["asks_for"])
        and all(
            any(name_key(words) in key for words in wanted.split("|") for key in keys)
            for wanted in label["concepts"].split(";")
        )
    )


def has_focus(vocabulary: Vocabulary, reading: Reading, focus: str) -> bool:
    """Whether a concept that was read has the focus, or each drug that it lists, as a name."""
    read = {
        form for c in (*reading.concepts, *reading.within) for form in vocabulary.forms(c.number)
    }
    return _resolves(vocabulary, focus, read)


def _resolves(vocabulary: Vocabulary, focus: str, among: set[int] | None = None) -> bool:
    def known(name: str) -> bool:
        return any(among is None or c.number in among for c in vocabulary.named(name.strip()))

    return known(focus) or all(map(known, re.split(r"[,;/+]| and ", focus, flags=re.IGNORECASE)))


def _name_keys(vocabulary: Vocabulary, concept: Concept) -> Iterator[str]:
    return map(name_key, (concept.name, *vocabulary.synonyms(concept.number)))


def _share(flags: list[bool]) -> str:
    return f"{np.mean(flags):.1%} ({sum(flags)} of {len(flags)})"


def measure(kb: KnowledgeBase, folder: Path) -> Iterator[tuple[str, str, str]]:
    """Each measure with its figure and target. An exception in any reply ends the run."""
    questions, focuses = load(folder)
    vocabulary, readings, seconds = kb.index.vocabulary, {}, []
    for key, question in questions.items():
        start = time.perf_counter()
        readings[key] = kb.ask(question).reading
        seconds.append(time.perf_counter() - start)
    yield "Replies with no exception", f"{len(readings):,}", "5,307"
    yield "Reply time, median", f"{1000 * np.median(seconds):.0f} ms", ""
    yield "Reply time, 95th percentile", f"{1000 * np.percentile(seconds, 95):.0f} ms", "150 ms"

    with LABELS.open(encoding="utf-8") as file:
        labels = list(csv.DictReader(file, delimiter="\t"))
    judged = [(label, readings[label["file"], int(label["row"])]) for label in labels]
    right = [is_right(vocabulary, reading, label) for label, reading in judged]
    in_scope = [ok for ok, label in zip(right, labels, strict=True) if label["kind"] != "out"]
    wrong = [not ok and r.kind not in REFUSALS for ok, (_, r) in zip(right, judged, strict=True)]
    yield "In scope and read right", _share(in_scope), "90%"
    yield "Answered as a different question", _share(wrong), "at most 2%"

    found = {key: has_focus(vocabulary, readings[key], focus) for key, focus in focuses.items()}
    known = [found[key] for key, focus in focuses.items() if _resolves(vocabulary, focus)]
    yield "Consumers' focus among the concepts read", _share(list(found.values())), "85%"
    yield "The same, where the vocabulary has the focus", _share(known), ""


if __name__ == "__main__":
    print("| Measure | Figure | Target |\n|---|---|---|")
    for row in measure(KnowledgeBase.open(*sys.argv[2:3]), Path(sys.argv[1]) / "questions"):
        print(f"| {' | '.join(row)} |")
