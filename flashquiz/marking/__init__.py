"""Marking printed papers: one at the keyboard, or a class from its replies."""
