"""Sprite sheets, their atlases and Godot's resource. tests/web/games.test.js plays them in real engines."""
import json
import os
import re
from pathlib import Path

import numpy as np
import pytest
from program import SOFT_FIRE, field, pictures, refusal, run, sets
from sheets import cells_of, entries, frames_of, sheet, visible, within

CLIP = [*SOFT_FIRE, "--size", "40x56", "--fps", 10, "--duration", 1.1]
WITH_MARGINS = sets("glow.strength=0", "sparks.rate=0", "paint.range=[0.6,0.8]")


@pytest.mark.parametrize("keys", [[], ["sheet.trim=true"], ["sheet.columns=1"], ["sheet.columns=99"],
                                  ["sheet.padding=0", "sheet.extrude=0"], ["sheet.padding=5", "sheet.extrude=3"],
                                  ["sheet.power_of_two=true", "sheet.trim=true", "burn.ignite=0.3"]])
def test_the_atlas_finds_every_frame(keys):
    clip = [*CLIP, *WITH_MARGINS, *sets(*keys)]
    image, atlas = sheet(*clip)
    assert np.array_equal(visible(frames_of(image, atlas)), visible(pictures(*clip)))
    assert atlas["meta"]["size"] == {"w": image.shape[1], "h": image.shape[0]}
    assert atlas["meta"]["image"] == "f.sheet.png"


@pytest.mark.parametrize("keys, width, height", [
    ([], 4 * 44, 3 * 60),
    (["sheet.columns=6"], 6 * 44, 2 * 60),
    (["sheet.padding=0", "sheet.extrude=0"], 4 * 40, 3 * 56),
    (["sheet.power_of_two=true"], 256, 256),
])
def test_the_grid(keys, width, height):
    assert sheet(*CLIP, *sets(*keys))[0].shape == (height, width, 4)


def test_cutting_into_equal_cells_centres_each_frame():
    image, atlas = sheet(*CLIP)
    cells = cells_of(image, atlas["meta"]["columns"], atlas["meta"]["rows"])
    assert cells.shape[1:3] == (60, 44)
    assert np.array_equal(cells[:11, 2:-2, 2:-2], frames_of(image, atlas))


def test_trimming_keeps_just_the_bounds_of_all_frames():
    _, rows, columns = pictures(*CLIP, *WITH_MARGINS)[..., 3].nonzero()
    bounds = {"x": columns.min(), "y": rows.min(), "w": np.ptp(columns) + 1, "h": np.ptp(rows) + 1}
    assert bounds["w"] < 40 and bounds["h"] < 56
    for entry in entries(sheet(*CLIP, *WITH_MARGINS, *sets("sheet.trim=true"))[1]):
        assert entry["trimmed"] and entry["spriteSourceSize"] == bounds


def test_an_empty_fire_trims_to_one_pixel():
    image, atlas = sheet("contour", "--size", 8, *sets("noise.formula=0", "sheet.trim=true"))
    assert not image[..., 3].any() and entries(atlas)[0]["frame"]["w"] == 1


def test_the_anchor_is_at_the_base_of_the_fuel_unless_given():
    placed = ["pixel", "--size", 64, "--duration", 0.1,
              *sets("fuel.shape=rectangle", "fuel.position=[0.3,0.6]", "fuel.size=[0.2,0.2]")]
    assert entries(sheet(*placed)[1])[0]["anchor"] == pytest.approx({"x": 0.3, "y": 0.7}, abs=0.03)
    assert entries(sheet(*placed, *sets("sheet.anchor=[0.5,1]"))[1])[0]["anchor"] == {"x": 0.5, "y": 1}


@pytest.mark.parametrize("tile", [False, True])
def test_a_filter_at_the_edge_meets_the_frame_itself(tile):
    image, atlas = sheet(*CLIP, *sets("background=blue", f"tile={json.dumps(tile)}", "noise.formula=noise"))
    for entry in entries(atlas):
        frame = np.pad(image[within(entry["frame"])], [(1, 1), (0, 0), (0, 0)], "edge")
        frame = np.pad(frame, [(0, 0), (1, 1), (0, 0)], "wrap" if tile else "edge")
        assert np.array_equal(image[within(entry["frame"], 1)], frame)


def test_no_clear_pixel_is_darker_than_what_it_borders():
    image, _ = sheet(*CLIP, *sets('paint.palette=["none","#ff8000","#ffff00"]', "glow.strength=0", "fuel.shape=ring",
                                  "fuel.draw=color", "fuel.color=#ff00ff"))
    assert (image[..., 3] == 0).any() and image[..., 0].min() == 255


def test_premultiplied_and_additive_pixels():
    straight = pictures(*CLIP).astype(float)
    light = np.round(straight[..., :3] * straight[..., 3:] / 255)
    premultiplied = frames_of(*sheet(*CLIP, *sets("sheet.pixels=premultiplied")))
    assert np.array_equal(premultiplied, np.concatenate([light, straight[..., 3:]], axis=3))
    image, atlas = sheet(*CLIP, *sets("sheet.pixels=additive"))
    assert np.array_equal(frames_of(image, atlas)[..., :3], light) and image[..., 3].min() == 255


@pytest.mark.parametrize("style", ["smooth", "bands", "pixel"])
def test_the_heat_pass_is_the_place_in_the_palette(style):
    glow = f"glow.strength={int(style != 'pixel')}"  # the pixel style refuses one
    clip = [*CLIP, *sets("sparks.rate=0", "cell=1", "paint.range=[0.2,0.7]", glow, f"paint.style={style}")]
    grey = frames_of(*sheet(*clip, *sets("sheet.pixels=heat")))
    place = np.clip((field(*clip) - 0.2) / 0.5, 0, 1)
    assert abs(grey[..., :3] - 255 * place[..., None]).max() < 0.6 and grey[..., 3].min() == 255


@pytest.mark.parametrize("keys, count", [(["sheet.max_size=128"], 4), (["sheet.max_size=256", "sheet.columns=11"], 5),
                                         (["sheet.max_size=170"], 5), (["sheet.max_size=128", "sheet.trim=true"], 4),
                                         (["sheet.max_size=200", "sheet.ignite=0.1", "sheet.die=0.1"], 4)])
def test_each_setting_that_a_refusal_offers_fits(keys, count):
    message = refusal("render", *CLIP, *sets(*keys), "-o", "f.sheet.png")
    offers = re.split(", | or ", message.split("it would fit with ")[1])
    assert len(offers) == count, message
    for offer in offers:
        run("render", *CLIP, *sets(*keys, *re.findall(r"\S+=\S+", offer)), "-o", "f.sheet.png")


def test_the_largest_texture_is_4096_unless_told():
    assert "sheet.max_size is 4096" in refusal("render", "--size", 600, "--duration", 2, "--fps", 30, "-o", "f.tres")


def read_godot(path):
    """Sections of a text resource, as (kind, attributes, properties). Its values are JSON but for the constructors."""
    def value(text):
        return json.loads(re.sub(r"\b([A-Z]\w+)\((.*?)\)", r'["\1", \2]', text).replace('&"', '"'))

    _, *parts = re.split(r"^\[(\w+)(.*)\]$", Path(path).read_text(), flags=re.M)
    sections = []
    for kind, attributes, body in zip(parts[::3], parts[1::3], parts[2::3]):
        _, *pairs = re.split(r"^([\w/]+) = ", body, flags=re.M)
        named = {key: json.loads(text) for key, text in re.findall(r'(\w+)=("(?:\\.|[^"])*"|\d+)', attributes)}
        sections.append((kind, named, dict(zip(pairs[::2], map(value, pairs[1::2])))))
    return sections


@pytest.mark.parametrize("repeat", [True, False])
def test_godot_is_told_what_the_atlas_says(repeat):
    keys = sets("sheet.trim=true", f"repeat={json.dumps(repeat)}", "sheet.anchor=[0.25,1]")
    run("render", *CLIP, *WITH_MARGINS, *keys, "-o", "f.tres")
    header, texture, *regions, resource = read_godot("f.tres")
    assert header == ("gd_resource", {"type": "SpriteFrames", "load_steps": 13, "format": 3}, {})
    assert texture == ("ext_resource", {"type": "Texture2D", "path": "f.sheet.png", "id": "1"}, {})
    atlas = json.loads(Path("f.sheet.json").read_text())
    for i, (region, entry) in enumerate(zip(regions, entries(atlas), strict=True)):
        box, kept = entry["frame"], entry["spriteSourceSize"]
        assert region == ("sub_resource", {"type": "AtlasTexture", "id": f"f{i}"}, {
            "atlas": ["ExtResource", "1"], "region": ["Rect2", box["x"], box["y"], box["w"], box["h"]],
            "margin": ["Rect2", kept["x"], kept["y"], 40 - box["w"], 56 - box["h"]], "filter_clip": True})
    frames = [{"duration": 1, "texture": ["SubResource", f"f{i}"]} for i in range(11)]
    animation = {"frames": frames, "loop": repeat, "name": "default", "speed": 10}
    assert resource == ("resource", {}, {"animations": [animation], "metadata/offset": ["Vector2", 10, -28]})
    assert atlas["anims"][0]["repeat"] == (-1 if repeat else 0)


def test_a_name_stays_a_name_and_is_relative_to_its_folder():
    name = 'my "fire" \\ ü.v2'
    os.mkdir("art")
    run("render", *CLIP, "-o", f"art/{name}.tres", "-o", f"art/{name}.sheet.png")
    assert sorted(os.listdir("art")) == [name + ending for ending in (".sheet.json", ".sheet.png", ".tres")]
    assert read_godot(f"art/{name}.tres")[1][1]["path"] == name + ".sheet.png"
    atlas = json.loads(Path(f"art/{name}.sheet.json").read_text())
    assert atlas["meta"]["image"] == name + ".sheet.png" and atlas["animations"][name][0] == name + "_00"


def test_a_tres_cannot_go_to_a_pipe():
    assert "sheet beside it" in refusal("render", *CLIP, "-o", "-", "--format", "tres")


def test_the_summary_counts_the_frames_of_every_animation():
    clip = ["contour", "--size", 32, "--fps", 8, "--duration", 1, *sets("sheet.ignite=0.3", "sheet.die=0.3")]
    assert "24 frames on a sheet" in run("render", *clip, "-o", "f.sheet.png").stderr


def test_the_summary_gives_the_sheets_size_and_waste_is_pointed_out():
    clip = ["render", "contour", "--size", 32, "--fps", 16, "--duration", 1, *sets("sheet.power_of_two=true"),
            "-o", "f.sheet.png"]
    said = run(*clip).stderr
    assert "32x32, 16 frames on a sheet of 256x128" in said
    assert "fill 50%; it would be 128x128 with sheet.padding=0 and sheet.extrude=0, or " in said
    said = run(*clip, *sets("sheet.padding=0", "sheet.extrude=0")).stderr
    assert "on a sheet of 128x128" in said and "power_of_two" not in said


@pytest.mark.parametrize("pixels", ["straight", "premultiplied"])
def test_the_atlas_says_whether_its_pixels_are_premultiplied(pixels):
    run("render", "contour", "--size", 8, "--duration", 0.1, *sets(f"sheet.pixels={pixels}"), "-o", "f.sheet.png")
    assert json.loads(Path("f.sheet.json").read_text())["meta"]["premultipliedAlpha"] == (pixels == "premultiplied")
