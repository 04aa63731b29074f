"""Saved recipes, beside an older build of the program, which BRAZIER_BEFORE names."""

import os
import subprocess
from functools import partial
from pathlib import Path

from race import BRAZIER, race, time_of_children

RECIPES = Path(__file__).resolve().parents[1] / "tests/recipes"


def render(program: str, name: str, *options: str) -> None:
    command = [program, "render", str(RECIPES / f"preset-{name}.toml"), *options, "--threads", "1"]
    subprocess.run([*command, "--format", "rgba", "-o", "-"], check=True, stdout=subprocess.DEVNULL,
                   stderr=subprocess.DEVNULL)


for preset, *typed in [("bonfire",), ("explosion",), ("flamethrower",), ("campfire", "--size", "1080p")]:
    ours, theirs = (partial(render, program, preset, *typed) for program in (BRAZIER, os.environ["BRAZIER_BEFORE"]))
    race(f"a saved `{' '.join([preset, *typed])}`", "the older build", ours, theirs, rounds=3, clock=time_of_children)
