"""Recognise an ontology file and read it. A format's module is imported only to read it."""

import gzip
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from psi_qa.errors import InputError
from psi_qa.readers.limits import WHOLE_FILE_BYTES, check_limit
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


def read_ontology(format: str, paths: tuple[Path, ...]) -> Iterator[Term | Rule | Skipped]:
    """The terms and rules of one file, or of the UMLS files that belong together."""
    if format == UMLS:
        yield from _read_umls(paths)
        return
    for path in paths:
        with _open(path) as stream:
            yield from _read(format, stream, path.name)


def _read(format: str, stream: IO[bytes], name: str) -> Iterator[Term | Rule | Skipped]:
    if format == "owl-manchester":
        raise InputError(
            f"{name} is in OWL's Manchester syntax, which is not read. Save it from Protégé as "
            "RDF/XML, Turtle, OWL/XML or functional syntax."
        )
    if format == "obo":
        from psi_qa.readers.ontologies.obo import read_obo

        return read_obo(_lines(stream), name)
    if format == "mesh-xml":
        from psi_qa.readers.ontologies.mesh import read_mesh

        return read_mesh(stream, name)
    if format == "obo-graphs":
        from psi_qa.readers.ontologies.obo_graphs import read_obo_graphs

        return read_obo_graphs(_whole(stream, name), name)
    from psi_qa.readers.ontologies.owl import read_owl

    return read_owl(_whole(stream, name), format, name)


def _read_umls(paths: tuple[Path, ...]) -> Iterator[Term | Skipped]:
    from psi_qa.readers.ontologies.umls import Metathesaurus

    tables = {path: _umls_table(next(_file_lines(path), "")) for path in paths}
    if "MRCONSO" not in tables.values():
        raise InputError(f"{paths[0].name} has no concept names. Add it together with MRCONSO.RRF.")
    umls = Metathesaurus()
    for path in sorted(paths, key=lambda path: tables[path] == "MRCONSO"):
        if tables[path] == "MRCONSO":
            yield from umls.terms(_file_lines(path), path.name)
        else:
            umls.add(tables[path], _file_lines(path), path.name)
    yield from umls.skipped


def _umls_table(head: str) -> str:
    return next((table for table, row in _UMLS_ROWS.items() if re.match(row, head)), "")


def _open(path):
    return gzip.open(path) if path.suffix == ".gz" else path.open("rb")


def _lines(stream):
    return io.TextIOWrapper(stream, "utf-8-sig", errors="replace")


def _file_lines(path):
    with _open(path) as stream:
        yield from _lines(stream)


def _whole(stream: IO[bytes], name: str) -> bytes:
    content = stream.read(WHOLE_FILE_BYTES + 1)
    check_limit(len(content), WHOLE_FILE_BYTES, name, "bytes")
    return content
