"""The front door: open an index, ask it questions, and change it."""

from psi_qa.knowledge_base.knowledge_base import KnowledgeBase

__all__ = ["KnowledgeBase"]
