"""Times every command, and each job beside its best alternative. Prints the tables of docs/performance.md.

Usage: python benchmarks/run.py [--seed N] [peers] [course] [scaling] [studying]
Needs Linux, pandoc and pdflatex. The peers are installed in an environment of their own, in build/.
"""

import argparse
import compileall
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import inputs
from measure import Cost, side_by_side, until, whole

HERE = Path(__file__).resolve().parent
PEERS = HERE.parent / "build" / "peers" / "bin"
FLASHQUIZ = Path(sys.executable).with_name("flashquiz")
SIZES = (1_000, 10_000, 100_000)
DECK_COMMANDS = (
    "check", "list", "list --json", "build", "anki", "worksheet", "worksheet --format pdf", "cutouts", "quiz",
    "practice", "stats", "exam 2099-01-01",
)  # fmt: skip


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*names: str) -> None:
    print()
    row(*names)
    row(*["---"] * len(names))


def warm(command: str, *more: object) -> Cost:
    shutil.rmtree("build", ignore_errors=True)
    return whole(FLASHQUIZ, *command.split(), *more)


def cold(command: str, *more: object) -> Cost:
    """With no cache, export ledger or history."""
    shutil.rmtree("home", ignore_errors=True)
    return warm(command, *more)


def compare(
    job: str, peer: str, target: float, rounds: int, ours: Callable[[], Cost], theirs: Callable[[], Cost]
) -> None:
    mine, other = side_by_side(rounds, ours, theirs)
    ratio = other.seconds / mine.seconds
    row(job, mine, peer, other, f"{ratio:.2f}", f"{target:.3g}", "met" if ratio >= target else "**missed**")


def install_peers() -> None:
    if not PEERS.exists():
        subprocess.run([sys.executable, "-m", "venv", PEERS.parent], check=True)
    subprocess.run([PEERS / "pip", "install", "--quiet", "-r", HERE / "peers" / "requirements.txt"], check=True)


def self_timed(*command: object) -> Cost:
    """For a script that prints the seconds its work took, leaving out its start-up."""
    return Cost(float(subprocess.check_output(list(map(str, command)))), 0)


def peers(seed: int) -> None:
    install_peers()
    python, scripts = PEERS / "python", HERE / "peers"
    header("job", "flashquiz", "beside", "its cost", "times as fast", "target", "")
    for count, target in ((1_000, 3), (10_000, 20)):
        deck = inputs.write_deck(Path(f"markdown-{count}.yaml"), count, seed, varied=False)
        notes = inputs.write_notes(Path(f"notes-{count}", "bench.md"), count, seed)
        theirs = partial(whole, PEERS / "mdankideck", notes.parent, ".")
        job, ours = f"`anki`, {count:,} cards, cold", partial(cold, "anki", deck)
        compare(job, "markdown-anki-decks", target, 3, ours, theirs)
    plain = partial(whole, python, scripts / "plain_anki.py", deck, "plain.apkg")
    compare(job, "a plain script", 2, 7, ours, plain)

    def first_export() -> Cost:
        return cold("anki", inputs.write_deck(Path("no-ids.yaml"), count, seed, varied=False, ids=False))

    compare(f"{job}, writing every id first", "a plain script", 2, 5, first_export, plain)

    ours = partial(self_timed, sys.executable, HERE / "generate_tfidf.py", 3000, "corpora.json")
    theirs = partial(self_timed, python, scripts / "sklearn_tfidf.py", "corpora.json")
    compare("3,000 tf-idf problems", "scikit-learn", 2, 5, ours, theirs)

    varied = inputs.write_deck(Path("varied.yaml"), 10_000, seed, varied=True)
    for name, decks in (("the course", []), ("10,000 cards", [varied])):
        cold("anki --out first.apkg", *decks)
        fetch = (python, scripts / "anki_first_card.py", f"{len(decks)}.anki2")
        whole(*fetch, "first.apkg")
        ours = partial(until, b"?", FLASHQUIZ, "quiz", *decks)
        compare(f"first card, {name}", "Anki's library", 2, 21, ours, partial(until, b"FETCHED", *fetch))

    class_set = f"worksheet --count 10 --versions 30 --seed {seed}"
    warm(f"{class_set} --out sheets")
    sheets = list(Path("sheets").glob("*-v*.md"))
    assert len(sheets) == 60

    def pandoc() -> Cost:
        costs = [whole("pandoc", sheet, "-o", sheet.with_suffix(".pdf")) for sheet in sheets]
        return Cost(sum(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))

    compare("30 sheets and keys as PDFs", "pandoc, pdflatex", 20, 1, partial(cold, f"{class_set} --format pdf"), pandoc)
    empty = partial(whole, sys.executable, scripts / "empty_typer.py", "--help")
    compare("`--help`", "an empty typer program", 1 / 1.3, 31, partial(warm, "--help"), empty)


def course(seed: int) -> None:
    header("command, on the course", "cold", "warm")
    for command in DECK_COMMANDS:
        row(f"`{command}`", *side_by_side(5, partial(cold, command), partial(again, command)))
    header("command", "cost")
    corpus = inputs.write_corpus(Path("100000-words.txt"), 100_000, seed)
    for command in (
        "new build/deck.yaml", "generate tfidf", "generate tfidf --level 2 --count 1000 --json",
        "solve cosine --vector 1,2 --vector 3,4", f"solve cooccurrence --file {corpus} --target ka --window 5",
        f"solve tfidf --file {corpus} --term lo --document 1", f"solve ppmi --file {corpus} --target ka --column lo",
        f"solve ngram --file {corpus} --sentence ka --add-k 1",
    ):  # fmt: skip
        row(f"`{command}`", *side_by_side(5, partial(warm, command)))


def again(command: str, *decks: object) -> Cost:
    """With the cache that a quiz leaves."""
    whole(FLASHQUIZ, "quiz", *decks)
    return warm(command, *decks)


def scaling(seed: int) -> None:
    header("command", *(f"{size:,} cards" for size in SIZES), "worst growth for 10 times the cards")
    decks = [inputs.write_deck(Path(f"varied-{size}.yaml"), size, seed, varied=True) for size in SIZES]

    def across(name: str, job: Callable[[int, Path], Cost]) -> None:
        costs = [
            side_by_side(1 if size > 10_000 else 3, partial(job, size, deck))[0]
            for size, deck in zip(SIZES, decks, strict=True)
        ]
        row(name, *costs, f"{max(costs[1].seconds / costs[0].seconds, costs[2].seconds / costs[1].seconds):.1f}")

    for command in DECK_COMMANDS:
        command += " --tag few" if command == "cutouts" else ""  # it refuses more than 2,000 cards
        across(f"`{command}`, cold", lambda size, deck, command=command: cold(command, deck))
        across(f"`{command}`, warm", lambda size, deck, command=command: again(command, deck))

    def first_use(size: int, deck: Path) -> Cost:
        return cold("anki", inputs.write_deck(Path("no-ids.yaml"), size, seed, varied=True, ids=False))

    def importing(size: int, deck: Path) -> Cost:
        return cold("import --out build/imported.yaml", inputs.write_notes(Path("notes", "bench.md"), size, seed))

    across("`anki`, writing every id first", first_use)
    across("`import`", importing)


def studying(seed: int) -> None:
    for script in ("next_question.py", "exam_simulation.py"):
        print(flush=True)
        subprocess.run([sys.executable, HERE / script], check=True)


def main() -> None:
    parts = {part.__name__: part for part in (peers, course, scaling, studying)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"some of: {', '.join(parts)}")
    parser.add_argument("--seed", type=int, default=1, help="another seed makes other decks")
    options = parser.parse_args()
    compileall.compile_dir(HERE.parent / "flashquiz", quiet=1)  # as pip has done for the peers
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.pop("FLASHQUIZ_HOME", None)  # finding the data folder takes users time too
        os.environ["XDG_DATA_HOME"] = str(Path(folder, "home"))
        os.environ["XDG_CACHE_HOME"] = str(Path(folder, "home", "cache"))
        for name in options.parts or parts:
            parts[name](options.seed)


if __name__ == "__main__":
    main()
