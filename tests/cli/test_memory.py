"""Memory does not grow with the clip, and what must be held is refused above its limit."""
import os
import re

import pytest
from media import stand_in_ffmpeg
from program import capped, peak_megabytes, refusal, sets

pytestmark = pytest.mark.memory

FULL_HD = ["render", "contour", "--size", "1920x1080", *sets("glow.strength=0.5", "background=black")]


@pytest.fixture(autouse=True)
def ffmpeg_of_no_size(monkeypatch):
    """The real one's memory would be counted as ours."""
    folder = stand_in_ffmpeg('for last; do :; done\nwc -c >"${last#file:}"')
    monkeypatch.setenv("PATH", folder, prepend=os.pathsep)


@pytest.mark.parametrize("name", ["f.gif", "f.apng", "f_%d.png", "f.npy", "f.webm"])
def test_full_hd_takes_under_200_megabytes(name):
    assert peak_megabytes(*FULL_HD, "--duration", 600, "--frames", ":24", "-o", name) < 200


def test_many_outputs_at_once_take_little_more():
    outputs = ["-o", "f.gif", "-o", "f.apng", "-o", "f_%d.png", "-o", "f.mov"]
    assert peak_megabytes(*FULL_HD, "--duration", 0.4, *outputs) < 200


@pytest.mark.parametrize("name", ["f.gif", "f.apng", "f_%d.png", "f.npy", "f.rgba", "f.webm"])
def test_memory_does_not_grow_with_the_clip(name):
    clip = ["render", "contour", "--size", 96, *sets("glow.strength=0.5", "background=black", "noise.formula=noise")]
    short, long = (peak_megabytes(*clip, "--duration", seconds, "-o", name) for seconds in (2, 40))
    assert long < short + 2


@pytest.mark.parametrize("arguments, cause", [
    (["--size", 8192, *sets("cell=1"), "-o", "f.sheet.png"], "sheet.max_size is 4096"),
    (["--size", 8192, "--duration", 7200, "-o", "f.tres"], "sheet.max_size is 4096"),
    (["--size", 2000, *sets("sheet.max_size=16384"), "-o", "f.sheet.png"], "the limit is 1 GB"),
    (["--duration", 7200, *sets("sheet.trim=true"), "-o", "f.sheet.png"], "a sheet of at least"),
    (["--size", 8192, "--duration", 7200, "-o", "f.webp"], "the limit is 1 GB"),
    (["--size", 8192, "-o", "f.webp"], "the limit is 1 GB"),
    (["--size", 6000, "--frames", ":2", *sets("video.quality=75"), "-o", "f.webp"], "the limit is 1 GB"),
    (["--size", "1920x1080", "--duration", 600, "-o", "f.webp"], "the limit is 1 GB"),
    (["--size", "1920x1080", "--duration", 600, "--max-bytes", "1M", "-o", "f.webp"], "the limit is 1 GB"),
    (["--duration", 7200, "-o", "f.webp"], "the limit is 1 GB"),
])
def test_what_is_too_large_to_hold_is_refused_at_once(arguments, cause):
    assert cause in refusal("render", "campfire", "--fps", 30, *arguments, preexec_fn=capped)


def test_a_long_webp_of_lit_smoke_is_refused_before_its_slow_first_frame():
    assert "1 GB" in refusal("render", "bonfire", "--size", "4K", "--duration", 60, "-o", "f.webp", preexec_fn=capped)


@pytest.mark.parametrize("name", ["f.gif", "f.apng", "f.webp", "f.svg", "f.json", "f.ass"])
def test_a_trial_stops_when_it_passes_the_size_limit(name):
    message = refusal("render", "contour", "--duration", 72, "--max-bytes", "10K", "-o", name)
    assert int(re.search(r"cannot fit in 10240 bytes: .* the first (\d+)% of the clip", message)[1]) < 20


@pytest.mark.parametrize("name", ["f.svg", "f.json", "f.ass"])
def test_shapes_that_are_too_many_to_hold_are_refused_at_once(name):
    clip = ["wall", "--size", "4096x512", "--fps", 30, "--duration", 7200]
    assert "the limit is 1 GB" in refusal("render", *clip, "-o", name, preexec_fn=capped)
