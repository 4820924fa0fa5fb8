"""Word classes that fit together. Any agent of a theme can do any of its actions, in any of its places."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Theme:
    agents: tuple[str, ...]
    adjectives: tuple[str, ...]  # describe the agents
    mutual: tuple[str, ...]  # verbs that one agent does to another
    actions: tuple[tuple[str, tuple[str, ...]], ...]  # a verb and its objects
    places: tuple[str, ...]


def _theme(agents: str, adjectives: str, mutual: str, places: str, **actions: str) -> Theme:
    objects = tuple((verb, tuple(nouns.split())) for verb, nouns in actions.items())
    who, what_like, to_each_other = (tuple(words.split()) for words in (agents, adjectives, mutual))
    return Theme(who, what_like, to_each_other, objects, tuple(places.split(", ")))


THEMES = (
    _theme(
        "dogs cats foxes puppies kittens",
        "hungry young small playful",
        "chase watch follow",
        "in gardens, at night, on farms",
        eat="fish meat eggs",
        drink="milk water",
        hunt="mice birds rats",
        like="fish milk toys",
        steal="meat socks eggs",
    ),
    _theme(
        "students teachers tutors pupils scholars",
        "busy keen tired clever",
        "help meet question",
        "in class, at home, after lunch",
        read="books essays poems",
        write="essays notes poems",
        solve="problems puzzles",
        study="maths history books",
        discuss="books problems ideas",
    ),
    _theme(
        "chefs cooks bakers parents guests",
        "good proud busy young",
        "help thank feed",
        "in kitchens, at noon, on holidays",
        bake="bread cakes pies",
        cook="rice soup pasta",
        taste="soup cakes sauces",
        chop="onions herbs carrots",
        serve="soup bread tea",
    ),
    _theme(
        "farmers growers gardeners villagers workers",
        "local old patient careful",
        "help visit pay",
        "in spring, on hills, near rivers",
        grow="wheat beans apples",
        sell="apples eggs wheat",
        feed="hens goats cows",
        plant="beans trees seeds",
        pick="apples berries beans",
    ),
    _theme(
        "singers bands choirs pianists composers",
        "famous young shy gifted",
        "admire join inspire",
        "in studios, on tour, at night",
        write="songs tunes hymns",
        record="songs albums demos",
        give="concerts lessons",
        learn="songs scales tunes",
        perform="songs hymns ballads",
    ),
    _theme(
        "seals dolphins sharks whales otters",
        "hungry fast wild young",
        "follow avoid watch",
        "at dawn, near beaches, in winter",
        eat="fish squid crabs",
        hunt="fish squid eels",
        chase="fish boats shoals",
        explore="reefs bays wrecks",
        fear="nets boats storms",
    ),
    _theme(
        "players runners teams athletes champions",
        "strong fit tired eager",
        "beat cheer challenge",
        "in summer, on weekends, at school",
        win="games medals prizes",
        lose="games finals",
        need="rest water shoes",
        wear="shoes caps medals",
        drink="water juice",
    ),
    _theme(
        "tourists hikers families pilgrims campers",
        "lost weary happy curious",
        "meet guide greet",
        "in summer, on holiday, at dawn",
        visit="castles markets temples",
        buy="maps tickets gifts",
        climb="hills towers cliffs",
        carry="maps bags tents",
        take="photos trains buses",
    ),
    _theme(
        "doctors chemists engineers analysts scientists",
        "careful junior senior busy",
        "advise cite consult",
        "in labs, at work, on weekdays",
        run="tests trials models",
        check="results data samples",
        publish="papers results data",
        collect="data samples",
        read="papers reports charts",
    ),
    _theme(
        "crows robins sparrows magpies finches",
        "noisy bold tiny wild",
        "chase watch scare",
        "in parks, at dawn, in spring",
        eat="seeds worms berries",
        gather="twigs seeds moss",
        guard="nests eggs chicks",
        find="worms crumbs seeds",
        fear="hawks cats owls",
    ),
)
ADVERBS = ("often", "rarely", "always", "usually", "seldom")
