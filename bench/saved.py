"""Presets as an older build of the program saves them, beside that build, which BRAZIER_BEFORE names."""

import os
import subprocess
import tempfile
from functools import partial

from race import BRAZIER, race, time_of_children

BEFORE = os.environ["BRAZIER_BEFORE"]


def render(program: str, recipe: str, *options: str) -> None:
    command = [program, "render", recipe, *options, "--threads", "1"]
    subprocess.run([*command, "--format", "rgba", "-o", "-"], check=True, stdout=subprocess.DEVNULL,
                   stderr=subprocess.DEVNULL)


for preset, *typed in [("bonfire",), ("explosion",), ("flamethrower",), ("campfire", "--size", "1080p")]:
    with tempfile.NamedTemporaryFile(suffix=".toml") as saved:
        subprocess.run([BEFORE, "presets", preset], stdout=saved, check=True)
        ours, theirs = (partial(render, program, saved.name, *typed) for program in (BRAZIER, BEFORE))
        race(f"a saved `{' '.join([preset, *typed])}`", "the older build", ours, theirs, rounds=3,
             clock=time_of_children)
