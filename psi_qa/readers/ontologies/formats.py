"""Recognise an ontology file and read it. A format's module is imported only to read it."""

import re
from collections.abc import Iterator, Sequence

from psi_qa.errors import InputError
from psi_qa.readers.files import File
from psi_qa.records import Rule, Skipped, Term

UMLS = "umls-rrf"  # the files of this format in one folder are read together

_XML_ROOT = re.compile(r"(?s)(?:\s|<\?.*?\?>|<!--.*?-->|<![A-Z][^<>]*+>?|\]\s*>)*+<([\w.:-]+)")
_XML_FORMATS = {
    "RDF": "rdf-xml", "Ontology": "owl-xml",
    "DescriptorRecordSet": "mesh-xml", "DescriptorRecord": "mesh-xml",
    "SupplementalRecordSet": "mesh-xml", "SupplementalRecord": "mesh-xml",
}  # fmt: skip
_COMMENTS = re.compile(r"(?:\s|[#!].*)*+")
_OPENINGS = {
    "turtle": r"@prefix\s|@base\s|(?i:prefix\s+[\w.-]*:|base)\s*<|(<\w+:[^<>\s]*>|_:\w+)\s+(<|a\s)",
    "owl-functional": r"Prefix\s*\(|Ontology\s*\(",
    "owl-manchester": r"Prefix:\s+[\w.-]*:\s*<|Ontology:\s+<",
    "obo": r"format-version:|(?:[a-z_-]+:.*+\s++)*+\[(Term|Typedef)\]",
    "obo-graphs": r'\{(?s:\s*"(?:@context|meta)".*?)?\s*"graphs"\s*:\s*\[',
}
_UMLS_ROWS = {
    "MRCONSO": r"C\w\d+\|[A-Z]{3}\|[PSps]\|",
    "MRSTY": r"C\w\d+\|T\d{3}\|",
    "MRDEF": r"C\w\d+\|A\w+\|AT\w+\|",
    "MRREL": r"C\w\d+\|\w*\|\w*\|[A-Z]{2,3}\|C\w\d+\|",
}


def sniff_ontology(head: str, name: str) -> str | None:
    """The ontology format of a file that starts with `head`, if it has one.

    >>> sniff_ontology("Prefix(:=<http://a.org/o#>)", "a.owl")
    'owl-functional'
    """
    head = head.removeprefix("\ufeff")
    start = _COMMENTS.sub("", head, count=1)
    for format, opening in _OPENINGS.items():
        if re.match(opening, start):
            return format
    if root := _XML_ROOT.match(head):
        return _XML_FORMATS.get(root[1].rpartition(":")[2])
    return UMLS if _umls_table(head) else None


def read_ontology(format: str, files: Sequence[File]) -> Iterator[Term | Rule | Skipped]:
    """The terms and rules of one file, or of the UMLS files that belong together."""
    if format == "owl-manchester":
        raise InputError(
            f"{files[0].name} is in OWL's Manchester syntax, which is not read. Save it from "
            "Protégé as RDF/XML, Turtle, OWL/XML or functional syntax."
        )
    if format == UMLS:
        from psi_qa.readers.ontologies.umls import read_umls

        return read_umls([(_umls_table(file.head), file) for file in files])
    if format == "obo":
        from psi_qa.readers.ontologies.obo import read_obo

        return read_obo(*files)
    if format == "mesh-xml":
        from psi_qa.readers.ontologies.mesh import read_mesh

        return read_mesh(*files)
    if format == "obo-graphs":
        from psi_qa.readers.ontologies.obo_graphs import read_obo_graphs

        return read_obo_graphs(*files)
    from psi_qa.readers.ontologies.owl import read_owl

    return read_owl(format, *files)


def _umls_table(head: str) -> str:
    return next((table for table, row in _UMLS_ROWS.items() if re.match(row, head)), "")
