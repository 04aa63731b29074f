"""Layers and keyframes through the formats, and the scenes of the presets and the manual."""
import json
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from media import ffmpeg
from program import ROOT, animation, field, pictures, rgba, run, sets
from sheets import visible, within
from vector import assert_overlap, rlottie, rsvg

SCENE = ROOT / "tests" / "support" / "scene.toml"
EXAMPLES = ROOT / "examples" / "scenes"


def test_every_raster_format_holds_the_same_scene():
    painted = pictures(SCENE)
    run("render", SCENE, "-o", "s.apng", "-o", "s.webp", "-o", "s.gif")
    assert (animation("s.apng")[0] == painted).all() and (animation("s.webp")[0] == painted).all()
    assert np.abs(animation("s.gif")[0].astype(int) - painted).mean() < 1
    assert (pictures(SCENE, "--frames", "3:5") == painted[3:5]).all()
    assert field(SCENE).shape == (6, 160, 200)


def test_vector_formats_hold_it_too():
    painted = pictures(SCENE)
    run("render", SCENE, "-o", "s.json", "-o", "s.ass")
    for seen, frame in zip(rlottie(Path("s.json").read_bytes(), range(6)), painted, strict=True):
        assert_overlap(seen, frame)
    run("render", SCENE, "--frames", "4:5", "-o", "s.svg")
    assert_overlap(rsvg("s.svg"), painted[4])
    ffmpeg("-f lavfi -i color=black:200x160:5:d=1.2,format=rgb24 -vf ass=s.ass ass_%d.png")
    for number, frame in enumerate(painted, 1):
        assert_overlap(rgba(f"ass_{number}.png"), frame)


@pytest.mark.parametrize("name, used", [("s.svg", "screen"), ("s.json", "screen"), ("s.ass", "normal")])
def test_a_format_that_lacks_a_blend_says_what_it_used(name, used):
    said = run("render", SCENE, *sets("layer.front.blend=add"), "-o", name).stderr
    assert f'cannot blend by add, so it uses {used} for the layer "front"' in said


def test_a_layered_gif_has_one_palette_and_what_stands_still_does_not_flicker():
    arguments = [SCENE, *sets("paint.style=smooth", "layer.front.blend=add", "layer.front.opacity=0.6",
                              "layer.back.glow.strength=0.4", "paint.range=[0.5, 1]")]
    painted = pictures(*arguments)
    run("render", *arguments, "-o", "s.gif")
    frames = animation("s.gif")[0]
    still = (painted == painted[0]).all((0, 3))
    assert still.mean() > 0.1 and (frames[:, still] == frames[0, still]).all()
    assert len(np.unique(frames.reshape(-1, 4).view("u4"))) <= 256
    assert np.abs(frames.astype(int) - painted).mean() < 3


def test_files_of_layers_are_found_beside_their_recipe():
    Path("art").mkdir()
    Image.new("RGBA", (4, 4), "teal").save("art/card.png")
    Path("art/red.hex").write_text("ff0000\n")
    Path("art/r.toml").write_text('size = [16, 16]\nduration = 0.1\nlayers = ["a", "b"]\n[layer.a]\nengine = "noise"\n'
                                  'paint = { palette = "red.hex", fade = 0 }\n[layer.b]\nengine = "none"\n'
                                  'fuel = { image = "card.png", channel = "alpha", position = [0.5, 0.5] }\n')
    picture = pictures("art/r.toml")[0]
    assert tuple(picture[0, 0]) == (255, 0, 0, 255) and tuple(picture[8, 8]) == (0, 128, 128, 255)


def test_keys_says_which_can_be_animated():
    listed = re.findall(r"^(\S+) = ", run("keys", "animate").stdout, re.MULTILINE)
    assert {"wind", "strength", "opacity", "fuel.angle", "flow.height", "paint.range"} <= set(listed)
    assert "seed" not in listed


def test_one_sheet_holds_ignite_loop_and_die_and_they_join():
    run("render", "pixel-torch", "-o", "t.tres")
    atlas = json.loads(Path("t.sheet.json").read_text())
    sheet = rgba("t.sheet.png")

    def frames(name):
        boxes = [atlas["frames"][frame]["frame"] for frame in atlas["animations"][name]]
        return visible(np.stack([sheet[within(box)] for box in boxes]))

    ignite, loop, die = map(frames, ["ignite", "loop", "die"])
    painted = pictures("pixel-torch")
    assert loop.shape[1:] == (64, 32, 4) and (loop == visible(painted)).all()
    assert (ignite[-1] == loop[-1]).all() and (die[0] == loop[0]).all()
    assert (ignite[0] == die[-1]).all() and ignite[0, 40:].any() and not ignite[0, :36].any()
    assert [(anim["key"], anim["repeat"]) for anim in atlas["anims"]] == [("t_ignite", 0), ("t_loop", -1), ("t_die", 0)]
    assert re.findall(r'"loop": (\w+),\n"name": &"(\w+)"', Path("t.tres").read_text()) == [
        ("false", "ignite"), ("true", "loop"), ("false", "die")]


def test_the_stinger_hides_all_around_its_middle_and_nothing_at_its_ends():
    alpha = pictures("stinger", "--size", "96x54")[..., 3]
    middle = len(alpha) // 2
    assert (alpha[middle - 4:middle + 4] == 255).all() and not alpha[[0, -1]].any()


def test_the_reveal_starts_and_ends_empty():
    alpha = pictures("reveal", "--size", "96x54", "--fps", 10)[..., 3]
    assert not alpha[[0, -1]].any() and alpha[len(alpha) // 2].max() == 255


def test_paper_starts_as_the_whole_picture_and_ends_empty():
    Image.new("RGB", (30, 30), "teal").save("photo.png")
    frames = pictures("paper", "--image", "photo.png", "--size", "96x54", "--fps", 10)
    assert (frames[0] == (0, 128, 128, 255)).all() and not frames[-1, ..., 3].any()


def test_the_frames_window_is_clear():
    alpha = pictures("frame", "--size", "160x104", "--duration", 0.5)[..., 3]
    assert not alpha[:, 22:82, 25:135].any() and alpha[:, 19, 25:135].all()


@pytest.mark.parametrize("name", ["camp", "walker"])
def test_the_examples_render_without_a_warning(name):
    assert "warning" not in run("render", EXAMPLES / f"{name}.toml", "--size", "48x64", "-o", "e.tres").stderr
