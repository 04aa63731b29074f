"""Flags as people type them. What a key makes of its text is in tests/unit/typed_value_test.cpp."""
import json
from pathlib import Path

import numpy as np
import pytest

from program import ROOT, field, refusal, run, sets

TINY = ["contour", "--size", "24x16", "--duration", "0.2"]


def test_flags_and_set_take_the_same_loose_forms():
    run("render", *TINY, "--fps", 20, "--seed", 7, "--background", "#ff8800", "--palette", '["#f00", "#ff0"]',
        "-o", "clean.apng")
    typed = {"size": "24×16", "duration": "200ms", "fps": "20fps", "seed": "007", "background": "rgb(255,136,0)",
             "paint.palette": "red,yellow"}
    flags = [word for key, text in typed.items() for word in ("--" + key.split(".")[-1], text)]
    for arguments in (flags, sets(*map("=".join, typed.items()))):
        run("render", "contour", *arguments, "-o", "loose.apng")
        assert Path("loose.apng").read_bytes() == Path("clean.apng").read_bytes()


@pytest.mark.parametrize("limit", ["1G", "2MB", "1,5 MiB", "900000 bytes"])
def test_a_size_limit_in_any_unit(limit):
    run("render", *TINY, "-o", "free.gif")
    run("render", *TINY, "--max-bytes", limit, "-o", "f.gif")
    assert Path("f.gif").read_bytes() == Path("free.gif").read_bytes()


@pytest.mark.parametrize("name", ["json", ".JSON", "lottie"])
def test_a_format_goes_by_its_ending_too(name):
    assert json.loads(run("render", *TINY, "--format", name, "-o", "-").stdout)["w"] == 24


@pytest.mark.parametrize("arguments, cause", [
    (["--format", "jpg", "-o", "-"], "try png or webp"), (["-o", "f.JPEG"], "try png or webp"),
    (["-o", "f.avi"], "try mp4"), (["--size", "8193x16", "-o", "f.gif"], "WIDTHxHEIGHT in pixels, each from 1 to 8192"),
    (["--max-bytes", "1,500K", "-o", "f.gif"], "expected a size"),
])
def test_what_cannot_be_had_gets_advice(arguments, cause):
    assert cause in refusal("render", *TINY, *arguments)


def test_every_heat_preset_keeps_its_pace_at_any_rate():
    names = [path.stem for path in (ROOT / "presets").glob("*.toml") if 'engine = "heat"' in path.read_text()]
    assert {"retro", "applet", "plasma"} <= set(names)
    for name in names:
        short = [name, "--size", 32, "--duration", 0.4]
        assert np.array_equal(field(*short, "--fps", 60)[::4], field(*short, "--fps", 15)), name


@pytest.mark.parametrize("name, style, warns", [
    ("f.gif", "bands", True), ("f.svg", "smooth", True), ("f.gif", "smooth", False), ("f.npy", "bands", False),
])
def test_a_band_that_the_heat_never_reaches_is_named_where_bands_show(name, style, warns):
    half = [*TINY, "--quiet", "-o", name, *sets("noise.formula=x / 2", f"paint.style={style}", "paint.colors=[]")]
    warning = run("render", *half, *sets("paint.levels=[0.1, 0.7, 0.9]")).stderr
    assert ("never passes 0.49 in these frames, so the bands at 0.7, 0.9 are empty" in warning) == warns
    assert "paint.levels" not in run("render", *half, *sets("paint.levels=[0.1, 0.45]")).stderr


def test_a_band_that_only_later_frames_reach_is_not_empty():
    rising = [*TINY, "-o", "f.svg", *sets("noise.formula=t", "paint.levels=[0.1, 0.6]")]
    assert "paint.levels" not in run("render", *rising).stderr
    assert "the band at 0.6 is empty" in run("render", *rising, "--frames", "0:2").stderr
