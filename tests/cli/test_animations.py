"""GIF, APNG and WebP, as Pillow reads them."""
import os
from fractions import Fraction

import numpy as np
import pytest
from media import ffmpeg
from PIL import Image
from program import SOFT_FIRE, animation, pictures, refusal, run, sets

SHORT = ["--size", "61x50", "--fps", 20, "--duration", 0.5]
ALL = ["f.gif", "f.apng", "f.webp"]


def rendered(name, *arguments):
    run("render", *arguments, "-o", name)
    return animation(name)[0]


def difference(frames, others):
    return frames.astype(int) - others


@pytest.mark.parametrize("name", ["f.apng", "f.webp"])
@pytest.mark.parametrize("preset", ["campfire", "contour", "retro"])
def test_lossless_formats_hold_every_pixel(preset, name):
    assert np.array_equal(rendered(name, preset, *SHORT), pictures(preset, *SHORT))


@pytest.mark.parametrize("name", ["f.gif", "f.apng"])
def test_ffmpeg_too_puts_cropped_frames_in_their_place(name):
    clip = ["pixel", *SHORT, *sets("background=none", "burn.ignite=0.2", "burn.die=0.2")]
    run("render", *clip, "-o", name)
    raw = ffmpeg(f"-i {name} -f rawvideo -pix_fmt rgba -")
    frames, exact = np.frombuffer(raw, np.uint8).reshape(-1, 50, 61, 4), pictures(*clip)
    assert np.array_equal(frames[..., 3], exact[..., 3])
    assert np.array_equal(frames[exact[..., 3] > 0], exact[exact[..., 3] > 0])


def test_a_webp_leaves_nothing_behind_a_fire_that_leaps():
    leaps = 'animate.fuel.position=[[0, [0.1, 0.9], "hold"], [0.25, [0.9, 0.4], "hold"]]'
    clip = ["contour", *SHORT, *sets("background=none", "fuel.shape=disc", "fuel.size=[0.1, 0.1]", leaps)]
    exact = pictures(*clip)
    assert exact[0, :, :20, 3].any() and not exact[-1, :, :20, 3].any()
    assert np.array_equal(rendered("f.webp", *clip), exact)


def test_a_lossy_webp_is_smaller_and_leaves_no_trails():
    clip = ["campfire", *SHORT, "--size", 128, "--duration", 0.2]
    exact = rendered("exact.webp", *clip)
    lossy = rendered("lossy.webp", *clip, *sets("video.quality=80"))
    assert os.path.getsize("lossy.webp") < 0.7 * os.path.getsize("exact.webp")
    assert np.array_equal(lossy[..., 3], exact[..., 3])
    assert abs(difference(lossy, exact)[exact[..., 3] > 128]).mean() < 4


@pytest.mark.parametrize("clip", [["retro"], ["contour", "--background", "white"], ["pixel"],
                                  ["contour", *sets("paint.style=smooth", "background=#102030")]])
def test_a_gif_is_exact_where_its_colours_allow(clip):
    frames, exact = rendered("f.gif", *clip, *SHORT), pictures(*clip, *SHORT)
    assert np.array_equal(frames[..., 3], exact[..., 3])
    assert np.array_equal(frames[exact[..., 3] > 0], exact[exact[..., 3] > 0])


@pytest.mark.parametrize("keys", [[], ["burn.ignite=0.2", "burn.die=0.2"], ["fuel.shape=ring", "fuel.draw=color"]])
def test_a_clear_gif_is_cut_at_half_alpha_and_leaves_no_trails(keys):
    clip = [*SOFT_FIRE, *SHORT, *sets("glow.strength=0", *keys)]
    frames, exact = rendered("f.gif", *clip), pictures(*clip)
    solid = exact[..., 3] >= 128
    assert np.array_equal(frames[..., 3], 255 * solid)
    bare_flame = solid & (exact == pictures(*clip, *sets("fuel.draw=none"))).all(axis=3)
    assert abs(difference(frames, exact)[bare_flame][:, :3]).mean() < 1


@pytest.mark.parametrize("clip", [["fog"], ["smoke"], ["contour", *sets("background=none", "opacity=0.4")]])
def test_a_clear_gif_keeps_what_is_thin_all_over_in_a_pattern_that_stands_still(clip):
    clip = [*clip, *SHORT, "--size", 64]
    frames, exact = rendered("f.gif", *clip), pictures(*clip)

    def cover(pixels):
        return pixels[..., 3].reshape(-1, 8, 8, 8, 8).mean(axis=(2, 4))

    assert abs(cover(frames) - cover(exact)).sum() < 0.2 * cover(exact).sum()
    assert abs(difference(frames, exact)[frames[..., 3] > 0][:, :3]).mean() < 2
    still = (exact[1:] == exact[:-1]).all(axis=3)
    assert np.array_equal(frames[1:, ..., 3][still], frames[:-1, ..., 3][still])


def test_a_clear_gif_says_that_it_drops_a_glow_that_was_asked_for():
    assert "warning" not in run("render", "smoke", "campfire", "--size", 32, "--frames", ":1", "-o", "f.gif").stderr
    assert "has no glow" in run("render", *SOFT_FIRE, *SHORT, "-o", "f.gif").stderr
    assert "warning" not in run("render", *SOFT_FIRE, *SHORT, "--background", "black", "-o", "f.gif").stderr


@pytest.mark.parametrize("keys", [
    ["background=black"],
    ["background=white", "paint.palette=rainbow"],
    ["background=#203860", "fuel.shape=ring", "fuel.draw=color", "fuel.color=#20c0a0"],
    ["background=#203860", "paint.style=bands"],
])
def test_a_glowing_gif_has_no_banding_and_no_flicker(keys):
    clip = ["campfire", *SHORT, "--size", 160, *sets("glow.strength=0.8", *keys)]
    frames, exact = rendered("f.gif", *clip), pictures(*clip)
    error = difference(frames, exact)[..., :3]
    # A band is an error that is the same over an area.
    assert abs(error.reshape(-1, 20, 8, 20, 8, 3).mean(axis=(2, 4))).max() < 3
    assert not error[(exact == exact[0, 0, 0]).all(axis=3)].any(), "the background is flat and true"
    still = (exact[1:] == exact[:-1]).all(axis=3)
    assert still.any() and np.array_equal(frames[1:][still], frames[:-1][still])


def test_a_gif_dithers_a_picture_of_too_many_colours():
    across, down = np.meshgrid(np.arange(256), np.arange(256))
    Image.fromarray(np.dstack([across, down, 255 - across, np.full_like(down, 255)]).astype(np.uint8)).save("in.png")
    clip = [*SOFT_FIRE, "--image", "in.png", "--size", 160, "--duration", 0.1, "--background", "black",
            *sets("fuel.channel=alpha", "fuel.size=[0.8,0.8]", "fuel.position=[0.5,0.5]")]
    error = difference(rendered("f.gif", *clip), pictures(*clip))[:, 24:136, 24:136, :3]
    assert abs(error.reshape(-1, 14, 8, 14, 8, 3).mean(axis=(2, 4))).mean() < 0.3 * abs(error).mean()


@pytest.mark.parametrize("fps", ["1", "7", "24000/1001", "30", "50", "60000/1001", "60", "90", "91", "144", "240"])
def test_time_is_true_and_never_too_fast_for_a_browser(fps):
    warnings = run("render", "contour", "--size", 8, "--fps", fps, "--duration", 1.9,
                   "-o", "f.gif", "-o", "f.apng", "-o", "f.webp").stderr
    rate = Fraction(fps)
    frames = round(rate * Fraction("1.9"))
    for name, tick, fastest in [("f.gif", 10, 50), ("f.apng", 1, 90), ("f.webp", 1, 90)]:
        durations = animation(name)[1]
        assert abs(sum(durations) - 1000 * frames / rate) <= tick / 2 + 1e-6, name
        assert min(durations) > 10, name
        assert (f"{name} shows" in warnings) == (rate > fastest)
        if rate <= fastest:
            assert abs(np.cumsum(durations) - 1000 * np.arange(1, frames + 1) / float(rate)).max() <= tick / 2 + 1e-6


def test_a_held_drawing_is_a_frame_of_the_clip():
    clip = ["retro", *SHORT, "--fps", 60]
    assert np.array_equal(rendered("f.gif", *clip), pictures(*clip)[::2])


@pytest.mark.parametrize("name, once", [("f.gif", None), ("f.apng", 1), ("f.webp", 1)])
def test_repeat_decides_whether_players_start_again(name, once):
    for repeat, plays in [("true", 0), ("false", once)]:
        run("render", "contour", *SHORT, *sets(f"repeat={repeat}"), "-o", name)
        assert Image.open(name).info.get("loop") == plays


@pytest.mark.parametrize("name, keys", [(name, []) for name in ALL] + [("f.webp", ["video.quality=90"])])
def test_max_bytes_gives_up_heat_levels_and_then_frames(name, keys):
    clip = ["render", *SOFT_FIRE, "--size", 64, "--duration", 1, *sets("glow.strength=0", *keys), "-o", name]
    run(*clip)
    whole = os.path.getsize(name)
    assert "to fit" not in run(*clip, "--max-bytes", whole).stderr
    for limit, keeps_frames in [(whole * 3 // 4, True), (whole // 8, False)]:
        warning = run(*clip, "--max-bytes", limit).stderr
        frames, durations = animation(name)
        assert limit / 2 < os.path.getsize(name) <= limit
        assert "heat levels" in warning and ("frames a second" in warning) != keeps_frames
        assert (len(frames) == 30) == keeps_frames
        assert frames.shape[1:3] == (64, 64) and round(sum(durations)) == 1000


def test_max_bytes_drops_the_glow_before_it_turns_to_rings():
    clip = ["render", *SOFT_FIRE, *SHORT, "-o", "f.apng"]
    run(*clip, *sets("paint.shades=64"), "--max-bytes", "1M")
    assert "64 heat levels and no glow" in run(*clip, "--max-bytes", os.path.getsize("f.apng") - 1).stderr


@pytest.mark.parametrize("name", ALL)
def test_a_limit_that_cannot_be_met_is_refused(name):
    assert "the smallest it gets is" in refusal("render", "contour", *SHORT, "--max-bytes", 100, "-o", name)
