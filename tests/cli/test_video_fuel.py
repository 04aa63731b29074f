"""Video as fuel, with whichever ffmpeg is first on the PATH: scripts/ffmpeg-versions tries several."""
import os
import re
from pathlib import Path

import numpy as np
import pytest

from media import MPEG4, counting, numbers_in, save_video, stand_in_ffmpeg
from program import ROOT, pictures, refusal, run, sets

INPUTS = ROOT / "tests" / "inputs"
WIDTH, HEIGHT = 64, 16
SHOW = ["show.toml", "--quiet"]
MPEG2 = "-c:v mpeg2video -q:v 2 -bf 2"


@pytest.fixture(autouse=True)
def recipe_that_draws_the_fuel_alone(in_empty_folder):
    Path("show.toml").write_text(f'engine = "none"\nsize = [{WIDTH}, {HEIGHT}]\n[fuel]\nfit = "cover"\n')


def numbers(name, *arguments):
    return numbers_in(pictures(*SHOW, "--image", name, *arguments))


@pytest.mark.parametrize("name, rate, options", [
    ("a.mp4", 10, MPEG4), ("a.mkv", 60, MPEG4), ("a.mov", "30000/1001", MPEG4), ("a.avi", 24, MPEG4),
    ("camcorder.MTS", 30, f"{MPEG2} -f mpegts -mpegts_m2ts_mode 1"),
    ("interlaced.ts", 25, f"{MPEG2} -flags +ilme+ildct")])
def test_a_video_keeps_its_speed_and_all_its_frames(name, rate, options):
    counting(name, 12, rate, options)
    fps = 29.97 if rate == "30000/1001" else rate
    assert numbers(name, "--fps", fps, "--duration", 24 / fps) == 2 * list(range(12))


@pytest.mark.parametrize("name, seconds", [
    ("cut-in-open-gop.mp4", 4.7), ("with-opus.webm", 6), ("changes-size.webm", 6), ("b-frames.avi", 0.32)])
def test_odd_videos_are_read_whole(name, seconds):
    said = run("render", *SHOW, "--image", INPUTS / name, "--duration", "7.7", "--frames", "0:1", "-o", "f.png").stderr
    assert float(re.search(r"lasts ([\d.]+) s", said)[1]) == seconds


def test_a_part_of_a_long_video_is_found_by_seeking():
    for name in ("a.mp4", "a.mkv"):
        counting(name, 100, 10, f"{MPEG4} -g 16")
        assert numbers(name, "--fps", "10", "--frames", "91:95") == [91, 92, 93, 94]


def test_the_background_is_that_of_most_frames_and_a_fade_keeps_its_own():
    frames = np.zeros((10, HEIGHT, WIDTH, 3))
    frames[:] = (0, 200, 40)
    frames[:, 4:12, 24:40] = (250, 120, 200)
    frames[:3] *= np.array([0, 0.4, 0.7])[:, None, None, None]
    save_video("fade.mkv", frames, 10, "-c:v ffv1")
    found = pictures(*SHOW, "--image", "fade.mkv", "--fps", "10", "--duration", "1",
                     *sets("fuel.fit=contain", "fuel.size=[4,1]", "fuel.position=[0.5,0.5]"))[..., 3] >= 128
    assert list(found.sum(axis=(1, 2))) == [0] + 9 * [8 * 16]


def test_a_video_that_is_cut_short_is_refused():
    whole = Path(counting("a.mkv", 40, 10, "-c:v ffv1")).read_bytes()
    Path("a.mkv").write_bytes(whole[:len(whole) * 2 // 3])
    assert "a.mkv is damaged" in refusal("render", *SHOW, "--image", "a.mkv", "-o", "f.gif")


def with_ffmpeg_as(script):
    return {**os.environ, "PATH": stand_in_ffmpeg(script) + os.pathsep + os.environ["PATH"]}


def test_a_killed_decoder_is_no_fault_of_the_video():
    counting("a.mkv", 4, 10)
    dying = with_ffmpeg_as("echo a harmless line >&2; kill -KILL $$")
    said = run("render", *SHOW, "--image", "a.mkv", "-o", "f.gif", code=1, env=dying).stderr
    assert "ffmpeg was killed" in said and "damaged" not in said


def test_only_what_the_clip_shows_is_read_and_once_for_all_layers():
    save_video("long.mkv", np.full((1000, HEIGHT, WIDTH, 3), 200), 10, "-c:v ffv1")
    # Each start is noted, and more than 3 seconds' worth is a failure.
    watched = with_ffmpeg_as(f'echo >> starts; "$real" "$@" 2>/dev/null | head -c {30 * 4 * WIDTH * HEIGHT}; exit 1')
    Path("layers.toml").write_text('layers = ["a", "b", "c"]\n' + Path("show.toml").read_text())
    said = run("render", "layers.toml", "--image", "long.mkv", "-o", "f.apng", env=watched).stderr
    assert "long.mkv lasts 100 s, and only its first 2 s are shown; duration = 100 would fit" in said
    # To find the fitting, and to play.
    assert Path("starts").read_text().count("\n") == 2
