"""Renders seeded random recipes: none may crash, hang, write a broken file, or leave a loop open with no warning.

    python3 tests/stress/any_recipe.py BUILD A:B

tries the seeds from A, with B left out, on the `brazier` and `tests/next_lap` in the folder BUILD. It prints each that
fails, with its recipe."""
import argparse
import collections
import concurrent.futures
import contextlib
import functools
import os
import re
import resource
import shutil
import subprocess
import sys
import tempfile
import traceback
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

TESTS = Path(__file__).resolve().parents[1]
sys.path.append(str(TESTS / "cli"))

import media  # noqa: E402
import readers  # noqa: E402
from dice import Case, Key  # noqa: E402

MOST_CPU_SECONDS = 120
# What the dice cannot foresee. Any other refusal is a fault.
FAIR_REFUSAL = re.compile(r"sparks would be in the air at once")


def write_inputs(folder):
    with contextlib.chdir(folder):
        Image.fromarray(np.random.default_rng(1).integers(0, 256, (30, 45, 3), np.uint8)).save("wall.png")
        walk = [Image.new("RGBA", (24, 24)) for _ in range(3)]
        for index, picture in enumerate(walk):
            ImageDraw.Draw(picture).line([4 + 7 * index, 22, 12, 4, 20, 12], "tan", 3)
            picture.save(f"walk_{index}.png")
        walk[0].save("walk.gif", save_all=True, append_images=walk[1:], duration=50, disposal=2)
        Path("line.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 90 9">'
                                    '<path d="M2 7Q20 -3 45 5T88 2" fill="none" stroke="teal"/></svg>')
        media.save_sound("drum.wav", media.beats(0.5, [0, 0.2]))
        media.ffmpeg("-f lavfi -i testsrc=s=32x24:r=20:d=0.3 -i drum.wav -c:v ffv1 -c:a flac film.mkv")


def run(*command):
    def limit():
        resource.setrlimit(resource.RLIMIT_CPU, (MOST_CPU_SECONDS, MOST_CPU_SECONDS))

    return subprocess.run(command, capture_output=True, text=True, preexec_fn=limit, timeout=10 * MOST_CPU_SECONDS)


def render_and_check(build, case):
    """Says how far it was checked."""
    Path("f.toml").write_text(case.toml())
    outputs = [word for name in case.outputs for word in ("-o", name)]
    render = run(build / "brazier", "render", "f.toml", "--threads", str(1 + case.frames % 2), *outputs)
    if render.returncode == 2 and FAIR_REFUSAL.search(render.stderr):
        return "refused"
    assert render.returncode == 0, f"exit {render.returncode}: {render.stderr}"
    for name in case.outputs:
        readers.check(name, case)
    if not case.is_loop or re.search("does not (close|divide)", render.stderr):
        return "warned loops" if case.is_loop else "others"
    lap = run(build / "tests" / "next_lap", "f.toml")
    assert lap.returncode == 0, lap.stderr
    return "closed loops"


def attempt(build, keys, inputs, seed):
    case = Case(seed, keys)
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        shutil.copytree(inputs, folder, dirs_exist_ok=True)
        try:
            return render_and_check(build, case)
        except Exception:
            print(f"seed {seed}, to {case.outputs}:\n{case.toml()}\n{traceback.format_exc(-2)}", flush=True)
            return "FAILED"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("build", type=lambda name: Path(name).absolute())
    parser.add_argument("seeds", type=lambda span: range(*map(int, span.split(":"))))
    parser.add_argument("--jobs", type=int, help="how many at once; by default, one for each core")
    given = parser.parse_args()
    os.environ.setdefault("LSAN_OPTIONS", f"suppressions={TESTS}/support/leaks.txt:print_suppressions=0")
    keys = Key.all_in(run(given.build / "brazier", "keys").stdout)
    with tempfile.TemporaryDirectory() as inputs, concurrent.futures.ProcessPoolExecutor(given.jobs) as pool:
        write_inputs(inputs)
        outcomes = collections.Counter(pool.map(functools.partial(attempt, given.build, keys, inputs), given.seeds))
    print(", ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common()))
    return "FAILED" in outcomes


if __name__ == "__main__":
    sys.exit(main())
