"""Keys that follow sound, and sound in video files, with whichever ffmpeg is first on the PATH."""
from pathlib import Path

import numpy as np
import pytest

from media import RATE, beats, ffmpeg, onsets, samples, save_sound, streams
from program import capped, piped, refusal, run, sets

BANDS = ["all", "bass", "middle", "treble"]
TIMES = [0.41, 0.99, 1.72]


def light(*arguments):
    clip = piped(*arguments, size=(48, 32)).astype(float)
    return (clip[..., :3].sum(-1) * clip[..., 3]).mean((1, 2))


def meters(*arguments):
    """By band, its level in each frame: a layer for each, whose opacity follows it."""
    Path("meters.toml").write_text(f'engine = "none"\nsize = [32, 8]\nlayers = {BANDS}\n' + "".join(
        f'[layer.{band}]\nfuel = {{ shape = "rectangle", position = [{(2 * i + 1) / 8}, 0.5], size = [0.8, 2] }}\n'
        f'animate.opacity = {{ sound = "{band}", from = 0, to = 1 }}\n' for i, band in enumerate(BANDS)))
    return dict(zip(BANDS, piped("meters.toml", *arguments, size=(32, 8))[:, 4, 4::8, 3].T / 255))


@pytest.mark.parametrize("fire, fps", [
    (["beat"], 30),
    (["campfire", *sets('animate.flow.height={ sound = "bass", from = 0.3, to = 0.8 }')], 30)])
def test_the_picture_leaps_within_a_frame_of_each_beat(fire, fps):
    shown = light(*fire, "--sound", save_sound("drums.wav", beats(2, TIMES)), "--fps", fps)
    assert len(shown) == 2 * fps
    for beat in (int(time * fps) for time in TIMES):
        around = shown[beat - 6:beat + 7]
        assert abs(np.diff(around).argmax() - 5) <= 1
        if fire == ["beat"]:
            assert shown[beat + 1] > 0.9 * around.max() and shown[beat - 2] < 0.6 * around.max()


def test_each_band_hears_its_own_with_a_quick_rise_and_a_slower_fall():
    sound = beats(3, [0.51]) + 0.5 * beats(3, [1.31], 900) + 0.2 * beats(3, [2.11], 6000)
    levels = meters("--sound", save_sound("a.wav", sound), "--fps", 20)
    for band, own in (("bass", 10), ("middle", 26), ("treble", 42)):
        level = levels[band]
        assert level[own - 1] < 0.05 and level[own] > 0.9 and 0.2 < level[own + 3] < 0.7 and level[own + 12] < 0.1
        assert all(level[other] < 0.15 for other in {10, 26, 42} - {own})
        assert levels["all"][own] > 0.15


def test_it_is_levelled_to_the_piece_whatever_its_file():
    sound = beats(1, [0.21, 0.61])
    usual = meters("--sound", save_sound("a.wav", sound))["bass"]
    save_sound("faint.wav", sound / 30)
    save_sound("opposed.wav", np.stack([sound, -sound], 1))
    ffmpeg("-i a.wav -ar 44100 a.m4a a.mp3")
    for name in ("faint.wav", "opposed.wav", "a.m4a", "a.mp3"):
        assert meters("--sound", name)["bass"][:30] == pytest.approx(usual, abs=0.1), name


def test_a_backdrops_sound_is_followed_in_step_with_its_pictures():
    save_sound("a.wav", beats(1, [0.25]))
    ffmpeg("-f lavfi -i color=black@0:32x8:r=10:d=1.5,format=bgra -itsoffset 0.3 -i a.wav -c:v ffv1 -c:a flac a.mkv")
    assert meters("--backdrop", "a.mkv")["bass"].argmax() == 5
    run("render", "meters.toml", "--backdrop", "a.mkv", "-o", "f.mov")
    assert onsets(samples("f.mov")) == pytest.approx([0.55], abs=0.01)


def test_with_no_sound_there_is_a_steady_beat():
    shown = light("beat", "--duration", 0.5)
    assert shown.min() > 0.2 * shown.max() and shown.max() > 1.3 * shown.min()


@pytest.mark.parametrize("name, codec", [("f.mp4", "aac"), ("f.webm", "opus")])
def test_video_files_carry_the_part_that_they_show(name, codec):
    save_sound("drums.wav", beats(3, TIMES))
    run("render", "contour", "--size", 16, "--fps", 10, "--sound", "drums.wav", "--frames", "8:20", "-o", name)
    sound = samples(name)
    assert streams(name)["audio"]["codec_name"] == codec
    assert len(sound) / RATE == pytest.approx(1.2, abs=0.07)
    assert onsets(sound) == pytest.approx([0.19, 0.92], abs=0.01)


def test_a_sound_of_no_use_is_refused_with_the_cause():
    save_sound("silent.wav", np.zeros(RATE))
    save_sound("a.wav", np.random.default_rng(1).uniform(-0.5, 0.5, 2 * RATE))
    ffmpeg("-i a.wav a.flac -f lavfi -i color=black:16x16:d=0.1 -map 1 mute.mp4")
    for name in ("a.wav", "a.flac"):
        Path(f"cut-{name}").write_bytes(Path(name).read_bytes()[:30000])
    Path("words.wav").write_text("Not found")
    for name, cause in (("silent.wav", "is silent"), ("cut-a.wav", "is damaged"), ("cut-a.flac", "is damaged"),
                        ("words.wav", "is damaged"), ("mute.mp4", "has no sound")):
        assert f"sound: {name} {cause}" in refusal("render", "beat", "--sound", name, "-o", "f.gif")
    assert "is an input" in refusal("render", "beat", "--sound", "a.wav", "--format", "apng", "-o", "a.wav")


@pytest.mark.memory
def test_a_sound_that_is_too_long_is_refused_at_once():
    save_sound("long.wav", np.zeros(7300 * 1000), 1000)
    assert "limit of 2 hours" in refusal("render", "beat", "--sound", "long.wav", "-o", "f.gif", preexec_fn=capped)


@pytest.mark.parametrize("entry, cause", [
    ('{ sound = "song.mp3", from = 0.3, to = 0.8 }', "all, bass, middle or treble"),
    ('{ sound = "bass", from = 0.3, to = 80 }', 'expected "to" to be a number from'),
    ('{ sound = "bass", form = 0.3, to = 0.8 }', "just those three names")])
def test_a_mistake_in_an_entry_is_named(entry, cause):
    Path("a.toml").write_text(f"[animate]\nflow.height = {entry}\n")
    said = refusal("render", "a.toml", "-o", "f.gif")
    assert "a.toml:2: animate.flow.height" in said and cause in said
