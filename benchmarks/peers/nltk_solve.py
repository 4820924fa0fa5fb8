"""NLTK finds the bare answer, and prints the seconds that took. Usage: KIND GIVENS.json."""

import json
import sys
import time
from pathlib import Path

import nltk
from nltk.probability import DictionaryConditionalProbDist, DictionaryProbDist
from nltk.tag.hmm import HiddenMarkovModelTagger


def edit_distance(source, target):
    return nltk.edit_distance(source, target), nltk.edit_distance_align(source, target)


def cky(rule, sentence):
    def in_their_form(line):
        head, _, *body, chance = line.split()
        return f"{head} -> {' '.join(each if each.isupper() else repr(each) for each in body)} [{chance}]"

    grammar = nltk.PCFG.fromstring("\n".join(map(in_their_form, rule)))
    return next(nltk.ViterbiParser(grammar, max_time=None).parse(sentence.split()))


def hmm(states, start, transitions, emissions, sentence):
    def table(rows, columns):
        pairs = zip(states, rows, strict=True)
        return DictionaryConditionalProbDist(
            {it: DictionaryProbDist(dict(zip(columns, row, strict=True))) for it, row in pairs}
        )

    words = list(dict.fromkeys(sentence.split()))
    first = DictionaryProbDist(dict(zip(states, start, strict=True)))
    return HiddenMarkovModelTagger(words, states, table(transitions, states), table(emissions, words), first).best_path(
        sentence.split()
    )


givens = json.loads(Path(sys.argv[2]).read_text(encoding="utf-8"))
began = time.perf_counter()
{"edit-distance": edit_distance, "cky": cky, "hmm": hmm}[sys.argv[1]](**givens)
print(time.perf_counter() - began)
