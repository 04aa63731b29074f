"""The whole of `brazier render`: to GIF beside ffmpeg, which only encodes; and to APNG on two threads and on one."""

import subprocess
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageSequence
from race import BRAZIER, race

SIDE = 512


def render(output: Path, threads: int = 1) -> None:
    command = [BRAZIER, "render", "campfire", "--size", f"{SIDE}x{SIDE}", "--threads", str(threads), "-o", str(output)]
    subprocess.run(command, check=True, capture_output=True)


def encode_with_ffmpeg(frames: Path, output: Path) -> None:
    subprocess.run(["ffmpeg", "-v", "error", "-y", "-f", "rawvideo", "-pix_fmt", "rgba", "-s", f"{SIDE}x{SIDE}",
                    "-framerate", "30", "-i", str(frames), "-filter_complex_threads", "1", "-filter_complex",
                    "split[a][b];[a]palettegen[p];[b][p]paletteuse", "-threads", "1", str(output)], check=True)


def require_same_pictures(ours: Path, theirs: Path) -> None:
    """Only the faintest edge may differ: ffmpeg is given the glow, which a clear GIF cannot hold."""
    for pair in zip(*(ImageSequence.Iterator(Image.open(path)) for path in (ours, theirs)), strict=True):
        first, second = (np.asarray(frame.convert("RGBA"), dtype=int) for frame in pair)
        solid = (first[..., 3] > 0) & (second[..., 3] > 0)
        assert (first[..., 3] != second[..., 3]).mean() < 0.02 and abs(first - second)[solid].mean() < 2


def race_to_gif(folder: Path) -> None:
    frames, ours, theirs = folder / "f.rgba", folder / "ours.gif", folder / "theirs.gif"
    render(frames)
    race(f"the whole of `render campfire --size {SIDE}x{SIDE} -o f.gif`", "ffmpeg with palettegen, only encoding",
         lambda: render(ours), lambda: encode_with_ffmpeg(frames, theirs))
    require_same_pictures(ours, theirs)
    print(f"| size of that GIF | {ours.stat().st_size // 1000} kB; ffmpeg {theirs.stat().st_size // 1000} kB |")


def race_threads(folder: Path) -> None:
    two, one = folder / "two.apng", folder / "one.apng"
    race("the same to APNG, two threads", "one thread", lambda: render(two, threads=2), lambda: render(one))
    assert two.read_bytes() == one.read_bytes()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        race_to_gif(Path(scratch))
        race_threads(Path(scratch))
