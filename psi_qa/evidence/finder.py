"""The best passages of a text for a profile."""

from psi_qa.evidence.context import widen
from psi_qa.evidence.profile import Profile
from psi_qa.evidence.published import cluster_passages
from psi_qa.records import Passage

__all__ = ["find_passages", "widen"]


def find_passages(
    profile: Profile, text: str, *, top: int = 5, method: str = "default"
) -> list[Passage]:
    """Best first."""
    return cluster_passages(profile, text, top, term_only=method == "term-only")
