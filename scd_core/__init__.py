"""Urai: find the inline commentary in a text, and the structure of its words and sections."""

__version__ = "0.1.0"
