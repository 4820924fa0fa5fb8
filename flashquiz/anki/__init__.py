"""The user's own Anki: finding a collection, reading a copy of it, and knowing our cards in it."""
