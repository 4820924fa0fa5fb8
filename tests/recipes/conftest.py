import pytest

from flashquiz.deck.ask import ask
from flashquiz.deck.load import load


@pytest.fixture
def asked(write):
    """A question from a deck of one card."""
    return lambda text, seed=0: ask(load([write(text)])[0], seed=seed)
