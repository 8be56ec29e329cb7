"""Profiles: the weighted terms by which a concept or a claim is known in a text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from psi_qa.evidence.words import STOP_WORDS, WORD, stems
from psi_qa.predicates import predicate_named
from psi_qa.records import Concept
from psi_qa.records.replies import Why
from psi_qa.vocabulary.linker import Linker
from psi_qa.vocabulary.lookup import look_up
from psi_qa.vocabulary.vocabulary import Vocabulary

Seeks = Literal["definition", "finding"]
Features = Callable[[Concept], Sequence[Concept]]

_SYNONYMS = 40  # of one concept, shortest first; the rest are systematic names and spellings
_FEATURE_SYNONYMS = 8
_FEATURES = 200
# Words that frame a claim, whatever it is about.
_FRAMING = frozenset(
    stems(
        """effect effects compare comparison comparator versus vs difference differ significant
        significantly outcome intervention respect regarding relative evidence affect impact
        influence characterize reported receiving patients"""
    )
)
_DISORDER_WORDS = frozenset(stems("syndrome disease disorder deficiency dysplasia dystrophy type"))
_OTHER_WORDINGS = {
    "TREATS": "treatment therapy effective efficacy improve",
    "PREVENTS": "prophylaxis protect reduce",
    "CAUSES": "induce due lead",
    "PREDISPOSES": "risk susceptibility",
    "INHIBITS": "inhibitor block suppress",
    "STIMULATES": "activate increase",
    "DIAGNOSES": "diagnosis diagnostic detect",
    "MANIFESTATION_OF": "symptom sign present",
}


class ProfileTerm(NamedTuple):
    """A phrase to look for. `name` is the phrase itself, or the name that it is a synonym of."""

    text: str
    why: Why
    weight: float
    name: str
    stems: tuple[str, ...]


@dataclass(frozen=True)
class Profile:
    """What to look for, and whether the passage should define it or report a finding on it."""

    seeks: Seeks
    terms: tuple[ProfileTerm, ...]

    @cached_property
    def phrases(self) -> dict[frozenset[str], ProfileTerm]:
        """The first term with each set of stems."""
        return {frozenset(term.stems): term for term in reversed(self.terms)}

    @cached_property
    def stems(self) -> frozenset[str]:
        """Every stem of every term."""
        return frozenset(stem for term in self.terms for stem in term.stems)


def concept_profile(
    vocabulary: Vocabulary, concept: Concept, *, features: Sequence[Concept] = ()
) -> Profile:
    """The concept and all that defines it at weight 1, parents at 1/2, grandparents at 1/4.

    `features`, such as a disease's phenotypes, count as if a rule named them.
    """
    return _profile("definition", _concept_terms(vocabulary, concept, features))


def claim_profile(
    vocabulary: Vocabulary, subject: Concept, predicate: str, object: Concept
) -> Profile:
    """Both concepts, and the words of the predicate."""
    wording = f"{predicate_named(predicate).wording} {_OTHER_WORDINGS.get(predicate, '')}"
    terms = [*_names(vocabulary, subject), *_names(vocabulary, object)]
    return _profile("finding", terms + _words(wording, "predicate", 0.5))


def text_profile(
    vocabulary: Vocabulary, query: str, *, features: Features = lambda concept: ()
) -> Profile:
    """The profile of a concept's name or id, or else of a claim in free text."""
    concepts = look_up(vocabulary, query).concepts
    if concepts:
        typed = [] if vocabulary.by_id(query) else [_term(query, "synonym", 1, concepts[0].name)]
        terms = [term for c in concepts for term in _concept_terms(vocabulary, c, features(c))]
        return _profile("definition", terms + typed)
    mentions = Linker(vocabulary).link(query)
    if _is_a_name(query):
        terms = [_term(query, "name", 1)]
        for mention in mentions:
            if not vocabulary.generic[mention.concept.number]:
                inner = _concept_terms(vocabulary, mention.concept, features(mention.concept))
                terms += [
                    t._replace(why="rule") if t.why in ("name", "synonym") else t for t in inner
                ]
        return _profile("definition", terms)
    terms = [term for term in _words(query, "name", 1) if not _FRAMING.issuperset(term.stems)]
    for mention in mentions:
        typed_name = query[mention.start : mention.end]
        names = _names(vocabulary, mention.concept)
        terms += [term._replace(why="synonym", name=typed_name) for term in names]
    return _profile("finding", terms or _words(query, "name", 1))


def _is_a_name(query: str) -> bool:
    words = stems(query)
    if _FRAMING.intersection(words) or len(words) > 7:
        return False
    return len(words) <= 2 or bool(_DISORDER_WORDS.intersection(words[-2:]))


def _concept_terms(
    vocabulary: Vocabulary, concept: Concept, features: Sequence[Concept]
) -> Iterator[ProfileTerm]:
    yield from _names(vocabulary, concept)
    in_rules = vocabulary.defined_by(concept.number)
    defining = list(dict.fromkeys([*in_rules, *(feature.number for feature in features)]))
    for number in defining[:_FEATURES]:
        name = vocabulary.concept(number).name
        for text in (name, *_synonyms(vocabulary, number, _FEATURE_SYNONYMS)):
            yield _term(text, "rule", 1, name)
    level = [concept.number, *defining[:_FEATURES]]
    seen = set(level)
    for weight in (1 / 2, 1 / 4):
        level = sorted({parent for n in level for parent in vocabulary.parents(n)} - seen)
        seen.update(level)
        yield from (_term(vocabulary.concept(n).name, "parent", weight) for n in level)
    if definition := vocabulary.definition(concept.number):
        yield from _words(definition[0], "definition", 1)


def _names(vocabulary: Vocabulary, concept: Concept) -> Iterator[ProfileTerm]:
    yield _term(concept.name, "name", 1)
    if concept.number >= 0:
        for synonym in _synonyms(vocabulary, concept.number, _SYNONYMS):
            yield _term(synonym, "synonym", 1, concept.name)


def _synonyms(vocabulary: Vocabulary, number: int, limit: int) -> list[str]:
    return sorted(vocabulary.synonyms(number), key=len)[:limit]


def _words(text: str, why: Why, weight: float) -> list[ProfileTerm]:
    return [_term(word, why, weight) for word in WORD.findall(text) if word not in STOP_WORDS]


def _term(text: str, why: Why, weight: float, name: str = "") -> ProfileTerm:
    return ProfileTerm(text, why, weight, name or text, stems(text))


def _profile(seeks: Seeks, terms: Iterable[ProfileTerm]) -> Profile:
    return Profile(seeks, tuple(term for term in terms if term.stems))
