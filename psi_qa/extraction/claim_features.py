"""What the scorer sees of a claim that a pattern has proposed."""

from psi_qa.extraction.candidates import Argument, Candidate
from psi_qa.extraction.grammar import grammar
from psi_qa.extraction.lineage import Lineage

_LONG = 6  # symbols between the arguments, or members of a list


def claim_features(text: str, candidate: Candidate, lineage: Lineage) -> set[str]:
    """Features of the wording, of each argument, and of the two together."""
    predicate = candidate.match.pattern.predicate.name
    first, second = candidate.subject.mention.concept, candidate.object.mention.concept
    found = {
        *_wording(candidate),
        *_argument(text, candidate.subject, "subject", predicate, lineage),
        *_argument(text, candidate.object, "object", predicate, lineage),
        f"{predicate} {first.type} {second.type}",
        f"{candidate.match.pattern.name} {first.type} {second.type}",
    }
    if first.type == second.type:
        found.add(f"{predicate} object above {second.id in lineage.ancestors(first)}")
        found.add(f"{predicate} subject above {first.id in lineage.ancestors(second)}")
    return found


def _wording(candidate: Candidate) -> list[str]:
    """A symbol is written as the first of its words."""
    match, names = candidate.match, grammar().names
    pattern, symbols = match.pattern, match.skeleton.symbols
    low, high = sorted((match.subject, match.object))
    before, after = names[symbols[low - 1]], names[symbols[high + 1]]
    gap = min(high - low, 2 * _LONG) // 2
    return [
        pattern.name,
        pattern.predicate.name,
        f"{pattern.force} {candidate.stance}",
        f"{pattern.force} in {candidate.section}",
        f"{pattern.name} by {names[symbols[match.trigger]]}",
        f"{pattern.name} gap {gap}",
        f"{pattern.name} from {before}",
        f"{pattern.name} to {after}",
        f"gap {gap}",
        f"{'subject' if low == match.subject else 'object'} {pattern.force} from {before}",
        f"to {after}",
        *(f"between {names[symbols[at]]}" for at in range(low + 1, high) if at != match.trigger),
    ]


def _argument(
    text: str, argument: Argument, role: str, predicate: str, lineage: Lineage
) -> list[str]:
    mention, names = argument.mention, grammar().names
    concept, written = mention.concept, text[mention.start : mention.end]
    shape = (
        "symbol"
        if len(written) < 5 and not written.islower()
        else "words"
        if " " in written
        else "word"
    )
    rank = (
        "generic"
        if lineage.is_generic(concept)
        else "class"
        if lineage.is_class(concept)
        else "one"
    )
    return [
        f"{role} before {names.get(argument.after)}",
        f"{predicate} {role} after {names.get(argument.before, 'Concept')}",
        f"{predicate} {role} {concept.type} {rank}",
        f"{concept.type} as {shape}",
        f"{role} in list of {min(argument.listed, _LONG // 2)}",
        f"concept {concept.id}",
    ]
