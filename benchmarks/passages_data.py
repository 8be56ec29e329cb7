"""The passage tasks, from Evidence Inference and MedQuAD, and what counts as a hit."""

import csv
import io
import random
import re
import tarfile
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

Span = tuple[int, int]

WORDINGS = (
    "{outcome} {intervention} {comparator}",
    "{intervention} versus {comparator}: {outcome}",
    "effect of {intervention} compared with {comparator} on {outcome}",
    "With respect to {outcome}, what is the difference between {intervention} and {comparator}?",
)


@dataclass(frozen=True)
class Case:
    """A query, a text, and the spans that answer it. `group` is the article or the page."""

    query: str
    text: str
    spans: tuple[Span, ...]
    group: str


@dataclass(frozen=True)
class Page:
    """A health page: its disease's names, the first of them the title, and its sections."""

    id: str
    names: tuple[str, ...]
    information: str
    others: tuple[str, ...]


def held_out(group: str) -> bool:
    """Whether an article or page is in the quarter that nothing is fitted or tuned on."""
    return zlib.crc32(group.encode()) % 4 == 0


def is_hit(passage: Span, spans: tuple[Span, ...]) -> bool:
    """Whether the passage, cut to 1,000 characters, overlaps half of the shorter of the two."""
    start, end = passage[0], min(passage[1], passage[0] + 1000)
    return any(2 * (min(end, b) - max(start, a)) >= min(end - start, b - a) > 0 for a, b in spans)


def claims(data: Path, wording: str) -> list[Case]:
    """Evidence Inference's prompts, each with the spans that its doctors marked."""
    folder = data / "gold/evidence_inference"
    texts = dict(_members(folder / "txt.tar.gz", ".txt"))
    spans = defaultdict(set)
    for row in _rows(folder / "annotations.csv"):
        spans[row["PromptID"]].add((int(row["Evidence Start"]), int(row["Evidence End"])))
    cases = []
    for row in _rows(folder / "prompts.csv"):
        query = wording.format(**{name.lower(): value.strip() for name, value in row.items()})
        text = texts[f"txt/PMC{row['PMCID']}.txt"]
        cases.append(Case(query, text, tuple(sorted(spans[row["PromptID"]])), row["PMCID"]))
    return cases


def pages(data: Path, source: str = "GHR") -> list[Page]:
    """MedQuAD's pages from one source that have an information section and others."""
    found = []
    for name, text in sorted(_members(data / "literature/medquad.tar.gz", f"_{source}_")):
        root = ElementTree.fromstring(text)
        sections = [
            (pair.find("Question").get("qtype") == "information", pair.findtext("Answer") or "")
            for pair in root.iter("QAPair")
        ]
        information = [answer for wanted, answer in sections if wanted and answer]
        others = tuple(answer for wanted, answer in sections if answer and not wanted)
        names = (root.findtext("Focus"), *(synonym.text for synonym in root.iter("Synonym")))
        if information and others and all(names):
            found.append(Page(Path(name).name, names, information[0], others))
    return found


def shuffled(among: list[Page], mask: str, *, seed: int = 0, joint: str = "\n\n") -> list[Case]:
    """Each page's sections among those of four others.

    `mask` says whose names become "this condition": "none", "own", "all", or "answer" for the
    wanted section alone. "words" is "all", and then each word of the asked name on its own.
    """
    chance = random.Random(seed)
    cases = []
    for page in among:
        five = [page, *chance.sample([other for other in among if other is not page], 4)]
        sections = [(one, text) for one in five for text in (one.information, *one.others)]
        count = {"none": 0, "answer": 1, "own": 1 + len(page.others)}.get(mask, len(sections))
        texts = [_masked(text, one.names * (n < count)) for n, (one, text) in enumerate(sections)]
        if mask == "words":
            texts = [_masked(text, re.findall(r"\w{3,}", page.names[0])) for text in texts]
        order = chance.sample(range(len(texts)), len(texts))
        start = sum(len(texts[n]) + len(joint) for n in order[: order.index(0)])
        text = joint.join(texts[n] for n in order)
        cases.append(Case(page.names[0], text, ((start, start + len(texts[0])),), page.id))
    return cases


def _masked(text: str, names: Sequence[str]) -> str:
    pattern = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return re.sub(rf"(?i)(?<!\w)(?:{pattern})(?!\w)", "this condition", text) if names else text


def _members(path: Path, part: str) -> Iterator[tuple[str, str]]:
    with tarfile.open(path) as archive:
        for member in archive:
            if member.isfile() and part in member.name:
                text = io.TextIOWrapper(archive.extractfile(member), "utf-8").read()
                yield member.name.removeprefix("./"), text


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
