"""Today's presets give the same bits on every system. Run this file as a script to pin them again."""
import hashlib
import os
import re
import tempfile
from pathlib import Path

import numpy as np
import pytest

from program import ROOT, run, sets

PINS = ROOT / "tests" / "cli" / "pins.txt"
LOGO = ROOT / "tests" / "recipes" / "corner-logo.png"
# A line is the hashes of the field, the pixels and the outlines, then a preset, and then what is typed over it.
PINNED = {" ".join(words[3:]): words[:3] for words in map(str.split, PINS.read_text().splitlines())}


def hashes_of(*arguments):
    run("render", *arguments, "-o", "f.npy", "-o", "f.rgba", "-o", "f.svg")
    shapes = re.findall(r' (?:fill|fill-opacity|transform|d|values)="([^"]*)"', Path("f.svg").read_text())
    made = [np.load("f.npy").tobytes(), Path("f.rgba").read_bytes(), " ".join(shapes).encode()]
    return [hashlib.sha256(data).hexdigest()[:16] for data in made]


def hashes_of_case(case):
    preset, *typed = case.split()
    Path(LOGO.name).write_bytes(LOGO.read_bytes())
    return hashes_of(preset, *sets(*typed))


@pytest.mark.parametrize("case", PINNED)
def test_the_field_pixels_and_shapes_are_as_pinned(case):
    assert hashes_of_case(case) == PINNED[case]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        PINS.write_text("".join(" ".join([*hashes_of_case(case), case]) + "\n" for case in PINNED))
