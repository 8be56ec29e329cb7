"""Concepts, their hierarchy, and the linker that finds them in text."""
