"""Sentences and everyday English, shared by every layer that reads prose."""

import re
from collections.abc import Sequence

import sentencex

_LINE = re.compile(r"\S[^\n]*")


def sentences(text: str) -> list[tuple[int, int]]:
    """The span of each sentence, less the space around it. None crosses a line break.

    >>> sentences("A title\\nS. aureus is common. It spreads.")
    [(0, 7), (8, 28), (29, 40)]
    """
    spans = []
    for line in _LINE.finditer(text):
        for found in sentencex.get_sentence_boundaries("en", _whole(line.group())):
            end = line.start() + found["start_index"] + len(found["text"].rstrip())
            if length := len(found["text"].strip()):
                spans.append((end - length, end))
    return spans


def _whole(line: str) -> str:
    """The line with "?" for any half of a surrogate pair, which sentencex cannot take."""
    return line if line.isascii() else line.encode(errors="replace").decode()


def counted(number: int, noun: str) -> str:
    """A number with its noun.

    >>> counted(1, "paper"), counted(1200, "paper")
    ('1 paper', '1,200 papers')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Sequence[str], last: str = "and") -> str:
    """Names as a phrase. Semicolons part them when a name has a comma of its own.

    >>> listed(["a", "b", "c"])
    'a, b and c'
    """
    if len(names) < 2:
        return "".join(names)
    separator = "; " if any(", " in name for name in names) else ", "
    return f"{separator.join(names[:-1])} {last} {names[-1]}"
