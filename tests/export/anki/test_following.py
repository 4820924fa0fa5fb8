"""History follows the cards, in the quiz and in Anki, and never passes to another card."""

import json
import random
import shutil
from pathlib import Path

import pytest

from flashquiz.deck.folders import course_folder
from flashquiz.deck.load import load
from flashquiz.errors import InputError
from flashquiz.export.anki.package import write_package

RELEASE_1 = Path(__file__).parent.parent.parent / "fixtures" / "release-1"
GEO = (RELEASE_1 / "geo.yaml").read_text(encoding="utf-8")
FRENCH = "title: French\ncards:\n  - q: dog\n    a: chien\n  - q: cat\n    a: chat\n"
UPDATES = {
    "corrected": GEO.replace("Madird", "Madrid"),
    "replaced": GEO.replace("Lima", "Cusco"),
    "reworded": GEO.replace("Capital of Chile?", "Which city governs Chile?"),
    "added": GEO + "  - q: Capital of Cuba?\n    a: Havana\n",
    "added first": GEO.replace("cards:\n", "cards:\n  - q: Capital of Cuba?\n    a: Havana\n"),
}


def german(text):
    return text.replace("French", "German").replace("chien", "Hund").replace("a: chat", "a: Katze")


def keys(*paths):
    return [(card.deck.namespace, card.id) for card in load(paths)]


@pytest.fixture
def user(run, anki, tmp_path):
    class User:
        def export(self, *decks):
            result = run("anki", *decks, "--out", "out.apkg", "--variants", 1)
            anki.take(tmp_path / "out.apkg")
            return result.stderr

        def study(self, deck):
            self.export(deck)
            run("quiz", deck, input="\n4\n" * 9)
            assert self.unseen(deck) == 0
            return anki.review_all()

        def unseen(self, deck):
            return json.loads(run("stats", deck, "--json").stdout)["new"]

        def notes(self):
            return sorted(tuple(note.fields[:2]) for note in anki.notes())

    return User()


def texts(path):
    return sorted((card.question, card.answer) for card in load([path]))


@pytest.mark.parametrize("place", ["geo.yaml", "downloads/geo (1).yaml"])
@pytest.mark.parametrize("update", UPDATES)
def test_a_deck_that_is_sent_again_keeps_its_history(user, anki, write, update, place):
    history = user.study(write(GEO, "geo.yaml"))
    path = write(UPDATES[update], place)
    assert user.unseen(path) == ("added" in update)
    assert path.read_text() == UPDATES[update]
    assert user.export(path).count("recognised as") == 1
    assert (user.notes(), anki.history(), user.unseen(path)) == (texts(path), history, "added" in update)


@pytest.mark.parametrize("update", UPDATES)
def test_a_deck_that_was_studied_with_release_1_keeps_its_history(user, anki, write, home, update):
    shutil.copytree(RELEASE_1 / "home", home, dirs_exist_ok=True)
    anki.take(RELEASE_1 / "geo.apkg")
    history = anki.review_all()
    path = write(UPDATES[update], "geo.yaml")
    assert user.unseen(path) == ("added" in update)
    user.export(path)
    assert (user.notes(), anki.history(), user.unseen(path)) == (texts(path), history, "added" in update)


def test_release_1_history_is_not_given_to_other_answers(run, user, write, home):
    shutil.copytree(RELEASE_1 / "home", home, dirs_exist_ok=True)
    other = GEO.replace("Lima", "Lim").replace("Santiago", "Santjago").replace("Madird", "Madryt")
    assert user.unseen(write(other)) == 3
    namespace, ids = keys(write(GEO))[0][0], [name for _, name in keys(write(GEO))]
    with_ids = "".join(f"- {{id: {name}, q: Other {at}, a: Text}}\n" for at, name in enumerate(ids))
    assert "1.0.0" in run("anki", write(f"namespace: {namespace}\ncards:\n{with_ids}"), status=1).stderr
    (home / "anki-ledger.sqlite").unlink()  # the history alone does not hold the answers
    assert "flashquiz adopt" in run("quiz", write(UPDATES["corrected"]), status=1).stderr
    run("adopt", "deck.yaml")
    assert user.unseen("deck.yaml") == 0


@pytest.fixture
def release_1(tmp_path, home):
    """Puts a deck in release 1.0.0's cache, laid out as it was there, beside that release's history and ledger."""

    def cache(path, *, keep=("anki-ledger.sqlite", "history.sqlite")):
        for name in keep:
            shutil.copy(RELEASE_1 / "home" / name, home)
        data = (RELEASE_1 / "cached-geo").read_bytes()
        old = b"\x8c\x04/old"  # a short string in a pickle: its mark, its length, and the folder
        assert old in data
        folder = str(path.parent).encode()
        data = data[:98] + data[107:].replace(old, b"X" + len(folder).to_bytes(4, "little") + folder)  # with no frame
        (home / "cache" / "decks").mkdir(parents=True)
        (home / "cache" / "decks" / "entry").write_bytes(data)

    return cache


@pytest.mark.parametrize("kept", ["anki-ledger.sqlite", "history.sqlite"])
@pytest.mark.parametrize("update", UPDATES)
def test_release_1s_cache_recognises_a_deck_that_went_only_one_way(user, write, home, release_1, update, kept):
    path = write(UPDATES[update], "geo.yaml")
    release_1(path, keep=[kept])
    before = set(keys(path))
    user.export(path)
    assert not (home / "cache").exists()
    assert set(keys(path)) == before
    rows = (RELEASE_1 / "history.csv").read_text().splitlines()[1:]
    assert {tuple(row.split(",")[4:6]) for row in rows} <= before


def test_a_copy_of_a_release_1_course_stops_before_the_original_is_seen(run, write, release_1):
    namespace, ids = keys(write(GEO, "geo.yaml"))[0][0], [name for _, name in keys(write(GEO, "geo.yaml"))]
    release_1(write(GEO, "geo.yaml"), keep=["history.sqlite"])
    cards = "".join(f"- {{id: {name}, q: Other {at}, a: Text}}\n" for at, name in enumerate(ids))
    copy = write(f"title: Other\nnamespace: {namespace}\ncards:\n{cards}", "de/geo.yaml")
    assert "flashquiz fork" in run("quiz", copy, status=1).stderr
    run("quiz", "geo.yaml")


def test_release_1s_cache_can_run_nothing(run, write, home, tmp_path):
    (home / "cache" / "decks").mkdir(parents=True)
    (home / "cache" / "decks" / "entry").write_bytes(bytes(96) + b"cos\nmkdir\n(Vran\ntR.")
    run("quiz", write(GEO))
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("update", ["corrected", "reworded", "added"])
def test_an_update_that_is_the_first_to_have_ids(run, user, anki, write, tmp_path, update):
    history = user.study(write(GEO, "geo.yaml"))
    sent = write(UPDATES[update], "teacher/geo.yaml")
    run("exam", "none", sent, env={"FLASHQUIZ_HOME": str(tmp_path / "teacher")})
    path = write(sent.read_text(), "geo.yaml")
    assert "flashquiz adopt" in run("anki", path, status=1).stderr
    run("adopt", path)
    user.export(path)
    assert (user.notes(), anki.history(), user.unseen(path)) == (texts(path), history, update == "added")


def test_a_copy_stops_even_if_the_original_has_moved(run, write, tmp_path):
    run("anki", write(FRENCH, "fr/words.yaml"))
    copy = write((tmp_path / "fr/words.yaml").read_text().replace("French", "German"), "de/words.yaml")
    run("anki", copy)
    (tmp_path / "fr").rename(tmp_path / "french")
    copy.write_text(german(copy.read_text()))
    assert "flashquiz fork" in run("anki", copy, status=1).stderr


def test_another_title_is_not_explained_by_a_typo(run, write):
    spanish = "title: Spanish\ncards:\n- {q: cat, a: gato}\n- {q: house, a: casa}\n- {q: book, a: libro}\n"
    run("anki", write(spanish, "es.yaml"))
    run("anki", write(spanish.replace("libro", "livro").replace("Spanish", "Portuguese"), "pt.yaml"), status=1)


def test_two_decks_in_one_file_stop(run, write):
    run("anki", write("- {q: dog, a: chien}\n", "a.yaml"))
    run("anki", write("- {q: Peru, a: Lima}\n", "b.yaml"))
    assert "joins" in run("anki", write("- {q: dog, a: chien}\n- {q: Peru, a: Lima}\n"), status=1).stderr


def test_a_file_of_a_folder_can_be_used_alone(user, anki, write, tmp_path):
    write(FRENCH, "course/a.yaml")
    write(GEO, "course/b.yaml")
    history = user.study(tmp_path / "course")
    user.export(write(UPDATES["corrected"], "course/b.yaml"))
    user.export(tmp_path / "course")
    assert (user.notes(), anki.history(), user.unseen("course")) == (texts(tmp_path / "course"), history, 0)


def test_notes_that_are_imported_again_keep_their_history(run, user, anki, write, tmp_path):
    notes = "Q: Capital of Peru?\nA: Lima\n\nQ: Capital of Spain?\nA: Madrid\n"
    run("import", write(notes, "geo.md"))
    history = user.study("geo.yaml")
    write(notes + "\nQ: Capital of Cuba?\nA: Havana\n", "geo.md")
    assert "keep their history" in run("import", "geo.md", "--out", "again.yaml").stdout
    user.export("again.yaml")
    assert (user.notes(), anki.history(), user.unseen("again.yaml")) == (texts(tmp_path / "again.yaml"), history, 1)


@pytest.mark.parametrize("step", ["fork", "delete the namespace", "adopt"])
@pytest.mark.parametrize("used_before_the_edit", [False, True])
def test_a_copy_that_has_become_another_course_stops(run, user, write, tmp_path, step, used_before_the_edit):
    original = write(FRENCH, "fr/words.yaml")
    user.study("fr")
    copy = write(original.read_text(), "de/words.yaml")
    if used_before_the_edit:
        user.export("de")
    copy.write_text(german(copy.read_text()))
    before = copy.read_bytes(), (tmp_path / "out.apkg").read_bytes()
    for command in (("anki", "--out", "out.apkg"), ("quiz",), ("stats",), ("check",)):
        message = run(*command, "de", status=1).stderr
        assert all(part in message for part in (str(original), "adopt de/words.yaml", "fork de/words.yaml"))
    assert (copy.read_bytes(), (tmp_path / "out.apkg").read_bytes()) == before
    run("worksheet", "de")
    if step == "delete the namespace":
        copy.write_text(copy.read_text().partition("\n")[2])
    else:
        run(step, "de/words.yaml")
    user.export("de")
    if step == "adopt":
        assert (user.notes(), user.unseen("de")) == (texts(copy), 0)
        run("anki", "fr", status=1)
    else:
        assert (user.notes(), user.unseen("de"), user.unseen("fr")) == (sorted(texts(original) + texts(copy)), 2, 0)


def test_an_edit_to_a_copy_of_the_course_is_not_undone_in_silence(run, user, anki, tmp_path):
    shutil.copytree(course_folder(), tmp_path / "mine")
    path = tmp_path / "mine" / "01-one-hot.yaml"
    path.write_text(path.read_text("utf-8").replace("    answer: ", "    tags: [edited]\n    answer: ", 1), "utf-8")
    user.export("mine")
    assert len(anki.notes("tag:edited")) == 1
    message = run("anki", status=1).stderr
    assert "would undo" in message and str(path) in message
    run("adopt")
    user.export()
    assert not anki.notes("tag:edited")


def test_an_older_version_does_not_undo_a_correction(run, user, write):
    user.export(write(GEO, "geo.yaml"))
    assert "replaces the text of 1 card" in user.export(write(UPDATES["corrected"], "new/geo.yaml"))
    assert "would undo" in run("anki", "geo.yaml", status=1).stderr


@pytest.mark.parametrize("place", ["de.yaml", "elsewhere/fr.yaml"])
def test_the_same_questions_with_other_answers_stay_apart(user, write, tmp_path, place):
    user.study(write(FRENCH, "fr.yaml"))
    user.export(write(german(FRENCH), place))
    assert (len(user.notes()), user.unseen(place), user.unseen("fr.yaml"), user.unseen(tmp_path)) == (4, 2, 0, 2)


def test_a_deck_that_has_grown_under_another_name_is_recognised(run, write):
    cards = [f"- {{q: Question {at}, a: Answer {at}}}\n" for at in range(20)]
    run("anki", write("".join(cards[:5]), "week1.yaml"))
    assert keys(write("".join(cards), "all.yaml"))[:5] == keys(write("".join(cards[:5]), "week1.yaml"))


@pytest.mark.parametrize("names", [("es.yaml", "pt.yaml"), ("es/words.yaml", "pt/words.yaml")])
def test_a_related_language_is_not_taken_for_an_update(run, write, names):
    spanish = "- {q: cat, a: gato}\n- {q: house, a: casa}\n- {q: dog, a: perro}\n"
    run("anki", write(spanish, names[0]))
    assert "flashquiz fork" in run("anki", write(spanish.replace("perro", "cão"), names[1]), status=1).stderr


def test_two_versions_in_one_folder_stop(run, write, tmp_path):
    run("anki", write(GEO, "geo.yaml"))
    write(UPDATES["corrected"], "geo (1).yaml")
    assert "geo.yaml, which is in use with it" in run("anki", tmp_path, status=1).stderr


def test_a_second_card_with_the_same_question_in_a_read_only_deck(user, anki, write):
    source = "title: V\ncards:\n  - q: Translate bank\n    a: banque\n  - q: cat\n    a: chat\n"
    path = write(source)
    path.chmod(0o444)
    history, before = user.study(path), keys(path)
    path.unlink()
    write(source.replace("cards:\n", "cards:\n  - q: Translate bank\n    a: rive\n")).chmod(0o444)
    for _ in range(2):
        user.export(path)
        assert (keys(path)[1:], user.notes(), anki.history()) == (before, texts(path), history)
    assert [card.note().fields[1] for card in anki.cards("is:new")] == ["rive"]


class Life:
    """A deck's files, and who each card really is. That number is in its tags, which identity does not look at."""

    def __init__(self, seed, folder):
        self.random, self.folder, self.made = random.Random(seed), folder, 0
        self.cards = [self.card() for _ in range(self.random.randint(6, 10))]
        self.header = {"title": "Course"}
        self.path, self.read_only = self.new_path(), False

    def word(self):
        return "".join(self.random.choices("abcdefghijklmnopqrstuvwxyz", k=7))

    def card(self):
        self.made += 1
        return {"q": f"What is {self.word()}?", "a": self.word(), "tags": f"n{self.made}"}

    def new_path(self):
        return self.folder / self.word() / "deck.yaml"

    def change(self):
        card = self.random.choice(self.cards)
        match self.random.choice(["edit", "reword", "add", "twin", "remove", "reorder", "move", "copy", "lock"]):
            case "edit":
                card["a"] = self.word()
            case "reword":
                card["q"] = f"Define {self.word()}."
            case "add":
                self.cards.insert(self.random.randrange(len(self.cards)), self.card())
            case "twin":
                self.cards.insert(0, self.card() | {"q": card["q"]})
            case "remove" if len(self.cards) > 5:
                self.cards.remove(card)
            case "reorder":
                self.random.shuffle(self.cards)
            case "move":
                self.path.unlink(missing_ok=True)
                self.path = self.new_path()
            case "copy":
                self.path = self.new_path()
            case "lock":
                self.read_only = not self.read_only

    def strip(self):
        self.header.pop("namespace", None)
        for card in self.cards:
            card.pop("id", None)

    def use(self):
        self.path.parent.mkdir(exist_ok=True)
        self.path.unlink(missing_ok=True)
        self.path.write_text(json.dumps(self.header | {"cards": self.cards}))
        self.path.chmod(0o444 if self.read_only else 0o644)
        seen = keys(self.path)
        cards = load([self.path], write_ids=lambda _: None)
        assert seen == [(card.deck.namespace, card.id) for card in cards]
        if not self.read_only:
            self.header["namespace"] = cards[0].deck.namespace
            for card, loaded in zip(self.cards, cards, strict=True):
                card["id"] = loaded.id
        return cards

    def another_course(self):
        """The cards of a copy with other answers, made a course of its own where that is asked for."""
        path = self.new_path()
        path.parent.mkdir()
        cards = [card | {"a": self.word(), "tags": self.card()["tags"]} for card in self.cards]
        path.write_text(json.dumps(self.header | {"title": self.word(), "cards": cards}))
        try:
            return load([path], write_ids=lambda _: None)
        except InputError as error:
            assert "flashquiz fork" in str(error)
            return load([path], write_ids=lambda _: None, choice="fork")


@pytest.mark.parametrize("seed", range(25))
def test_no_life_of_a_deck_loses_a_history_or_swaps_one(seed, tmp_path, anki, clock):
    life, owners, notes = Life(seed, tmp_path), {}, {}
    for _ in range(15):
        cards = life.use()
        if life.random.random() < 0.15:
            cards = cards + life.another_course()
        for card in cards:
            assert owners.setdefault((card.deck.namespace, card.id), card.tags) == card.tags  # it takes no other's
        assert len(set(owners.values())) == len(owners)  # and has never had another key
        if life.random.random() < 0.4:
            write_package(cards, tmp_path / "out.apkg", tell=print)
            anki.take(tmp_path / "out.apkg")
            for card in cards:
                (studied,) = anki.cards(f"tag:{card.tags[0]}")
                assert notes.setdefault(card.tags, studied.id) == studied.id
                assert studied.note().fields[:2] == [card.question, card.answer]
            anki.review(studied)
        life.change()
        if life.random.random() < 0.5:
            life.strip()
