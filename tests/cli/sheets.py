"""Renders a sprite sheet, and cuts it up by its atlas or its grid."""
import json
from pathlib import Path

import numpy as np

from program import rgba, run

FLAME = ["torch", "--size", "24x32", "--fps", 10, "--duration", 0.4]
PASSES = ["emission", "light", "haze", "motion", "normal"]
ALL = f"passes={json.dumps(PASSES)}"


def sheet(*arguments):
    run("render", *arguments, "-o", "f.sheet.png")
    return rgba("f.sheet.png"), json.loads(Path("f.sheet.json").read_text())


def entries(atlas):
    return [atlas["frames"][name] for name in atlas["animations"]["f"]]


def within(box, grow=0):
    return np.s_[box["y"] - grow:box["y"] + box["h"] + grow, box["x"] - grow:box["x"] + box["w"] + grow]


def frames_of(image, atlas):
    size = entries(atlas)[0]["sourceSize"]
    frames = np.zeros((len(atlas["frames"]), size["h"], size["w"], 4), np.uint8)
    for frame, entry in zip(frames, entries(atlas)):
        frame[within(entry["spriteSourceSize"])] = image[within(entry["frame"])]
    return frames


def visible(pixels):
    return pixels * (pixels[..., 3:] > 0)


def cells_of(image, columns, rows):
    height, width = image.shape[0] // rows, image.shape[1] // columns
    return image.reshape(rows, height, columns, width, 4).swapaxes(1, 2).reshape(-1, height, width, 4)
