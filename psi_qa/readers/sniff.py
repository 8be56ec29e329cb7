"""Telling a file's format from its content."""

import re
from typing import NoReturn

from psi_qa.errors import InputError
from psi_qa.readers.files import File
from psi_qa.readers.json_values import is_json
from psi_qa.readers.ontologies.formats import sniff_ontology
from psi_qa.readers.tables.containers import COLUMNS_WANTED, is_binary_table, tables
from psi_qa.readers.tables.delimited import SUFFIXES
from psi_qa.readers.tables.table import Table

ARCHIVE = "archive"
_XML_START = re.compile(r"\s*<(?:[?!]|[A-Za-z][\w:.-]*[\s>/])")
_XML_ROOT = re.compile(r"<(?:[\w.-]+:)?([A-Za-z][\w.-]*)[\s>/]")
_ROOTS = {
    "PubmedArticleSet": "PubMed XML",
    "PubmedArticle": "PubMed XML",
    "MedlineCitationSet": "PubMed XML",
    "PubmedBookArticleSet": "PubMed XML",
    "PubmedBookArticle": "PubMed XML",
    "article": "JATS",
    "pmc-articleset": "JATS",
    "OAI-PMH": "JATS",
    "collection": "BioC XML",
    "SemRepAnnotation": "SemRep XML",
}
_LINES = {
    "SemRep": r"^SE\|[^|\n]*\|[^|\n]*\|\w+\|\d+\|(text|entity|relation)\|",
    "PubTator": r"\A\s*[\w.:-]+\|[ta]\|",
    "RIS": r"^TY {1,2}-( |$)",
    "MEDLINE": r"^PMID- ?\d+ *\n[A-Z][A-Z ]{1,3}-",
    "Web of Science": r"\A\s*(FN .*\nVR .*\n+)?PT [A-Z] *\n[A-Z][A-Z0-9] ",
    "PubMed abstracts": r"(?s)\A\s*\d+\. .{1,200}?\b\d{4}\b.*?\nPMID: \d+",
}
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1a]")
_TEXT_SUFFIXES = ("", ".txt", ".text", ".md")
_OFFICE = {b"word/": "a Word document", b"ppt/": "a presentation"}
_EXPORT_AS = "Export the references as RIS, MEDLINE or CSV."


def sniff(file: File) -> str:
    """The name of the file's format. Raises InputError, with the cause, if it has none we read."""
    start = file.start(2**16)
    if start[257:262] == b"ustar" or (start.startswith(b"PK") and not _is_office(file, start)):
        return ARCHIVE
    if b"%PDF-" in start[:1024]:
        return "PDF"
    if is_binary_table(start):
        return _table_kind(file) or _refuse(file, f"has no columns to read. {COLUMNS_WANTED}")
    if not file.head.strip():
        _refuse(file, "is empty.")
    if len(_CONTROLS.findall(file.head)) > max(2, len(file.head) / 100):
        _refuse(file, "is not text, a PDF, a workbook or an archive. Save it as UTF-8 text.")
    return _xml_format(file) if _XML_START.match(file.head) else _text_format(file)


def _is_office(file: File, start: bytes) -> bool:
    """Whether a zip file is a workbook; other office documents are refused."""
    if not re.match(rb"\[Content_Types\]|_rels/|docProps/|xl/|word/|mimetype", start[30:]):
        return False
    for folder, what in _OFFICE.items():
        if folder in start and b"xl/" not in start:
            _refuse(file, f"is {what}. Save it as PDF or plain text.")
    return True


def _xml_format(file: File) -> str:
    found = _XML_ROOT.search(re.sub(r"(?s)<!--.*?(?:-->|\Z)", "", file.head))
    root = found[1] if found else ""
    if root.lower() in ("html", "head", "body", "pre"):
        _refuse(file, f"is a web page. {_EXPORT_AS} Save an article as PDF.")
    if re.fullmatch(r"e[A-Z]\w+Result|ERROR", root):
        error = re.search(r"<ERROR>([^<]{1,200})", file.head)
        holds = f"the error {error[1].strip()!r}" if error else "no papers, at most their ids"
        _refuse(file, f"is a reply from E-utilities with {holds}. Add the search with --pubmed.")
    known = _ROOTS.get(root) or sniff_ontology(file.head, file.name)
    return known or _refuse(file, f"is XML of a kind that is not read (<{root}>). {_EXPORT_AS}")


def _text_format(file: File) -> str:
    if is_json(file.head) and re.search(r'"passages"\s*:', file.head):
        return "BioC JSON"
    if not is_json(file.head):
        for name, pattern in _LINES.items():
            if re.search(pattern, file.head, re.M):
                return name
    if known := sniff_ontology(file.head, file.name) or _table_kind(file):
        return known
    if is_json(file.head) or file.suffix in SUFFIXES or _has_columns(file.head):
        begins = " ".join(file.head.strip().partition("\n")[0].split())[:100]
        _refuse(file, f"has no columns to read: it begins {begins!r}. {COLUMNS_WANTED}")
    if re.search(r"^@\w+\{.*,$", file.head, re.M):
        _refuse(file, f"is BibTeX. {_EXPORT_AS}")
    if file.suffix not in _TEXT_SUFFIXES:
        _refuse(file, "is in no format that is read. If it is prose, name it .txt.")
    return "plain text"


def _has_columns(head: str) -> bool:
    lines = [line.strip() for line in head.split("\n", 20)[:20]]
    return 2 * sum("\t" in line for line in lines) > sum(map(bool, lines)) > 1


def _table_kind(file: File) -> str | None:
    return next((table.kind for table in tables(file) if isinstance(table, Table)), None)


def _refuse(file: File, cause: str) -> NoReturn:
    raise InputError(f"{file.name} {cause}")
