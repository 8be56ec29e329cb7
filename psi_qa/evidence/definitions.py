"""The signs that a sentence is part of a concept's definition."""

import re
from collections.abc import Sequence

import numpy as np

from psi_qa.evidence.article import Article, Flags, Floats
from psi_qa.evidence.marks import loose_matches, matches
from psi_qa.evidence.profile import NAMING, Profile, ProfileTerm
from psi_qa.evidence.signs import Clues, Signs, cue_signs, form_signs, phrases_held, rarity, share
from psi_qa.evidence.words import cue_words
from psi_qa.text import sentences

_DEFINING = re.compile(
    r" (?:(?:is|are) (?:an? |the (?:name|term)|one of )|refers? to |(?:is|are|was|were) "
    r"(?:defined|classified|divided|categori[sz]ed|diagnosed (?:if|when|by))\b|describes an? "
    r"|characteri[sz]ed by |(?:also )?(?:known as|called|termed) |defined (?:as|by) )"
)
# What follows a name that is being defined: perhaps an aside, then the defining words.
AFTER_NAME = re.compile(r"(?: ?\([^)]{0,80}\))?(?:,[^,.]{0,80},|,)?" + _DEFINING.pattern)
_LEAD_IN = re.compile(r"(?:[A-Z ]+: )?(?:[^,]{0,40}, )?(?:An? |The )?(?:term )?[\"“]?")
_CUES = cue_words(
    criteria="characterized characterised defined definition criteria features signs symptoms",
    frequency="percent estimated prevalence incidence worldwide reported",
)
_NEARBY = 2  # sentences on each side


def definition_clues(profile: Profile, article: Article) -> Clues:
    """A definition's parts are the concept's name and each term of its rules."""
    names, rules = profile.of(*NAMING), profile.of("rule")
    named = phrases_held(article, names).any(axis=1, keepdims=True)
    whole = _by_name(rules, phrases_held(article, rules))
    by_word = {
        "name words": _words(article, names),
        "rule words": _words(article, rules),
        "parent words": _words(article, profile.of("parent")),
        "definition words": _words(article, profile.of("definition")),
    }
    signs = _wording(profile, article, named[:, 0]) | cue_signs(article, _CUES)
    for label, (held, weights) in {"rule terms": (whole, rarity(whole)), **by_word}.items():
        signs |= _spread(label, article, held, weights)
    in_part = _in_part(article, [term for term in rules if term.text == term.name])
    nearby = in_part.sum(axis=1), _nearby(article, in_part).sum(axis=1)
    # The constant keeps a rule of one or two terms from being met by chance.
    signs["the whole rule nearby"] = (nearby[0] > 0) * nearby[1] / (in_part.shape[1] + 2)
    matched = np.hstack([held for held, _ in by_word.values()]).any(axis=1)
    return Clues(signs | form_signs(article), matched, np.hstack([named, whole, in_part]))


def _wording(profile: Profile, article: Article, named: Flags) -> Signs:
    defining = article.count(_DEFINING) > 0
    defined = np.zeros(len(article))
    for place in np.flatnonzero(named & defining):
        defined[place] = _defines(profile, article.text[slice(*article.spans[place])])
    return {"name": 1.0 * named, "defining words": 1.0 * defining, "name, defined": defined}


def reads_as_definition(profile: Profile, passage: str) -> bool:
    """Whether the passage defines the concept by name, or has several terms of its rules."""
    rules = {m.term.name for m in loose_matches(profile, passage, {}) if m.term.why == "rule"}
    return len(rules) > 2 or any(_defines(profile, passage[a:b]) for a, b in sentences(passage))


def _defines(profile: Profile, sentence: str) -> bool:
    """Whether the sentence opens with the concept's name and goes on to say what it is."""
    return any(
        _LEAD_IN.fullmatch(sentence, 0, match.start) and AFTER_NAME.match(sentence, match.end)
        for match in matches(profile, sentence)
        if match.term.why in NAMING
    )


def _by_name(terms: Sequence[ProfileTerm], held: Flags) -> Flags:
    """The columns of synonyms joined with that of their name, which precedes them."""
    firsts = [place for place, term in enumerate(terms) if term.text == term.name]
    return np.logical_or.reduceat(held, firsts, axis=1) if firsts else held


def _in_part(article: Article, terms: Sequence[ProfileTerm]) -> Flags:
    """Whether a sentence has most of a term's words. Labels such as "has memory score" seldom
    stand whole in prose.
    """
    held = np.zeros((len(terms), len(article)), bool)
    words = {word: n for n, word in enumerate({w: 0 for term in terms for w in term.stems})}
    by_word = article.holds([[word] for word in words]).T
    for place, term in enumerate(terms):
        held[place] = by_word[[words[word] for word in term.stems]].sum(axis=0) >= term.enough
    return held.T


def _words(article: Article, terms: Sequence[ProfileTerm]) -> tuple[Flags, Floats]:
    """Which sentences hold each word of the terms, and its weight: rare words count most."""
    weights = {
        word: term.weight
        for term in sorted(terms, key=lambda term: term.weight)
        for word in term.stems
        if word in article.numbers
    }
    held = article.holds([[word] for word in weights])
    return held, rarity(held) ** 2 * np.array(list(weights.values()))


def _nearby(article: Article, held: Flags) -> Flags:
    steps = range(-_NEARBY, _NEARBY + 1)
    nearby: Flags = np.logical_or.reduce([article.shifted(held, step) for step in steps])
    return nearby


def _spread(label: str, article: Article, held: Flags, weights: Floats) -> Signs:
    return {
        label: share(held, weights),
        f"{label} nearby": share(_nearby(article, held), weights),
        f"{label} in the paragraph": share(article.in_paragraph(held), weights),
    }
