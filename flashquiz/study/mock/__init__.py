"""A timed exam: choosing its questions, keeping its script, sitting it, and marking it."""
