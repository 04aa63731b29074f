"""Sheets of a given grid and size, and the passes beside a sheet."""
import json
import os
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from program import ROOT, SOFT_FIRE, pictures, refusal, rgba, run, sets
from sheets import ALL, FLAME, PASSES, cells_of, entries, frames_of, sheet, visible, within


def test_a_loop_fills_exactly_those_cells_and_pixels():
    image, atlas = sheet(*SOFT_FIRE, *sets("sheet.grid=4x2", "sheet.size=128x96", "duration=2"))
    assert image.shape == (96, 128, 4) and (atlas["meta"]["columns"], atlas["meta"]["rows"]) == (4, 2)
    assert atlas["meta"]["frameRate"] == 4
    same = pictures(*SOFT_FIRE, "--size", "28x44", "--fps", 4, "--duration", 2)
    assert np.array_equal(visible(cells_of(image, 4, 2)[:, 2:-2, 2:-2]), visible(same))


@pytest.mark.parametrize("clip", [
    ["explosion"], ["pixel-explosion"], [*SOFT_FIRE, *sets("burn.ignite=0.5")], [*SOFT_FIRE, *sets("burn.die=1")],
    [*SOFT_FIRE, *sets("start=0.6", "end=1.2")]])
def test_no_cell_of_a_one_shot_is_blank(clip):
    image, atlas = sheet(*clip, *sets("sheet.grid=4x4", "sheet.size=144"))
    assert image.shape == (144, 144, 4) and len(atlas["frames"]) == 16
    assert cells_of(image, 4, 4)[..., 3].max(axis=(1, 2)).min() >= 8


def test_the_whole_action_is_in_the_grid():
    image, _ = sheet(*SOFT_FIRE, *sets("start=0.6", "end=1.2", "sheet.grid=4x4", "sheet.size=144"))
    cover = cells_of(image, 4, 4)[..., 3].mean(axis=(1, 2))
    assert max(cover[0], cover[-1]) < 0.5 * cover.max()


@pytest.mark.parametrize("keys", [["sheet.ignite=0.3", "sheet.die=0.6"], ["sheet.ignite=0.3"], ["sheet.die=0.6"]])
def test_ignite_loop_and_die_share_the_cells(keys):
    clip = [*SOFT_FIRE, "--size", 20, "--duration", 1]
    image, atlas = sheet(*clip, *sets(*keys, "sheet.grid=5x5"))
    assert sum(map(len, atlas["animations"].values())) == 25 and len(atlas["animations"]) == len(keys) + 1
    assert cells_of(image, 5, 5)[..., 3].max(axis=(1, 2)).min() >= 8
    loop = np.stack([image[within(atlas["frames"][name]["frame"])] for name in atlas["animations"]["loop"]])
    assert np.array_equal(visible(loop), visible(pictures(*clip, "--fps", atlas["meta"]["frameRate"])))


@pytest.mark.parametrize("keys", [[], ["sheet.ignite=0.3"], ["sheet.ignite=0.3", "sheet.die=0.3"]])
def test_a_fire_that_never_shows_still_fills_its_grid(keys):
    said = run("render", "contour", "--size", 4, *sets(*keys, "noise.formula=0", "sheet.grid=2x2"), "-o", "f.tres")
    assert "nothing shows in 4 of the cells" in said.stderr
    assert len(json.loads(Path("f.sheet.json").read_text())["frames"]) == 4


def test_a_typed_rate_stands_and_the_duration_gives_way():
    assert sheet(*SOFT_FIRE, "--size", 8, "--fps", 24, *sets("sheet.grid=3x2"))[1]["meta"]["frameRate"] == 24
    said = run("render", *SOFT_FIRE, "--size", 8, "--fps", 24, "--duration", 2, *sets("sheet.grid=3x2"), "-o", "f.tres")
    assert "has 3 frames a second, in place of 24" in said.stderr and "6 frames on a sheet of 36x24" in said.stderr


@pytest.mark.parametrize("seconds", [0.01, 100])
def test_a_clip_too_short_or_long_for_any_rate_is_retimed(seconds):
    assert len(sheet(*SOFT_FIRE, "--size", 8, "--duration", seconds, *sets("sheet.grid=3x3"))[1]["frames"]) == 9


def test_a_size_alone_finds_its_grid():
    image, atlas = sheet(*SOFT_FIRE, *sets("duration=0.5", "sheet.size=128"))
    assert image.shape == (128, 128, 4) and (atlas["meta"]["columns"], atlas["meta"]["rows"]) == (4, 4)


@pytest.mark.parametrize("arguments, cause", [
    (sets("sheet.grid=8x8", "sheet.size=32"), "32x32 pixels cannot hold 8x8 cells: each needs 5 pixels"),
    (sets("sheet.grid=6x6", "sheet.size=1024"), "sheet.size=[1020,1020] would do"),
    (sets("sheet.grid=8x8", "sheet.size=16384"), "it would fit with sheet.size="),
    (sets("sheet.grid=8x8", "sheet.columns=4"), "the grid has 8"),
    (sets("sheet.size=256", "sheet.trim=true"), "nothing to gain"),
    (sets("sheet.grid=8x8", "sheet.power_of_two=true"), "give a sheet.size"),
    (sets("sheet.grid=2x1", "sheet.ignite=1", "sheet.die=1"), "3 animations need more cells"),
    ([*sets("sheet.grid=8x8"), "--frames", "0:3"], "cannot be a part of it"),
])
def test_a_flipbook_that_cannot_be_is_refused(arguments, cause):
    assert cause in refusal("render", "bonfire", *arguments, "-o", "f.sheet.png")


def test_gamemakers_name_makes_its_strip():
    clip = [*SOFT_FIRE, "--size", "20x30", "--duration", 1]
    run("render", *clip, *sets("passes=emission"), "-o", "f_strip6.png")
    assert sorted(os.listdir()) == ["f_emission_strip6.png", "f_strip6.json", "f_strip6.png"]
    assert np.array_equal(visible(cells_of(rgba("f_strip6.png"), 6, 1)), visible(pictures(*clip, "--fps", 6)))
    assert "from 1 to 256" in refusal("render", *clip, "-o", "f_strip99999999999.png")


def test_the_pivot_is_the_anchor():
    for entry in entries(sheet(*FLAME)[1]):
        assert entry["pivot"] == entry["anchor"] and entry["pivot"]["y"] > 0.6


def test_passes_are_laid_out_as_the_colours_are():
    clip = [*FLAME, *sets("glow.strength=0", "sparks.rate=0", "sheet.ignite=0.2")]
    plain, _ = sheet(*clip)
    image, atlas = sheet(*clip, *sets(ALL))
    assert np.array_equal(image, plain) and atlas["meta"]["passes"] == {n: f"f.sheet.{n}.png" for n in PASSES}
    whole = {name: rgba(f"f.sheet.{name}.png") for name in PASSES}
    assert abs(whole["normal"][..., 3].astype(int) - image[..., 3]).max() <= 1
    _, trimmed = sheet(*clip, *sets(ALL, "sheet.trim=true"))
    for name, entry in trimmed["frames"].items():
        assert entry["trimmed"]
        for kind in "emission", "light", "normal":
            frame = whole[kind][within(atlas["frames"][name]["frame"])]
            cut = rgba(f"f.sheet.{kind}.png")[within(entry["frame"])]
            assert np.array_equal(cut, frame[within(entry["spriteSourceSize"])])


def test_flames_move_up_and_the_fastest_fills_the_range():
    image, atlas = sheet(*FLAME, *sets("passes=motion"))
    motion = frames_of(rgba("f.sheet.motion.png"), atlas)[..., :2] / 127.5 - 1
    assert motion[frames_of(image, atlas)[..., 3] > 128].mean(axis=0)[1] > 0.2 and abs(motion).max() > 0.98


def test_passes_go_to_the_outputs_that_hold_them():
    clip = ["render", *FLAME, *sets("passes=light")]
    assert "f.gif cannot hold them; write a .sheet.png" in refusal(*clip, "-o", "f.gif", "-o", "f.svg")
    assert "cannot go to a pipe" in refusal(*clip, "-o", "-", "--format", "sheet")
    run(*clip, "-o", "f.gif", "-o", "f.sheet.png", "-o", "f.tres")
    assert Path("f.gif").exists() and Path("f.sheet.light.png").exists()


def test_a_grid_with_no_sheet_says_so():
    small = ["render", "contour", "--size", 16, "--duration", 0.2, *sets("sheet.grid=2x2")]
    assert "NAME.sheet.png" in run(*small, "-o", "still.png").stderr
    assert "NAME.sheet.png" not in run(*small, "-o", "still.png", "-o", "f.sheet.png").stderr


def test_a_vector_format_says_what_it_leaves_out():
    Image.new("RGB", (24, 32), "gray").save("wall.png")
    said = run("render", *FLAME, "--backdrop", "wall.png", "-o", "f.svg", "-o", "f.png").stderr
    assert said.count("leaves out") == 1 and "f.svg leaves out the backdrop, the firelight and the haze" in said
    assert "leaves out the backdrop, which" in run("render", *FLAME, "--backdrop", "wall.png", "-o", "f.json",
                                                   *sets("light.strength=0", "haze.strength=0")).stderr


def test_additive_flames_have_colour_above_alpha():
    image, _ = sheet(*FLAME, *sets("paint.additive=1", "sheet.pixels=premultiplied"))
    assert (image[..., 0].astype(int) - image[..., 3]).max() > 100


@pytest.mark.parametrize("engine", ["Godot 4", "Unity", "Unreal", "GameMaker", "Roblox", "VRChat"])
def test_the_manuals_command_for_each_engine(engine):
    """With a quick fire in place of the explosion."""
    words = re.search(rf"^\| {engine} \| `(.*?)`", (ROOT / "docs/games.md").read_text(), re.MULTILINE)[1]
    run("render", "droplets", *sets("burn.die=1", "cell=8"), *words.split())
    meta = json.loads(next(Path().glob("*.json")).read_text())["meta"]
    side = re.search(r"sheet.size=(\d+)", words)
    wanted = ((int(side[1]), int(side[1])), 8, 8) if side else ((32 * 128, 128), 32, 1)
    assert (Image.open(meta["image"]).size, meta["columns"], meta["rows"]) == wanted
    assert engine != "VRChat" or meta["frameRate"] == 30
