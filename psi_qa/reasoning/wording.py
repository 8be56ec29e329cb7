"""Phrases that several kinds of reply share."""

from collections.abc import Sequence

from psi_qa.predicates import predicate_named
from psi_qa.questions.parser import Parser
from psi_qa.records import Concept, Role
from psi_qa.store.index import Index
from psi_qa.text import listed

NO_CAUTION = "No caution does not mean safe: this index holds only part of the literature."
INCOMPLETE_HARMS = "This list of harms is incomplete: it has only what this index records."
_TOPICS = {
    "TREATS": "(therapy OR treatment)",
    "PREVENTS": "prevention",
    "CAUSES": '(etiology OR "adverse effects")',
    "PREDISPOSES": "risk",
    "DIAGNOSES": "diagnosis",
    "MANIFESTATION_OF": "symptoms",
    "COMPLICATES": "complications",
    "INTERACTS_WITH": "interaction",
}


def parser(index: Index) -> Parser:
    """The index's one question parser, which also puts readings into words."""
    return index.memo("parser", lambda: Parser(index.vocabulary, index.predicates, index.degree))


def asked_words(cues: Sequence[Concept], predicate: str, role: Role) -> str:
    """A relation question as a phrase, such as "what treats Asthma"."""
    names = f"{'both ' if len(cues) == 2 else ''}{listed([cue.name for cue in cues])}"
    verb = predicate_named(predicate).wording
    return f"what {verb} {names}" if role == "subject" else f"what {names} {verb}"


def pubmed_query(concepts: Sequence[Concept], predicate: str | None = None) -> str:
    """A PubMed search on concepts. Names lose the marks that PubMed would read as syntax."""
    plain = str.maketrans(dict.fromkeys('"()[]*#:&|', " "))
    names = [f"({' '.join(concept.name.translate(plain).lower().split())})" for concept in concepts]
    return " AND ".join([*names, *([_TOPICS[predicate]] if names and predicate in _TOPICS else [])])
