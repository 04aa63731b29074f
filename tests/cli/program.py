"""Runs the built program, and reads what it wrote with other people's readers."""
import os
import resource
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image, ImageSequence

ROOT = Path(__file__).resolve().parents[2]
BRAZIER = os.environ.get("BRAZIER", str(ROOT / "build" / "brazier"))
# Only to end a hang. An emulator needs longer.
TIMEOUT = int(os.environ.get("BRAZIER_TIMEOUT", 300))


def run(*arguments, code=0, text=True, **options):
    result = subprocess.run([BRAZIER, *map(str, arguments)], capture_output=True, text=text, timeout=TIMEOUT, **options)
    assert result.returncode == code, result.stderr
    return result


def sets(*assignments):
    return [word for assignment in assignments for word in ("--set", assignment)]


# Soft alpha, glow and sparks, with no run-in to wait for.
SOFT_FIRE = ["contour", *sets("paint.style=smooth", "glow.strength=0.3", "sparks.rate=12")]


def refusal(*arguments, **options):
    """The one line with which the program refuses bad input. It must leave the folder as it was."""
    before = sorted(os.listdir())
    message = run(*arguments, code=2, **options).stderr
    assert message.count("\n") == 1, message
    assert sorted(os.listdir()) == before
    return message


def on_disk():
    """By name, the bytes of each file under the working folder."""
    return {path.as_posix(): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def capped():
    """For preexec_fn: 1 GB of memory, and a second of processor time."""
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (1, 1))


def presets():
    return [line.split()[0] for line in run("presets").stdout.splitlines()]


def rgba(path):
    return np.asarray(Image.open(path).convert("RGBA"))


def animation(path):
    """Every frame, as (frames, rows, columns, 4), and each one's milliseconds."""
    frames, durations = [], []
    for frame in ImageSequence.Iterator(Image.open(path)):
        frames.append(np.asarray(frame.convert("RGBA")))
        durations.append(frame.info["duration"])
    return np.stack(frames), durations


def pictures(*arguments):
    """The frames that `render` paints, through a PNG sequence."""
    run("render", *arguments, "-o", "picture_%06d.png")
    paths = sorted(Path().glob("picture_*.png"))
    frames = np.stack([rgba(path) for path in paths])
    for path in paths:
        path.unlink()
    return frames


def piped(*arguments, size):
    """The frames that `render` paints at a width and height, through its standard output."""
    width, height = size
    pixels = run("render", *arguments, "--size", f"{width}x{height}", "--format", "rgba", "-o", "-", text=False).stdout
    return np.frombuffer(pixels, np.uint8).reshape(-1, height, width, 4)


def field(*arguments):
    run("render", *arguments, "-o", "field.npy")
    return np.load("field.npy")


def overlap(a, b):
    """Of two masks, from 0 to 1."""
    return (a & b).sum() / (a | b).sum()


def peak_megabytes(*arguments):
    # A child starts with its parent's peak, so the parent must be something small.
    command = ["/usr/bin/time", "-f", "%M", BRAZIER, *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return int(result.stderr.split()[-1]) / 1024
