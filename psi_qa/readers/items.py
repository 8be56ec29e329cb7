"""What readers yield, and the fields that every format spells in its own way."""

import re
from typing import TYPE_CHECKING, TypeAlias

from psi_qa.records import Document, Notice, Row, Rule, Skipped, Term

if TYPE_CHECKING:
    import pyarrow as pa

Item: TypeAlias = "Document | Row | pa.Table | Term | Rule | Notice | Skipped"

# Spreadsheets and data frames write "123.0"; some databases add a version, as in "123 [2]".
PMID = (
    r"(?i)^\s*(?:pmid:?|pubmed:?|https?://\S*(?:pubmed|nih\.gov)/)?\s*0*(?P<n>[1-9][0-9]{0,9})"
    r"(?:[.,][0-9]{1,2}|\s*\[[0-9]+\]|/)?\s*$"
)
YEAR = r"(?:^|[^0-9])(?P<n>1[6-9][0-9][0-9]|20[0-9][0-9])(?:$|[^0-9]|[01][0-9][0-3][0-9])"
_PMID = re.compile(PMID)
_YEAR = re.compile(YEAR)
_DOI = re.compile(r"10\.[0-9]{4,9}/\S+")


def parse_pmid(text: str) -> int | None:
    """The PMID that is the whole of `text`.

    >>> parse_pmid("PMID: 123"), parse_pmid("123 [2]"), parse_pmid("PMC123")
    (123, 123, None)
    """
    found = _PMID.match(text)
    return int(found["n"]) if found else None


def parse_year(text: str) -> int | None:
    """The first year in a date of any form.

    >>> parse_year("1998 Dec-1999 Jan"), parse_year("31/12/2020"), parse_year("in press")
    (1998, 2020, None)
    """
    found = _YEAR.search(text)
    return int(found["n"]) if found else None


def parse_doi(text: str) -> str:
    """The DOI in `text`, bare and in lower case.

    >>> parse_doi("https://doi.org/10.1000/AB.1 [doi]")
    '10.1000/ab.1'
    """
    found = _DOI.search(text)
    return found.group().lower().rstrip(".,;") if found else ""


def one_line(text: str) -> str:
    """`text` with single spaces for every run of white space."""
    return " ".join(text.split())


def says_retracted(publication_types: tuple[str, ...]) -> bool:
    """Whether the types are those of a retracted paper, as opposed to the notice of it."""
    return any(kind.lower() == "retracted publication" for kind in publication_types)
