"""The package as pip compiled it, which is on $PYTHONPATH."""
import hashlib
from pathlib import Path

import numpy as np
import pytest

import brazier

TESTS = Path(__file__).resolve().parents[2]
PINNED = {" ".join(words[3:]): words[:2] for words in map(str.split, (TESTS / "cli/pins.txt").read_text().splitlines())}


@pytest.mark.filterwarnings("ignore::brazier.FireWarning")
@pytest.mark.parametrize("case", PINNED)
def test_the_field_and_pixels_are_as_pinned(case, tmp_path, monkeypatch):
    monkeypatch.chdir(TESTS / "recipes")
    preset, *typed = case.split()
    recipe = brazier.Recipe.preset(preset)
    recipe.apply(dict(setting.split("=") for setting in typed))
    brazier.export(recipe, tmp_path / "f.npy", tmp_path / "f.rgba")
    made = [np.load(tmp_path / "f.npy").tobytes(), (tmp_path / "f.rgba").read_bytes()]
    assert [hashlib.sha256(data).hexdigest()[:16] for data in made] == PINNED[case]
