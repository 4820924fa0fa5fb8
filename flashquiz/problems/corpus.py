"""Inventing small corpora that read as English and repeat their words."""

from dataclasses import dataclass

from flashquiz.problems.rng import Rng
from flashquiz.problems.themes import ADVERBS, THEMES, Theme


@dataclass(frozen=True)
class Cast:
    """The few words of one theme that a corpus is made from."""

    theme: Theme
    agents: list[str]
    adjective: str
    phrases: list[tuple[str, str]]  # a verb and its object

    def sentence(self, rng: Rng, clauses: int = 1, *, adjectives: float = 0.2) -> str:
        """Such as "dogs eat fish and cats chase dogs", with no clause said twice."""
        facts = [(agent, *phrase) for agent in self.agents for phrase in self.phrases if agent != phrase[1]]
        said, previous = [], None
        for agent, verb, noun in rng.sample(facts, clauses):
            subject = f"{self.adjective} {agent} " if rng.chance(adjectives) else f"{agent} "
            said.append(f"{'' if agent == previous else subject}{verb} {noun}")
            previous = agent
        return " and ".join(said)

    def corpus(self, rng: Rng, size: int, clauses: int = 1, *, adjectives: float = 0.2) -> tuple[str, ...]:
        """Different sentences, each of up to so many clauses."""
        lines: dict[str, None] = {}
        for _ in range(4 * size):
            lines[self.sentence(rng, rng.between(1, clauses), adjectives=adjectives)] = None
            if len(lines) == size:
                break
        return tuple(lines)

    def long_clause(self, rng: Rng, tokens: int) -> str:
        """One clause of 4 to 7 tokens, none of them repeated."""
        agent = rng.choice(self.agents)
        verb, noun = rng.choice([phrase for phrase in self.phrases if phrase[1] != agent])
        place = [rng.choice(self.theme.places)] if tokens > 5 or (tokens == 5 and rng.chance(0.4)) else []
        extras = rng.sample(("adjective", "adverb"), tokens - 3 - 2 * len(place))
        adjective = [self.adjective] if "adjective" in extras else []
        adverb = rng.choice(ADVERBS)
        before_verb = [adverb] if "adverb" in extras else []
        return " ".join((*adjective, agent, *before_verb, verb, noun, *place))


def cast(rng: Rng, agents: int = 2, verbs: int = 2, objects: int = 1, mutual: float = 0.6) -> Cast:
    """`mutual` is the chance that one of the verbs is something that the agents do to each other."""
    theme = rng.choice(THEMES)
    chosen = rng.sample(theme.agents, agents)
    actions = rng.sample(theme.actions, verbs)
    if verbs > 1 and rng.chance(mutual):
        actions[0] = (rng.choice(theme.mutual), tuple(chosen))
    phrases = [(verb, noun) for verb, nouns in actions for noun in rng.sample(nouns, objects)]
    return Cast(theme, chosen, rng.choice(theme.adjectives), phrases)
