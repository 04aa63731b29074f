"""What a release saved opens as the same fire, though it may be drawn better. The four classics stay bit for bit.

A row of as-saved.png holds frames of each recipe in tests/recipes, by the release that saved it. To make it, run this
file as a script with that release in $BRAZIER."""
import tomllib

import numpy as np
import pytest
from PIL import Image

from program import ROOT, piped
from test_pins import hashes_of

RECIPES = ROOT / "tests" / "recipes"
NAMES = sorted(path.stem for path in RECIPES.glob("*.toml"))
SIDE = 24
MOMENTS = (0.2, 0.35, 0.5, 0.65)
CLASSICS = {
    "retro": ["b2b1fcb177077951", "b63ae72af9bcf395", "1ead20536172f7aa"],
    "applet": ["f9925d4abff86178", "6279873e1174d98f", "641c38b5821a1d32"],
    "contour": ["f937e5d45e187e91", "c15b1a46cb3e83a9", "43b94c69ca2f45f0"],
    "droplets": ["f08007cb0eba9779", "c98abf82b0a0297a", "5a047ff047a57950"],
}


def stills_of(name, *options):
    """Four frames over black, small and side by side."""
    path = RECIPES / f"{name}.toml"
    recipe = tomllib.loads(path.read_text())
    width, height = recipe.get("size", [256, 256])
    shrink = max(n for n in (1, 2, 4, 8, 12) if n == 1 or (width % n == height % n == 0 and height // n >= 64))
    size = width // shrink, height // shrink
    frames = piped(path, "--fps", 10, "--background", "black", *options, size=size)[..., :3]
    return np.hstack([Image.fromarray(frames[int(moment * len(frames))]).resize((SIDE, SIDE), Image.BOX)
                      for moment in MOMENTS])


def distance_from_saved(name, *options):
    """As a share of how far an empty picture would be."""
    saved = np.asarray(Image.open(RECIPES / "as-saved.png")).reshape(len(NAMES), SIDE, -1, 3)[NAMES.index(name)]
    return np.abs(stills_of(name, *options).astype(int) - saved).sum() / saved.sum()


@pytest.mark.parametrize("name", NAMES)
def test_a_saved_recipe_is_the_same_fire(name):
    assert distance_from_saved(name) < 0.15


@pytest.mark.parametrize("name", ["preset-campfire", "preset-slash", "preset-paper", "preset-stinger"])
def test_a_saved_recipe_keeps_the_very_flames_of_its_seed(name):
    assert distance_from_saved(name) < 0.5 * distance_from_saved(name, "--seed", 2)


@pytest.mark.parametrize("name", CLASSICS)
def test_a_classic_is_as_it_was_to_the_bit(name):
    assert hashes_of(RECIPES / f"preset-{name}.toml") == CLASSICS[name]
    assert hashes_of(name) == CLASSICS[name]


if __name__ == "__main__":
    Image.fromarray(np.vstack([stills_of(name) for name in NAMES])).save(RECIPES / "as-saved.png", optimize=True)
