"""Candidate claims, and what follows from two of them in one sentence."""

from collections.abc import Iterator
from typing import NamedTuple

from psi_qa.extraction.guesses import Guess
from psi_qa.extraction.patterns import Match
from psi_qa.records import Mention, Stance

_NAMING = ("ISA copula", "ISA apposition")
_EXAMPLES = ("ISA such_as", "ISA general_such_as", "ISA bracket")
_AILING = ("PROCESS_OF with", "PROCESS_OF modifier")


class Argument(NamedTuple):
    """A mention, the symbols on each side of it, and the length of the list that it stands in."""

    mention: Mention
    before: str
    after: str
    listed: int


class Candidate(NamedTuple):
    """A claim that a pattern finds in `text[start:end]`."""

    match: Match
    subject: Argument
    object: Argument
    stance: Stance
    section: str
    start: int
    end: int

    @property
    def is_guessed(self) -> bool:
        """Whether the vocabulary lacks one of its arguments."""
        return Guess in (type(self.subject.mention.concept), type(self.object.mention.concept))


def with_inferences(candidates: list[Candidate]) -> list[Candidate]:
    """One sentence's candidates, each moved or copied to what its argument stands for.

    "X is an antihistamine for hay fever" is about X and not all antihistamines. What is said of
    "drugs such as X" is said of X too, and what treats "patients with gout" treats gout.
    """
    for link in candidates:
        name = link.match.pattern.name
        if name in _NAMING:
            candidates = [each for one in candidates for each in _moved(one, link, one)]
        elif name in _EXAMPLES:
            candidates = candidates + [each for one in candidates for each in _moved(one, link)]
        elif name in _AILING:
            treating = (c for c in candidates if c.match.pattern.predicate.name == "TREATS")
            candidates = candidates + [each for one in treating for each in _moved(one, link)]
    return candidates


def _moved(claim: Candidate, link: Candidate, *otherwise: Candidate) -> Iterator[Candidate]:
    """The claim with the link's subject in place of the link's object, if it has that."""
    pattern, whole = claim.match.pattern, link.object.mention
    subject, object_ = claim.subject, claim.object
    if pattern.predicate.name == "ISA" or not (
        subject.mention is whole or object_.mention is whole
    ):
        yield from otherwise
        return
    subject, object_ = (link.subject if end.mention is whole else end for end in (subject, object_))
    if pattern.permits(subject.mention.concept, object_.mention.concept):
        is_unsure = claim.stance == "affirms" and isinstance(whole.concept, Guess)
        stance = "hedges" if is_unsure else claim.stance
        yield claim._replace(subject=subject, object=object_, stance=stance)
