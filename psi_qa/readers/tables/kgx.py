"""KGX: edges in Biolink's words, named from their file of nodes."""

import re
import sys
from collections.abc import Iterator, Sequence

from psi_qa.readers.items import Item
from psi_qa.readers.tables.columns import KGX_EDGES, KGX_NODES
from psi_qa.readers.tables.predications import read_predications
from psi_qa.readers.tables.table import Record, Table, table_of
from psi_qa.records import Skipped

# Biolink's predicates that differ from SemRep's by more than `wordings` mends. Others keep their
# names. Biolink's same_as is identity, whereas SemRep's compares two treatments.
_FORWARD = {
    "subclass_of": "ISA",
    "contributes_to": "PREDISPOSES",
    "predisposes_to_condition": "PREDISPOSES",
    "preventative_for_condition": "PREVENTS",
    "ameliorates_condition": "TREATS",
    "phenotype_of": "MANIFESTATION_OF",
    "gene_associated_with_condition": "ASSOCIATED_WITH",
    "genetically_associated_with": "ASSOCIATED_WITH",
    "physically_interacts_with": "INTERACTS_WITH",
    "directly_physically_interacts_with": "INTERACTS_WITH",
    "molecularly_interacts_with": "INTERACTS_WITH",
    "derives_into": "CONVERTS_TO",
    "increases_activity_of": "STIMULATES",
    "decreases_activity_of": "INHIBITS",
    "same_as": "EQUIVALENT_TO",
}
_BACKWARD = {
    "superclass_of": "ISA",
    "has_phenotype": "MANIFESTATION_OF",
    "has_part": "PART_OF",
    "located_in": "LOCATION_OF",
    "expressed_in": "LOCATION_OF",
    "condition_associated_with_gene": "ASSOCIATED_WITH",
}
_DIRECTIONS = {
    "increased": "STIMULATES",
    "upregulated": "STIMULATES",
    "decreased": "INHIBITS",
    "downregulated": "INHIBITS",
}
_Nodes = dict[str, tuple[str, str]]  # the name and categories of each id


def read_kgx(tables: Sequence[Table]) -> Iterator[Item]:
    """A predication for each edge and each of its papers."""
    nodes: _Nodes = {}
    for table in (table for table in tables if table.kind == KGX_NODES):
        for record in table.records:
            if isinstance(record, Skipped):
                yield record
            else:
                node = record[1]
                nodes[node.get("id", "").strip()] = node.get("name", ""), _categories(node)
    for table in (table for table in tables if table.kind == KGX_EDGES):
        yield from read_predications(table_of(table.name, table.kind, _claims(table, nodes)))


def _categories(node: dict[str, str]) -> str:
    return sys.intern(",".join(re.findall(r"biolink:(\w+)", node.get("category", ""))))


def _claims(edges: Table, nodes: _Nodes) -> Iterator[Record | Skipped]:
    for record in edges.records:
        if isinstance(record, Skipped):
            yield record
            continue
        line, edge = record
        claim = _claim(edge, nodes)
        pmids = re.findall(r"(?:PMID:|pubmed/)([0-9]+)", edge.get("publications", ""), re.I)
        yield from ((line, claim | {"pmid": pmid}) for pmid in dict.fromkeys(pmids or [""]))


def _claim(edge: dict[str, str], nodes: _Nodes) -> dict[str, str]:
    word = edge.get("predicate", "").strip().removeprefix("biolink:")
    ids = [edge.get("subject", "").strip(), edge.get("object", "").strip()]
    predicate = _FORWARD.get(word) or _BACKWARD.get(word, word)
    if word in ("affects", "regulates"):
        predicate = _DIRECTIONS.get(edge.get("direction", ""), predicate)
    claim = {"predicate": predicate, "negated": edge.get("negated", "")}
    for end, code in zip(
        ("subject", "object"), ids[::-1] if word in _BACKWARD else ids, strict=True
    ):
        name, categories = nodes.get(code, ("", ""))
        claim |= {end: name, f"{end}_id": code, f"{end}_type": categories}
    return claim
