"""Decks for several tests, and an independent way to answer one of them."""

import math
import re

# Rows and columns are dogs, chase, cats. By hand, the counts are 0 1 0; 1 0 1; 0 1 0.
MATRIX = """
- problem: cooccurrence
  level: 3
  given:
    text: [dogs chase cats]
    window: 1
    context: symmetric
    target: [dogs, chase, cats]
    column: [dogs, chase, cats]
"""
# Its problems are written before its concept, and the harder one first.
COURSE = """
title: Vectors
namespace: vectors
cards:
  - {id: harder, problem: cosine, level: 2}
  - {id: easier, problem: cosine, level: 1}
  - {id: angle, q: 'What does a cosine measure?', a: angle, typed: true}
"""


def cosine_steps(screen):
    """The dot product, both lengths and the cosine, of the last two rows of counts on the screen."""
    u, v = ([int(count) for count in row.split()] for row in re.findall(r"(?m)^  [a-z]+((?: +\d+){3,})$", screen)[-2:])
    dot = sum(a * b for a, b in zip(u, v, strict=True))
    return [f"{value:.4f}" for value in (dot, math.hypot(*u), math.hypot(*v), dot / math.hypot(*u) / math.hypot(*v))]
