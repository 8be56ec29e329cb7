"""Cited answers, analogies and discovery over biomedical literature."""

from typing import TYPE_CHECKING, Any

from psi_qa.errors import InputError, LimitError, NetworkError, PsiQaError, StoreError

if TYPE_CHECKING:
    from psi_qa.conversation import Conversation
    from psi_qa.knowledge_base import KnowledgeBase

__all__ = [
    "Conversation", "InputError", "KnowledgeBase", "LimitError", "NetworkError", "PsiQaError",
    "StoreError",
]  # fmt: skip
_LATE = {"KnowledgeBase": "knowledge_base", "Conversation": "conversation"}


def __getattr__(name: str) -> Any:
    """Import late, so that the command line can set up numpy's threads first."""
    if name not in _LATE:
        raise AttributeError(f"module 'psi_qa' has no attribute {name!r}")
    return getattr(__import__(f"psi_qa.{_LATE[name]}", fromlist=[name]), name)
