"""A PDF as one document: paragraphs rejoined, running heads and references left out."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from statistics import median

from psi_qa.errors import InputError
from psi_qa.readers.files import File
from psi_qa.readers.items import one_line, parse_doi, parse_year
from psi_qa.readers.pdf_lines import Line, pdf_pages
from psi_qa.readers.plain import paragraphs
from psi_qa.records import Document

_EDGE = 4  # running heads and feet are among this many lines at either end of a page
_REFERENCES = re.compile(
    r"([0-9]+\.? )?(references|bibliography|literature cited|works cited)", re.I
)
_PUBLISHED = re.compile(
    r"(?:published[^0-9]{0,30}(?:[0-9]{1,2}\b[^0-9]{1,15})?|©[^0-9]{0,40})([0-9]{4})", re.I
)
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_LETTERS_A_PAGE = 10  # a scan may carry a page number or a stamp as text


def read_pdf(file: File) -> Iterator[Document]:
    """The text in the order in which the file draws it."""
    pages, metadata = pdf_pages(file)
    lines = _without_references(_without_running_heads(pages))
    if sum(map(str.isalpha, "".join(line.text for line in lines))) < _LETTERS_A_PAGE * max(
        len(pages), 1
    ):
        raise InputError(
            f"{file.name} has no text: it looks like a scanned PDF. Run it through OCR first."
        )
    front = "\n".join(line.text for line in pages[0])
    title = _title(pages[0], metadata.get("Title", ""))
    yield Document(
        title=title,
        body=paragraphs(part for part in _paragraphs(lines) if part != title),
        doi=parse_doi(" ".join(metadata.values())) or _only_doi(front),
        year=parse_year(" ".join(_PUBLISHED.findall(front))),
    )


def _without_running_heads(pages: list[list[Line]]) -> list[Line]:
    """Running heads come again on many pages, but for their numbers."""
    edges = [{_shape(line) for line in page[:_EDGE] + page[-_EDGE:]} for page in pages]
    counts = Counter(shape for shapes in edges for shape in shapes)
    often = max(3, len(pages) / 3)
    return [
        line
        for page in pages
        for at, line in enumerate(page)
        if _EDGE <= at < len(page) - _EDGE or counts[_shape(line)] < often
    ]


def _shape(line: Line) -> str:
    return re.sub(r"[0-9\s]+", "", line.text)


def _without_references(lines: list[Line]) -> list[Line]:
    """Cited titles are other papers' claims. The list ends at the next heading of its own rank."""
    kept, heading, entries = [], None, 0.0
    for at, line in enumerate(lines):
        if _REFERENCES.fullmatch(line.text) and at + 1 < len(lines):
            heading, entries = line, lines[at + 1].size
        elif heading and line.size >= heading.size > entries:
            heading = None
        if not heading:
            kept.append(line)
    return kept


def _paragraphs(lines: list[Line]) -> Iterator[str]:
    """A paragraph ends where the type changes size, or after a short line that ends a thought."""
    words = set(re.findall(r"[\w-]+", " ".join(line.text for line in lines).lower()))
    for _, group in groupby(lines, lambda line: line.size):
        block = list(group)
        full = 0.8 * median(len(line.text) for line in block)
        held: list[str] = []
        for line, after in zip(block, [*block[1:], None], strict=True):
            held.append(line.text + (_joint(line, after, words) if after else ""))
            if not after or (
                len(line.text) < full and not line.broken and not after.text[0].islower()
            ):
                yield _clean("".join(held))
                held = []


def _joint(line: Line, after: Line, words: set[str]) -> str:
    """A hyphen at the end of a line stays if the word has one elsewhere, or must have one."""
    if not line.broken:
        return "" if re.search(r"\w-$", line.text[-2:]) else " "
    start, end = re.split(r"[^\w-]", line.text)[-1], re.split(r"[^\w-]", after.text)[0]
    is_compound = f"{start}-{end}".lower() in words or not (start[-1:] + end[:1]).islower()
    return "-" if is_compound else ""


def _clean(text: str) -> str:
    return one_line("".join(filter(str.isprintable, one_line(text.translate(_LIGATURES)))))


def _title(page: list[Line], declared: str) -> str:
    """The declared title if the page bears it out; else the largest type that makes a phrase."""
    letters = re.sub(r"[\W\d]", "", declared).lower()
    if (
        len(letters) > 15
        and letters in re.sub(r"[\W\d]", "", "".join(line.text for line in page)).lower()
    ):
        return _clean(declared)
    blocks = [list(block) for _, block in groupby(page, lambda line: line.size)]
    titles = [(block[0].size, next(_paragraphs(block))) for block in blocks]
    phrases = [one for one in titles if len(one[1].split()) > 2 and len(one[1]) < 300]
    return max(phrases, key=lambda one: one[0], default=(0, ""))[1]


def _only_doi(front: str) -> str:
    """A DOI makes two documents one paper, so none is better than that of a cited work."""
    found = set(filter(None, map(parse_doi, front.split())))
    return found.pop() if len(found) == 1 else ""
