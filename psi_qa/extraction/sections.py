"""A document's sentences, each with its mentions and the section that it stands in."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from psi_qa.records import Mention

_LABEL = re.compile(r"\**([A-Z][A-Za-z ,/&-]{2,45}):\**\s+")
# PubMed puts a translated title in brackets. A short pair is a label, as in "[3H]dopamine".
_TRANSLATED = re.compile(r"\[[^\]]{16}")
_SECTIONS = {
    "background": "background|introduction|context|rationale|importance",
    "conclusions": "conclusion|interpretation|discussion|summary",
    "results": "result|finding|case (?:report|presentation|description)",
    "aims": "aim|objective|purpose|goal",
    "hypothesis": "hypothesis|hypotheses|question",
    "methods": "method|design|setting|participant|patient|subject|intervention|measure|criteria"
    "|material|outcome|data (?:source|collection|extraction)|search",
}
_NAMES = {section: re.compile(rf"\b(?:{names})s?\b") for section, names in _SECTIONS.items()}
_LONGEST_HEADING = 5  # words


class Sentence(NamedTuple):
    """`text[start:end]`. Its words begin at `body`, after any label such as "RESULTS: "."""

    start: int
    body: int
    end: int
    section: str
    mentions: list[Mention]


def read_sentences(
    text: str, spans: Sequence[tuple[int, int]], mentions: Sequence[Mention], title: str
) -> Iterator[Sentence]:
    """Each sentence in order. A section lasts until the next label or heading."""
    section, starts, ends = "", [each.start for each in mentions], [each.end for each in mentions]
    for start, end in spans:
        label = _LABEL.match(text, start, end)
        heading = label[1] if label else _heading(text, start, end)
        named = heading and _section(heading)
        section = named or section
        body = label.end() if label and named else start
        body += bool(_TRANSLATED.match(text, body, end))
        own = list(mentions[bisect_left(starts, body) : bisect_right(ends, end)])
        if end <= len(title):
            yield Sentence(start, body, end, "title", own)
            section = ""
        else:
            yield Sentence(start, body, end, section, own)


def _heading(text: str, start: int, end: int) -> str:
    """The sentence, if it is a short line with no full stop."""
    is_line = text[end - 1] != "." and text[start - 1 : start] == text[end : end + 1] == "\n"
    return text[start:end] if is_line else ""


@lru_cache(maxsize=1 << 10)
def _section(label: str) -> str:
    if label.count(" ") >= _LONGEST_HEADING:
        return ""
    return next((section for section, names in _NAMES.items() if names.search(label.lower())), "")
