"""Inventing small corpora that read as English and repeat their words."""

from dataclasses import dataclass

from flashquiz.problems.rng import Rng
from flashquiz.problems.themes import THEMES, Theme


@dataclass(frozen=True)
class Cast:
    """The few words of one theme that a corpus is made from."""

    theme: Theme
    agents: list[str]
    adjective: str
    phrases: list[tuple[str, str]]  # a verb and its object

    def sentence(self, rng: Rng, clauses: int = 1, *, adjectives: float = 0.2) -> str:
        """Such as "dogs eat fish while cats chase dogs". No predicate comes twice, so a small cast may say less."""
        joiners = rng.shuffled(("while", "but"))
        said: list[str] = []
        for agent, phrases in self._deeds(rng, clauses).items():
            subject = f"{self.adjective} {agent}" if rng.chance(adjectives) else agent
            predicates = [" ".join(phrase) for phrase in phrases]
            if len(phrases) == 2 and not any(" and " in earlier for earlier in said) and rng.chance(0.6):
                (verb, _), (next_verb, next_noun) = phrases
                clause = f"{subject} {predicates[0]} and {next_noun if verb == next_verb else predicates[1]}"
            elif len(phrases) == 2:
                clause = f"{subject} that {predicates[0]} {predicates[1]}"
            else:
                clause = f"{subject} {predicates[0]}"
            if said:
                is_reason = said[-1].endswith(f" {agent}") and "because" not in said and rng.chance(0.5)
                said.append("because" if is_reason else joiners.pop())
            said.append(clause)
        return " ".join(said)

    def _deeds(self, rng: Rng, count: int) -> dict[str, list[tuple[str, str]]]:
        """Different phrases, shared among at most three agents. None does more than two, or anything to itself."""
        agents = rng.sample(self.agents, 3)
        deeds: dict[str, list[tuple[str, str]]] = {}
        for verb, noun in rng.sample([phrase for phrase in self.phrases if agents != [phrase[1]]], count):
            if free := [agent for agent in agents if agent != noun and len(deeds.get(agent, ())) < 2]:
                deeds.setdefault(rng.choice(free), []).append((verb, noun))
        return deeds

    def corpus(self, rng: Rng, size: int, clauses: int = 1, *, adjectives: float = 0.2) -> tuple[str, ...]:
        """Different sentences, each of up to so many clauses."""
        lines: dict[str, None] = {}
        for _ in range(4 * size):
            lines[self.sentence(rng, rng.between(1, clauses), adjectives=adjectives)] = None
            if len(lines) == size:
                break
        return tuple(lines)


def cast(rng: Rng, agents: int = 2, verbs: int = 2, objects: int = 1, mutual: float = 0.6) -> Cast:
    """`mutual` is the chance that one of the verbs is something that the agents do to each other."""
    theme = rng.choice(THEMES)
    chosen = rng.sample(theme.agents, agents)
    actions = rng.sample(theme.actions, verbs)
    if verbs > 1 and rng.chance(mutual):
        actions[0] = (rng.choice(theme.mutual), tuple(chosen))
    phrases = [(verb, noun) for verb, nouns in actions for noun in rng.sample(nouns, objects)]
    return Cast(theme, chosen, rng.choice(theme.adjectives), phrases)
