"""Ontologies and their rules, as terms. Imports are named and never fetched."""
