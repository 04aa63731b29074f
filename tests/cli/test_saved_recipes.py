"""A saved recipe burns the same in every release. A change that alters one of these needs a new recipe version."""
import hashlib

import pytest

from program import ROOT, field

RECIPES = ROOT / "tests" / "recipes"
PINNED = {
    "flow-cartoon": "de9bf663033551b3",
    "flow-defaults": "3e9da289c55eecdb",
    "flow-fuse": "f22f4c15f5be2cf2",
    "heat-defaults": "d6735851849e7fe3",
    "heat-map": "5143c3cf472c2a0d",
    "metaball-defaults": "3ef628a7e67a6df4",
    "metaball-fuel": "5a5eb38e95a8e622",
    "noise-defaults": "ef6d0c5c0f86bfed",
    "noise-formula": "f5a9419d106b590a",
    "noise-plume": "38ed70632e146df5",
}


def test_every_saved_recipe_is_pinned():
    assert sorted(path.stem for path in RECIPES.iterdir()) == sorted(PINNED)


@pytest.mark.parametrize("name", PINNED)
def test_the_field_is_as_it_was(name):
    heat = field(RECIPES / f"{name}.toml")
    assert hashlib.sha256(heat.tobytes()).hexdigest()[:16] == PINNED[name]
