"""PubTator's text format, and the lines of PubTator 3's file of relations."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from psi_qa.readers.annotations import annotated_concept, located, related
from psi_qa.readers.files import File
from psi_qa.readers.items import Item, parse_pmid
from psi_qa.readers.limits import RECORD_BYTES, check_limit
from psi_qa.records import Concept, Document, Skipped

_TEXT = re.compile(r"([^|\t]+)\|([ta])\|(.*)")
_MENTION = re.compile(r"[^\t]+\t([0-9]{1,9})\t([0-9]{1,9})\t([^\t]*)\t([^\t]*)\t?(.*)")
_RELATION = re.compile(r"[^\t]+\t([A-Za-z][^\t]*)\t([^\t]+)\t([^\t]+)(\t.*)?")
_Lines = list[tuple[int, str]]


def read_pubtator(file: File) -> Iterator[Item]:
    """Each paper with its mentions, then its relations."""
    held: _Lines = []
    paper, size = "", 0
    for number, line in file.lines():
        if not line.strip():
            continue
        owner = re.match(r"[^|\t]+(?=[|\t])", line)
        if owner and (owner[0] != paper or line.startswith("|t|", owner.end())):
            yield from _read_paper(paper, held, file.name)
            held, paper, size = [], owner[0], 0
        held.append((number, line))
        size += len(line)
        check_limit(size, RECORD_BYTES, f"A record in {file.name}", "characters")
    yield from _read_paper(paper, held, file.name)


def _read_paper(paper: str, lines: _Lines, name: str) -> Iterator[Item]:
    parts = {found[2]: found[3] for _, line in lines if (found := _TEXT.fullmatch(line))}
    title, abstract = parts.get("t", ""), parts.get("a", "")
    document = Document(title.rstrip(), abstract.rstrip(), pmid=parse_pmid(paper))
    text, mentions, concepts, relations = document.text, [], {}, []
    for number, line in lines:
        if found := _MENTION.fullmatch(line):
            concept = annotated_concept(found[4], found[5], found[3])
            concepts |= _by_code(found[4], found[5], found[3], concepts)
            shift = _shift(int(found[1]), title, document.title)
            mention = located(concept, found[3], text, int(found[1]) - shift, int(found[2]) - shift)
            mentions.append(mention)
            if not mention:
                yield Skipped(name, number, f"the text does not have {found[3][:40]!r} there")
        elif found := _RELATION.fullmatch(line):
            relations.append((number, found))
        elif not _TEXT.fullmatch(line):
            yield Skipped(name, number, "the line is no title, abstract, mention or relation")
    if text:
        yield replace(document, annotations=tuple(filter(None, mentions)))
    for number, found in relations:
        first, second = (concepts.get(code) or _unmentioned(code) for code in found.group(2, 3))
        if (first.id or first.name) and (second.id or second.name):
            yield related(first, found[1], second, document.pmid)
        else:
            yield Skipped(name, number, "the relation has an id that no mention explains")


def _by_code(label: str, codes: str, words: str, known: dict[str, Concept]) -> dict[str, Concept]:
    """The concepts that a mention adds, by each code that a relation may use for them."""
    whole = codes.split("\t")[0]
    parts = re.split("[|;,]", whole) if "|SUB|" not in whole else []
    # A phrase such as "breast and ovarian cancer" names neither of its concepts.
    found = {code: annotated_concept(label, code, "") for code in parts}
    found = {code: concept for code, concept in found.items() if concept.id}
    found[whole] = annotated_concept(label, whole, words)
    return {code: concept for code, concept in found.items() if code not in known}


def _shift(start: int, title: str, trimmed: str) -> int:
    """How far the abstract moved when the title lost its trailing spaces, or is absent."""
    return len(title) - len(trimmed) + (not trimmed) if start > len(title) else 0


def _unmentioned(code: str) -> Concept:
    """A bare number in a relation is a gene, since species have no relations."""
    return annotated_concept("Gene" if code.isdecimal() else "", code, "")


def relation_fields(pmid: str, relation: str, first: str, second: str) -> dict[str, str]:
    """A line of the relation file, whose ends read "Type|id", as a predication's fields."""
    row = related(_typed(first), relation, _typed(second), None)
    fields = ("subject", "subject_id", "subject_type", "object", "object_id", "object_type")
    return {"predicate": row.predicate, "pmid": pmid} | {one: getattr(row, one) for one in fields}


@lru_cache(maxsize=2**18)
def _typed(cell: str) -> Concept:
    label, _, code = cell.partition("|")
    concept = annotated_concept(label, code, "")
    return concept if concept.id else replace(concept, name=code.strip("-"))
