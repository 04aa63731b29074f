"""OpenEXR frames, read by ffmpeg, which has a decoder of its own."""
import os
import subprocess

import numpy as np
import pytest
from program import SOFT_FIRE, pictures, refusal, rgba, run, sets
from sheets import ALL, FLAME, frames_of, sheet


def read_exr(path, width, height, layer=""):
    """As (frames, rows, columns, 4)."""
    raw = subprocess.run(["ffmpeg", "-v", "error", "-xerror", "-layer", layer, "-i", path, "-f", "rawvideo", "-"],
                         capture_output=True, check=True).stdout
    count = 4 if layer in ("", "emission") else 3
    planes = np.frombuffer(raw, "<f4").reshape(-1, count, height, width)
    return np.moveaxis(planes[:, [2, 0, 1, 3][:count]], 1, 3)


def linear(bytes_):
    return np.where(bytes_ <= 10, bytes_ / 255 / 12.92, ((bytes_ / 255 + 0.055) / 1.055) ** 2.4)


@pytest.mark.parametrize("width, height", [(1, 1), (3, 17), (40, 50)])
def test_frames_are_linear_and_premultiplied(width, height):
    clip = [*SOFT_FIRE, "--size", f"{width}x{height}", "--fps", 10, "--duration", 0.3]
    run("render", *clip, "-o", "f_%04d.exr")
    assert sorted(os.listdir()) == ["f_0000.exr", "f_0001.exr", "f_0002.exr"]
    frames, straight = read_exr("f_%04d.exr", width, height), pictures(*clip)
    # A faint alpha is lessened, as it shows more in linear light.
    thinning = straight[..., 3] / 255 - frames[..., 3]
    assert thinning.min() > -0.005 and thinning.max() < 0.06 and (frames[straight[..., 3] == 255, 3] > 0.995).all()
    assert not frames[straight[..., 3] == 0].round(2).any()


def test_a_background_is_its_own_linear_colour():
    run("render", "contour", "--size", 4, *sets("noise.formula=0", "background=#4080c080"), "-o", "f.exr")
    *color, alpha = read_exr("f.exr", 4, 4)[0, 0, 0]
    assert 0.45 < alpha < 0.51 and color == pytest.approx(linear(np.array([0x40, 0x80, 0xc0])) * alpha, rel=0.01)


def test_the_core_keeps_its_shapes_three_stops_down():
    run("render", "campfire", "--size", 96, "-o", "f.exr", "-o", "f.png")
    core = read_exr("f.exr", 96, 96)[0, ..., 0][rgba("f.png")[..., [0, 3]].min(axis=2) >= 250]
    assert core.max() > 3 and np.clip(core / 8, 0, 1).std() > 0.05


def test_each_pass_is_a_layer_that_agrees_with_its_sheet():
    _, atlas = sheet(*FLAME, *sets(ALL), "-o", "f_%d.exr")

    def both(name):
        return read_exr("f_%d.exr", 24, 32, name)[..., :3], frames_of(rgba(f"f.sheet.{name}.png"), atlas)[..., :3]

    for name in "motion", "haze":
        pixels, encoded = both(name)
        scale = atlas["meta"][name + "Scale"] * np.array([28, 36])
        assert abs(pixels[..., :2]).max() > 0
        assert (abs((encoded[..., :2] / 127.5 - 1) - pixels[..., :2] / scale)).max() < 0.01
    normal, encoded = both("normal")
    assert abs(encoded / 127.5 - 1 - normal).max() < 0.01
    light, encoded = both("light")
    assert light.max() > 0.1 and abs(linear(encoded) - light.clip(0, 1)).max() < 0.01
    light, encoded = both("emission")
    rolled_off = light / (1 + light.max(axis=3, keepdims=True))
    assert light.max() > 3 and abs(linear(encoded) - rolled_off).max() < 0.09


def test_a_frame_too_large_for_memory_is_refused():
    assert "fewer passes" in refusal("render", "torch", "--size", 8000, *sets(ALL), "-o", "f.exr")
