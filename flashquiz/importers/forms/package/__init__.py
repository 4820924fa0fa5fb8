"""Anki's .apkg and .colpkg files, old and new."""
