"""The types of answer, a module each: its value, and how it is read, judged, shown and put in JSON."""

from flashquiz.question.answers.array import Array
from flashquiz.question.answers.base import Answer
from flashquiz.question.answers.choice import Choice, Statements, letter, lettered
from flashquiz.question.answers.cloze import Gap
from flashquiz.question.answers.grid import Cells, Grid, as_cells, shape
from flashquiz.question.answers.items import Examples, Items
from flashquiz.question.answers.number import Number
from flashquiz.question.answers.ordered import Ordered
from flashquiz.question.answers.prose import Prose
from flashquiz.question.answers.symbolic import Symbolic
from flashquiz.question.answers.tree import Tree
from flashquiz.question.answers.word import Word

__all__ = [
    "Answer", "Array", "Cells", "Choice", "Examples", "Gap", "Grid", "Items", "Number", "Ordered", "Prose",
    "Statements", "Symbolic", "Tree", "Word", "as_cells", "letter", "lettered", "shape",
]  # fmt: skip
