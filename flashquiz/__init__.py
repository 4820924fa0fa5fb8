"""Flashcards whose calculations change their numbers. The Python API is `flashquiz.api`."""

__version__ = "2.0.0"
