"""Holds each file of a case to its size and length, with someone else's reader."""
import json
from pathlib import Path
from xml.etree import ElementTree

import libass
import numpy as np
import vector
from media import ffmpeg
from PIL import Image, ImageSequence
from program import rgba


def animation(name, case):
    picture = Image.open(name)
    assert list(picture.size) == case.size
    milliseconds = [frame.load() and frame.info.get("duration", 0) for frame in ImageSequence.Iterator(picture)]
    # Frames that are all alike may become a still.
    assert len(milliseconds) == 1 or abs(sum(milliseconds) / 1000 - case.seconds) < 0.011


def stills(name, case):
    for path in [name % frame for frame in range(case.frames)] if "%" in name else [name]:
        assert list(rgba(path).shape[1::-1]) == case.size


def sheet(name, case):
    colors = Path("f.sheet.png" if name.endswith(".png") else "f.png")
    sizes = [rgba(path).shape[1::-1] for path in Path().glob("f.*png")]
    assert len(sizes) == 1 + len(case.entries["passes"]) and len(set(sizes)) == 1
    if name.endswith(".tres"):
        assert Path(name).read_text().count('"duration"') == case.frames
        return
    frames = json.loads(colors.with_suffix(".json").read_text())["frames"].values()
    assert len(frames) == case.frames
    for box in (entry["frame"] for entry in frames):
        assert box["x"] + box["w"] <= sizes[0][0] and box["y"] + box["h"] <= sizes[0][1]


def video(name, case):
    listing = ffmpeg(f"-xerror -threads 1 -i {name} -f framecrc -", text=True)
    assert listing.count("\n0,") == case.frames
    assert "sound" not in case.entries or "\n1," in listing


def exr(name, case):
    light = np.frombuffer(ffmpeg(f"-xerror -threads 1 -i {name} -f rawvideo -"), "<f4")
    assert light.size == 4 * np.prod(case.size) * case.frames and np.isfinite(light).all()


def raw(name, case):
    assert Path(name).stat().st_size == 4 * np.prod(case.size) * case.frames


def field(name, case):
    heat = np.load(name)
    assert len(heat) == case.frames and np.isfinite(heat).all()


def has_only_finite_numbers(text):
    return not any(word in text for word in ("nan", "inf ", "inf,"))


def svg(name, case):
    assert ElementTree.parse(name).getroot().tag == vector.SVG + "svg"
    assert has_only_finite_numbers(Path(name).read_text())
    assert list(vector.rsvg(name).shape[1::-1]) == case.size


def lottie(name, case):
    for picture in vector.rlottie(Path(name).read_bytes(), range(case.frames)):
        assert list(picture.shape[1::-1]) == case.size


def subtitles(name, case):
    assert has_only_finite_numbers(Path(name).read_text())
    libass.Player(name, *case.size).picture(round(1000 * case.entries.get("ass.start", 0)))


READERS = {".gif": animation, ".apng": animation, ".webp": animation, ".sheet.png": sheet, ".tres": sheet,
           ".png": stills, ".webm": video, ".mov": video, ".mp4": video, ".exr": exr, ".rgba": raw, ".npy": field,
           ".svg": svg, ".json": lottie, ".tgs": lambda name, _: vector.sticker(name), ".ass": subtitles}


def check(name, case):
    next(reader for ending, reader in READERS.items() if name.endswith(ending))(name, case)
