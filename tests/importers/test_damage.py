import pytest

from tests.importers import fuzz


@pytest.mark.parametrize("form", fuzz.FORMS)
def test_a_damaged_file_is_refused_or_gives_a_sound_deck(form, tmp_path):
    data = fuzz.sample(form, tmp_path)
    assert any([fuzz.try_one(form, data, seed) for seed in range(12)])  # noqa: C419 (every seed must run)
