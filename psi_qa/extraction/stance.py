"""Whether a sentence affirms, denies or hedges a claim, or only mentions it."""

import re

from psi_qa.extraction.grammar import Grammar
from psi_qa.extraction.patterns import Match
from psi_qa.records import Stance


class StanceReader:
    """Reads the cues of patterns.toml around a match."""

    def __init__(self, grammar: Grammar) -> None:
        cues = grammar.tables["cues"]
        self._cues = {name: re.compile(grammar.regex(cue)) for name, cue in cues.items()}

    def stance(self, match: Match, section: str) -> Stance:
        """The stance of a match in a sentence of the given section."""
        symbols, force = match.skeleton.symbols, match.pattern.force
        if force == "assumes":
            return self._polarity(symbols[max(match.start - 1, 0) : match.end])
        statement = self._cues["finding"].split(symbols[: match.trigger])[-1]
        if section == "aims" or self._has("open", symbols) or self._has("unasserted", statement):
            return "mentions"
        if force == "practice" and (
            section == "methods" or self._has("failure", symbols) or self._has("design", symbols)
        ):
            return "mentions"
        clause = self._cues["clause"].split(symbols[: match.trigger])[-1]
        stance = self._polarity(clause + symbols[match.trigger : match.end])
        return "hedges" if stance == "affirms" and force == "suggests" else stance

    def _polarity(self, symbols: str) -> Stance:
        if self._has("denial", symbols):
            return "denies"
        return "hedges" if self._has("hedge", symbols) else "affirms"

    def _has(self, cue: str, symbols: str) -> bool:
        return self._cues[cue].search(symbols) is not None
