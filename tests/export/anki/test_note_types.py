import hashlib
import json

from flashquiz.export.anki.note_types import CARD, CLOZE, REVISED

SPARE = ["Spare 1", "Spare 2"]
RELEASED = {
    1767201437100: (
        0,
        [
            *("Question", "Answer", "Explanation", "Choices", "Typed", "Accepted", "Reverse"),
            *("Variant questions", "Variant solutions", "Key", *SPARE),
        ],
        ["Card", "Reverse"],
    ),
    1767201437200: (1, ["Text", "Explanation", *SPARE], ["Cloze"]),
}


def test_the_note_types_are_as_released(anki, export):
    """Never change this test. If it fails, no user's notes could be updated again."""
    anki.take(export("- {q: a, a: b}\n- cloze: a {{c1::b}}"))
    for id, (kind, fields, templates) in RELEASED.items():
        note_type = anki.col.models.get(id)
        assert note_type["type"] == kind
        for parts, names in ((note_type["flds"], fields), (note_type["tmpls"], templates)):
            assert [(part["id"], part["name"]) for part in parts] == list(enumerate(names, id))


def test_changed_templates_carry_a_later_date():
    """Anki takes a new template or style only if `REVISED` was raised. Raise it, then update both here."""
    looks = [(stored["tmpls"], stored["css"]) for stored in (CARD.to_json(), CLOZE.to_json())]
    assert (REVISED, hashlib.sha256(json.dumps(looks).encode()).hexdigest()[:12]) == (1767225605, "0ca3865d6a12")
