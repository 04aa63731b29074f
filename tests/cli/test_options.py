"""Every preset, and some stacks, against the options that people type first: each does what it promises, or is refused.

A seeded share runs by default. BRAZIER_SHARE=1 runs them all."""
import functools
import os
import random
import tomllib

import numpy as np
import pytest
from PIL import Image, ImageDraw

from program import piped, presets, refusal, run

STACKS = ["smoke title", "smoke torch", "chimney bonfire", "slash campfire", "explosion title"]
MADE_AROUND_THEIR_FUEL = {"slash", "pixel-torch", "mushroom", "muzzle", "ground-explosion"}
ROWS = 48
FPS = 5


@functools.cache
def recipe(names):
    return tomllib.loads(run("presets", names.split()[-1]).stdout)


def own_size(names):
    width, height = recipe(names).get("size", [256, 256])
    return round(width * ROWS / height), ROWS


def usual_fps(names):
    """A flash would be over between two of the usual frames."""
    seconds = recipe(names).get("duration", 2)
    return FPS if seconds > 0.5 else round(6 / seconds)


def frames(names, *options, size=None, fps=None):
    return piped(*names.split(), "--fps", fps or usual_fps(names), *options, size=size or own_size(names)).astype(int)


plain = functools.cache(frames)


def light(clip):
    """How much each pixel shows over black."""
    return clip[..., :3].max(-1) * clip[..., 3] / 255


def is_one_shot(names):
    return not recipe(names).get("loop", True)


def check_fuel(names, *options):
    if names in MADE_AROUND_THEIR_FUEL:
        clip = [names, "--size", "{}x{}".format(*own_size(names)), "--fps", FPS, *options]
        assert "made around its own fuel" in refusal("render", *clip, "--format", "rgba", "-o", "-")
        return None
    clip = frames(names, *options)
    assert (clip != plain(names)).any(-1).mean() > 0.005
    for end in (0, -1):
        assert clip[end, ..., 3].any() == plain(names)[end, ..., 3].any()
    if (plain(names)[..., 3] == 255).all((1, 2)).any() and names != "paper":
        assert (clip[..., 3] == 255).all((1, 2)).any(), "what covered the canvas still does"
    return clip


def check_text(names):
    if (clip := check_fuel(names, "--text", "HOT")) is not None:
        assert (clip != frames(names, "--text", "IWI")).any(-1).mean() > 0.005


def check_image(names):
    logo = Image.new("RGBA", (32, 32))
    ImageDraw.Draw(logo).ellipse((0, 0, 31, 31), "#00ff00")
    logo.save("logo.png")
    if (clip := check_fuel(names, "--image", "logo.png")) is not None:
        is_green = (clip[..., 1] > 200) & (clip[..., 0] < 60) & (clip[..., 2] < 60) & (clip[..., 3] > 200)
        assert is_green.mean((1, 2)).max() > 0.01


def check_palette(names):
    clip = frames(names, "--palette", "#001000,#008000,#40ff40")
    red, green, blue = (clip[..., :3] * clip[..., 3:]).reshape(-1, 3).sum(0) - (
        clip[..., :3].min(-1) * clip[..., 3]).sum()
    # The paper and the torch's handle keep their own colours.
    assert green > (0.3 if names in ("paper", "pixel-torch") else 2) * max(red, blue)
    assert (clip != plain(names)).any()


def check_seed(names):
    clips = [plain(names), frames(names, "--seed", 2), frames(names, "--seed", 3)]
    assert (clips[0] != clips[1]).any() and (clips[1] != clips[2]).any()
    assert 0.5 < light(clips[1]).mean() / light(clips[0]).mean() < 2


def check_shape(size, names):
    before, clip = light(plain(names)).max(0), light(frames(names, size=size)).max(0)
    assert clip.max() > 0.5 * before.max()
    # The classic formula of contour goes by shares of the width, so its foot may touch the side of any canvas.
    for side in (0, -1) if names != "contour" else ():
        assert (clip[:, side].max() > 24) == (before[:, side].max() > 24), "it is cut off, or a wall ends short"


def check_duration(names):
    seconds = recipe(names).get("duration", 2)
    fps = max(2, round(12 / seconds))
    usual = frames(names, fps=fps)
    for stretch in (0.5, 2):
        clip = frames(names, "--duration", seconds * stretch, fps=fps / stretch)
        assert len(clip) == len(usual)
        if is_one_shot(names):
            cover, wanted = clip[..., 3].mean((1, 2)), usual[..., 3].mean((1, 2))
            assert np.abs(cover - wanted).mean() < 0.2 * wanted.max()
        else:
            assert 0.7 < light(clip).mean() / light(usual).mean() < 1.4


def check_fps(names):
    clip, usual = frames(names, fps=3 * usual_fps(names)), plain(names)
    assert abs(len(clip) - 3 * len(usual)) <= 2
    assert 0.7 < light(clip).mean() / light(usual).mean() < 1.4


CHECKS = {"text": check_text, "image": check_image, "palette": check_palette, "seed": check_seed,
          "square": functools.partial(check_shape, (ROWS, ROWS)), "tall": functools.partial(check_shape, (54, 96)),
          "wide": functools.partial(check_shape, (4 * ROWS, ROWS)), "duration": check_duration, "fps": check_fps}
CASES = [(names, option) for names in presets() + STACKS for option in CHECKS]
SHARE = random.Random(1).sample(CASES, round(len(CASES) * float(os.environ.get("BRAZIER_SHARE", 0.06))))


@pytest.mark.parametrize("names, option", sorted(SHARE))
def test_an_option_does_what_it_promises(names, option):
    CHECKS[option](names)


@pytest.mark.parametrize("names, option", [
    ("smoke title", "text"), ("smoke torch", "image"), ("stinger", "image"), ("explosion", "text"), ("slash", "text"),
    ("sticker", "palette"), ("icon", "palette"), ("chimney", "palette"), ("frame", "square"), ("karaoke", "square"),
    ("slash", "tall"), ("reveal", "duration"), ("stinger", "duration"), ("burst", "duration")])
def test_those_that_are_easiest_to_get_wrong(names, option):
    CHECKS[option](names)
