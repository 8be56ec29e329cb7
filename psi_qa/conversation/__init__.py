"""Follow-up questions."""

from psi_qa.conversation.conversation import Conversation

__all__ = ["Conversation"]
