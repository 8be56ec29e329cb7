"""Cited answers, analogies and discovery over biomedical literature."""
