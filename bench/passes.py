"""A whole sheet with all five passes, beside the colours alone. It should take at most twice as long."""

import subprocess
import tempfile
from functools import partial

from race import BRAZIER, race, time_of_children


def render(folder: str, preset: str, passes: str) -> None:
    keys = ["sheet.grid=8x8", "sheet.size=2048", f"passes=[{passes}]"]
    command = [BRAZIER, "render", preset, *(word for key in keys for word in ("--set", key)), "-o", "f.sheet.png"]
    subprocess.run(command, check=True, capture_output=True, cwd=folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for name in "explosion", "bonfire":
            race(f"`{name}` to an 8x8 sheet of 2048 pixels, with all five passes", "the colours alone",
                 partial(render, scratch, name, '"emission", "light", "haze", "motion", "normal"'),
                 partial(render, scratch, name, ""), rounds=3, clock=time_of_children)
