"""Indexes of a few invented rows."""

import csv
import json
from itertools import count

import pytest

from psi_qa import KnowledgeBase
from psi_qa.indexing.change import changing
from psi_qa.indexing.intake import Intake

TYPES = {"drug": "chemical", "ill": "disease", "gene": "gene", "sign": "symptom"}
COLUMNS = "subject subject_type predicate object object_type pmid year".split()


@pytest.fixture
def index_of(tmp_path):
    """Build an index from rows of "subject PREDICATE object [pmid [year]]", papers and terms.

    A name such as `drug_a` or `ill_7` has its type in front.
    """
    numbers = count()

    def build(*rows, papers=(), terms=()):
        folder = tmp_path / str(next(numbers))
        kb = KnowledgeBase.create(folder / "index", "empty")
        if terms:
            with changing(kb.folder) as change:
                change.take([Intake("terms", "ontology", "0" * 64, lambda: terms, 0)])
        if rows:
            with (folder / "rows.csv").open("w", newline="") as file:
                csv.writer(file).writerows([COLUMNS, *map(_cells, rows)])
        if papers:
            (folder / "papers.jsonl").write_text("\n".join(map(json.dumps, papers)))
        if files := sorted(folder.glob("*.*")):
            kb.add(*files)
        return kb

    return build


@pytest.fixture
def names():
    """The names of a reply's answers."""
    return lambda reply: [answer.concept.name for answer in reply.answers]


def _cells(row):
    subject, predicate, object, *rest = row.split()
    types = [TYPES.get(name.split("_")[0], "") for name in (subject, object)]
    return [subject, types[0], predicate, object, types[1], *rest, "", ""][: len(COLUMNS)]
