"""Checking answers in a browser, for Anki's cards and the practice page. Python makes the rules, as data."""
