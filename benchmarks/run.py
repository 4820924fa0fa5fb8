"""Times every command, and each job beside its best alternative. Prints the tables of docs/performance.md.

Usage: python benchmarks/run.py [--seed N] [PART]...
Needs Linux, git, Chromium, pandoc and pdflatex. Rivals get environments of their own, in build/.
"""

import argparse
import compileall
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from datetime import date, timedelta
from functools import partial
from itertools import pairwise
from pathlib import Path

import inputs
from measure import Cost, side_by_side, until, whole

HERE = Path(__file__).resolve().parent
PEERS = HERE.parent / "build" / "peers" / "bin"
RELEASE_1, RELEASE_1_COMMIT = HERE.parent / "build" / "release-1", "04a81d9"
PYTHON, SCRIPTS = PEERS / "python", HERE / "peers"
FLASHQUIZ = Path(sys.executable).with_name("flashquiz")
SIZES = (1_000, 10_000, 100_000)
DECK_COMMANDS = ("check", "list", "anki", "web", "worksheet --format pdf", "cutouts", "quiz", "stats")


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
    if not RELEASE_1.exists():
        subprocess.run([sys.executable, "-m", "venv", RELEASE_1], check=True)
        source = RELEASE_1 / "source.tar"
        subprocess.run(
            ["git", "-C", HERE.parent, "archive", "--prefix=source/", "-o", source, RELEASE_1_COMMIT], check=True
        )
        subprocess.run([RELEASE_1 / "bin" / "pip", "install", "--quiet", source], check=True)


def self_timed(*command: object) -> Cost:
    """For a script that prints the seconds its work took, leaving out its start-up."""
    return Cost(float(subprocess.check_output(list(map(str, command)))), 0)


def exporting(seed: int) -> None:
    deck = inputs.write_deck(Path("markdown.yaml"), 10_000, seed, varied=False)
    plain = partial(whole, PYTHON, SCRIPTS / "plain_anki.py", deck, "plain.apkg")
    mixed = inputs.write_deck(Path("mixed.yaml"), 10_000, seed, varied=True)

    def first_export() -> Cost:
        return cold("anki", inputs.write_deck(Path("no-ids.yaml"), 10_000, seed, varied=False, ids=False))

    def release_1() -> Cost:
        shutil.rmtree("home", ignore_errors=True)
        return whole(RELEASE_1 / "bin" / "flashquiz", "anki", "--out", "release-1.apkg")

    compare("`anki`, 10,000 Markdown cards", "a plain script", 2, 5, partial(cold, "anki", deck), plain)
    compare("the same, with no ids yet", "a plain script", 2, 3, first_export, plain)
    compare(
        "`anki`, 10,000 mixed cards, 50 of them problems", "a plain script", 2, 3, partial(cold, "anki", mixed), plain
    )
    compare("the same, exported again", "a plain script", 2, 3, partial(warm, "anki", mixed), plain)
    compare("`anki`, the course", "release 1.0.0", 1.5, 3, partial(cold, "anki"), release_1)


def importing(seed: int) -> None:
    rows = inputs.write_rows(Path("rows.csv"), 10_000, seed)
    whole(PYTHON, SCRIPTS / "anki_package.py", rows, "rows.apkg")
    for name, file in (("10,000 rows of CSV", rows), ("a package of 10,000 notes", "rows.apkg")):
        ours, theirs = (
            partial(cold, "import --out build/deck.yaml", file),
            partial(whole, PYTHON, SCRIPTS / "anki_import.py", file),
        )
        compare(f"`import`, {name}", "Anki's importer", 1, 5, ours, theirs)


def printing(seed: int) -> None:
    paper, roster = inputs.write_paper(Path("midterm.yaml"), 60)
    named = f"worksheet {paper} --roster {roster} --seed {seed}"
    warm(f"{named} --out sheets")
    sheets = list(Path("sheets").glob("*-student-*.md"))
    assert len(sheets) == 120

    def pandoc() -> Cost:
        costs = [whole("pandoc", sheet, "-o", sheet.with_suffix(".pdf")) for sheet in sheets]
        return Cost(sum(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))

    compare(
        "60 named papers with keys, as PDFs", "pandoc, pdflatex", 40, 1, partial(cold, f"{named} --format pdf"), pandoc
    )


def starting(seed: int) -> None:
    mixed = inputs.write_deck(Path("mixed.yaml"), 10_000, seed, varied=True)
    cold("anki --out first.apkg", mixed)
    whole(*(fetch := (PYTHON, SCRIPTS / "anki_first_card.py", "first.anki2")), "first.apkg")
    ours, theirs = partial(until, b"?", FLASHQUIZ, "quiz", mixed), partial(until, b"FETCHED", *fetch)
    compare("first card of 10,000", "Anki's library", 1.3, 21, ours, theirs)


def solving(seed: int) -> None:
    command = f"generate tfidf --level 2 --count 3000 --json --seed {seed}"
    problems = subprocess.check_output([FLASHQUIZ, *command.split()]).splitlines()
    Path("corpora.json").write_text(json.dumps([json.loads(line)["given"]["text"] for line in problems]))
    theirs = partial(whole, PYTHON, SCRIPTS / "sklearn_tfidf.py", "corpora.json")
    compare("`generate tfidf --level 2 --json`, 3,000", "scikit-learn", 2, 3, partial(warm, command), theirs)
    for kind, size in (("hmm", "45 states, 100 words"), ("cky", "43 words"), ("edit-distance", "800 letters")):
        Path("givens.json").write_text(json.dumps(inputs.large_givens(kind, seed)))
        ours = partial(self_timed, sys.executable, HERE / "solve_large.py", kind, "givens.json")
        theirs = partial(self_timed, PYTHON, SCRIPTS / "nltk_solve.py", kind, "givens.json")
        compare(f"`solve {kind}`, {size}", "NLTK", 2, 3, ours, theirs)


def commands(seed: int) -> None:
    header("on the course", "first time", "after that")
    for command in (*DECK_COMMANDS, "build"):
        row(f"`{command}`", *side_by_side(3, partial(cold, command), partial(warm, command)))
    paper, roster = inputs.write_paper(Path("large.yaml"), 500)
    row(
        "`worksheet`, 500 named papers as Markdown",
        cold(f"worksheet {paper} --roster {roster} --seed {seed} --out large"),
        "",
    )
    (set_file,) = Path("large").glob("*-key.json")
    row(
        "`mark`, their 500 scripts",
        warm("mark", set_file, inputs.write_replies(Path("replies.csv"), set_file, seed)),
        "",
    )
    warm("web --out page.html")
    print(flush=True)
    subprocess.run([sys.executable, HERE / "page_latency.py", "page.html"], check=True)


def _growth(costs: list[Cost]) -> str:
    return f"{max(larger.seconds / smaller.seconds for smaller, larger in pairwise(costs)):.1f}"


def scaling(seed: int) -> None:
    header("command", *(f"{size:,} cards" for size in SIZES), "worst growth for 10 times the cards")
    decks = [inputs.write_deck(Path(f"varied-{size}.yaml"), size, seed, varied=True) for size in SIZES]

    def across(name: str, job: Callable[[int, Path], Cost]) -> None:
        costs = [
            side_by_side(1 if size > 1_000 else 3, partial(job, size, deck))[0]
            for size, deck in zip(SIZES, decks, strict=True)
        ]
        row(name, *costs, _growth(costs))

    for command in DECK_COMMANDS:
        command += " --tag few" if command == "cutouts" else ""  # it refuses more than 2,000 cards
        across(f"`{command}`", lambda size, deck, command=command: cold(command, deck))

    def first_use(size: int, deck: Path) -> Cost:
        return cold("anki", inputs.write_deck(Path("no-ids.yaml"), size, seed, varied=True, ids=False))

    def from_notes(size: int, deck: Path) -> Cost:
        return cold("import --out build/imported.yaml", inputs.write_notes(Path("notes", "bench.md"), size, seed))

    across("`anki`, writing every id first", first_use)
    across("`import`", from_notes)


def routine(seed: int) -> None:
    """A deck's life, with each command in turn on what the earlier ones left."""
    columns = [_life(size, seed) for size in SIZES]
    header("command", *(f"{size:,} cards" for size in SIZES), "worst growth for 10 times the cards")
    for name in columns[0]:
        row(name, *(costs := [column[name] for column in columns]), _growth(costs))


def _life(size: int, seed: int) -> dict[str, Cost]:
    deck = inputs.write_deck(Path("life.yaml"), size, seed, varied=False)
    profile, notes = Path(f"profile-{size}"), Path("notes", "life.md")
    cold("anki --out life.apkg", deck)
    whole(PYTHON, SCRIPTS / "anki_reviews.py", "life.apkg", profile, size // 2)
    costs = {
        "`pull`, half of them reviewed": warm("pull", deck, "--collection", profile),
        "`anki`, beside that collection": warm("anki", deck, "--collection", profile),
        "`exam`": warm("exam", (date.today() + timedelta(21)).isoformat(), deck),
    }
    for command in ("practice", "mock", "list --search kalo", "flagged", "unsuspend", "history", "adopt", "fork"):
        costs[f"`{command}`"] = warm(command, *([] if command == "history" else [deck]))
    cold(f"import --out life-{size}.yaml", inputs.write_notes(notes, size, seed))
    notes.write_text(notes.read_text("utf-8").replace("It is ka ", "It was ka "), "utf-8")
    return costs | {"`import --into`": warm(f"import --into life-{size}.yaml", notes)}


def calling(seed: int) -> None:
    deck = inputs.write_deck(Path("markdown.yaml"), 10_000, seed, varied=False)
    paper, roster = inputs.write_paper(Path("midterm.yaml"), 60)
    tfidf, named = f"level=2, seed={seed}", f"roster='{roster}', seed={seed}, format='pdf'"
    calls = {
        "`load`, 10,000 cards": f"load('{deck}')",
        "`export_anki`, 10,000 cards": f"export_anki(load('{deck}'), 'api.apkg')",
        "`export_anki`, the course": "export_anki(load(), 'api.apkg')",
        "`export_web`, the course": "export_web(load(), 'api.html')",
        "`export_worksheets`, 60 named PDFs": f"export_worksheets('{paper}', 'api', {named})",
        "`ask`, 10,000 cards": f"list(map(ask, load('{deck}')))",
        "`generate`, 1,000 of tfidf": f"generate('tfidf', 1000, {tfidf})",
        "and `markdown` of each": f"list(map(markdown, generate('tfidf', 1000, {tfidf})))",
        "and `grade` of a wrong reply to each": f"[grade(it, '0.5') for it in generate('tfidf', 1000, {tfidf})]",
        "and `mark` of a wrong step in each": f"[mark(it, dict(df=9)) for it in generate('tfidf', 1000, {tfidf})]",
    }
    header("through the API", "time, with the import")
    for name, call in calls.items():
        shutil.rmtree("home", ignore_errors=True)
        row(name, self_timed(sys.executable, HERE / "through_the_api.py", call))


def studying(seed: int) -> None:
    for script in ("next_question.py", "exam_simulation.py"):
        print(flush=True)
        subprocess.run([sys.executable, HERE / script], check=True)


RIVALLED = (exporting, importing, printing, starting, solving)


def main() -> None:
    parts = {part.__name__: part for part in (*RIVALLED, commands, scaling, routine, calling, studying)}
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
        os.environ["ANKI_BASE"] = str(Path(folder, "no-anki"))
        chosen = options.parts or list(parts)
        install_peers()
        if any(parts[name] in RIVALLED for name in chosen):
            header("job", "flashquiz", "beside", "its cost", "times as fast", "target", "")
        for name in chosen:
            parts[name](options.seed)


if __name__ == "__main__":
    main()
