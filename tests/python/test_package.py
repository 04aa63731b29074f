"""`import brazier`, against the command."""
import base64
import copy
import io
import os
import pickle
import re
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import brazier
from media import beats, ffmpeg, save_sound
from program import ROOT, animation, field, pictures, presets, refusal, run

SCENE = ROOT / "tests/support/scene.toml"
SONG = """[Script Info]
PlayResX: 320
PlayResY: 180
[V4+ Styles]
Format: Name, Fontname, Fontsize, PrimaryColour, Alignment
Style: Default,DejaVu Sans,30,&HFFFFFF,2
[Events]
Format: Layer, Start, End, Style, Text
Dialogue: 0,0:00:00.00,0:00:01.00,Default,Fire
"""
SMALL = ["--size", "48x32", "--duration", "0.3"]


def small(name="torch", **keys):
    recipe = brazier.Recipe.load(name)
    for key, value in {"size": (48, 32), "duration": 0.3, **keys}.items():
        recipe.set(key, value)
    return recipe


def slow():
    """Minutes of work, and one frame far into it takes them all."""
    return small("explosion", size=(512, 512), duration=60)


def corner():
    mask = np.zeros((32, 48), bool)
    mask[24:30, 4:16] = True
    return mask


def halves_alight(fuel):
    return [half.any() for half in np.array_split(fuel, 2, axis=1)]


@pytest.mark.filterwarnings("ignore:.*(loop|clip's end):brazier.FireWarning")
@pytest.mark.parametrize("name", ["torch", "title", SCENE, ROOT / "examples/scenes/walker.toml"], ids=os.path.basename)
def test_frames_and_fields_are_the_commands(name):
    recipe = brazier.Recipe.load(name)
    recipe.apply({"size": (48, 32), "duration": 0.3})
    fire = brazier.Fire(recipe)
    wanted = pictures(name, *SMALL)
    assert wanted.any() and len(fire) == len(wanted)
    assert np.array_equal(np.stack(list(fire)), wanted)
    fire.seek(1)
    assert np.array_equal(fire.field().clip(0, 1), field(name, *SMALL)[1].clip(0, 1))


def test_files_are_the_commands():
    run("render", "contour", *SMALL, "--frames", "2:7", "-o", "a.gif", "-o", "a.svg")
    told = []
    made = brazier.export(small("contour"), "é.gif", Path("b.svg"), frames=range(2, 7), progress=told.append)
    assert made[0] == brazier.Exported([Path("é.gif")], os.path.getsize("a.gif"), (48, 32), 5)
    assert Path("é.gif").read_bytes() == Path("a.gif").read_bytes()
    assert Path("b.svg").read_bytes() == Path("a.svg").read_bytes()
    assert told[-1] == 1


def test_subtitles_are_the_commands():
    Path("song.ass").write_text(SONG)
    run("subs", "song.ass", "-o", "a.ass", "--palette", "blue")
    said = subprocess.check_output([sys.executable, ROOT / "examples/karaoke.py", "song.ass", "b.ass", "default"])
    assert said == b"lines alight: 1\n"
    assert Path("b.ass").read_bytes() == Path("a.ass").read_bytes()
    with pytest.raises(brazier.Error, match="Nobody"):
        brazier.burn_subtitles("karaoke", "song.ass", "c.ass", actors=["Nobody"])


def test_linear_frames_and_passes_come_as_floats():
    fire = brazier.Fire(small())
    painted = fire.paint() / 255
    assert np.abs(fire.paint_premultiplied()[..., :3] / 255 - painted[..., :3] * painted[..., 3:]).max() < 0.003
    linear = fire.paint_linear()
    assert (linear.shape, linear.dtype) == (painted.shape, np.float32) and linear.max() > 2
    assert np.allclose(fire.paint_pass("emission"), linear, atol=0.01)
    assert fire.paint_pass("motion")[..., 1].max() > 0.1
    with pytest.raises(brazier.Error, match='there is no pass "depth"'):
        fire.paint_pass("depth")


def test_shapes_come_by_band_ring_and_layer():
    shapes = brazier.Fire(SCENE).trace()
    assert [band for layer in shapes.layers for band in layer.bands] == shapes.bands
    [bar] = [band for band in shapes.layers[1].bands if band.rings]
    [ring] = bar.rings
    assert bar.color == (0, 0xc0, 0, 255) and ring.shape[1:] == (3, 2)
    assert [ring[:, 2, 1].min(), ring[:, 2, 1].max()] == pytest.approx([0.55 * 160, 0.85 * 160], abs=1)


def test_a_recipe_takes_and_gives_pythons_values():
    recipe = brazier.Recipe()
    for key, value, back in [("size", np.array([64, 32]), [64, 32]), ("size", "20x10", [20, 10]),
                             ("seed", np.int64(7), 7), ("loop", False, False), ("wind", np.float32(0.5), 0.5),
                             ("Fuel.Text", '"123" 🔥\n', '"123" 🔥\n'), ("fuel.image", Path("a b.png"), "a b.png"),
                             ("animate.wind", [(0, 0), (1, 1, "linear")], [[0, 0], [1, 1, "linear"]])]:
        recipe.set(key, value)
        assert recipe.get(key) == back
    recipe.set("fps", Fraction(30000, 1001))
    assert recipe.frame_rate == Fraction(30000, 1001)
    for other in (copy.copy(recipe), copy.deepcopy(recipe), pickle.loads(pickle.dumps(recipe)), eval(repr(recipe))):
        assert other == recipe
        other.reset("seed")
        assert other != recipe
    assert brazier.Recipe.stack(["smoke", brazier.Recipe.preset("torch")]).layers == ["smoke", "torch"]


def test_every_key_takes_back_what_it_gives():
    recipe = brazier.Recipe()
    for name, key in brazier.keys().items():
        recipe.set(name, recipe.get(name))
        assert recipe.get(name) == key["defaultValue"], name
    assert list(brazier.presets()) == presets()
    assert "gif" in brazier.formats() and "blue" in brazier.palettes() and "flow" in brazier.engines()
    assert run("--version").stdout.split() == ["brazier", brazier.__version__]


def test_any_array_is_fuel():
    mask = corner()
    grey = mask.astype(np.uint8) * 255
    wanted = brazier.Fire(small(), grey).fuel()
    assert halves_alight(wanted) == [True, False]
    for fuel in [mask, mask * 1.0, np.where(mask, 7, np.nan).astype(np.float16), grey.astype(">u2") * 257,
                 mask.astype(int), mask.astype(np.uint8), grey.astype(np.uint16),
                 grey.tolist(), np.asfortranarray(grey), grey[::-1].copy()[::-1],
                 np.dstack([0 * grey, grey, 0 * grey]), np.dstack([~grey] * 3 + [grey]), np.dstack([~grey, grey]),
                 Image.fromarray(grey), Image.fromarray(mask), Image.fromarray(grey).convert("RGB").quantize()]:
        assert np.array_equal(brazier.Fire(small(), fuel).fuel(), wanted)


def test_a_fuel_that_fades_to_ones_is_no_mask():
    fire = brazier.Fire(small(), corner().astype(np.uint8) * 255)
    fire.set_fuel(corner().astype(np.uint8))
    assert fire.fuel().max() < 0.01


def test_an_array_that_no_layer_would_burn_is_refused():
    with pytest.raises(brazier.Error, match="layer"):
        brazier.Fire("pixel-torch", corner())
    assert halves_alight(brazier.Fire("pixel-torch", {"flame": corner()}).fuel("flame")) == [True, False]


def test_apply_does_what_the_commands_options_do():
    recipe = brazier.Recipe.preset("reveal")
    recipe.apply({"size": (48, 24), "duration": 0.4, "fuel.text": '"A"'})
    brazier.export(recipe, "a.rgba")
    run("render", "reveal", "--size", "48x24", "--duration", 0.4, "--text", '"A"', "-o", "b.rgba")
    assert Path("a.rgba").read_bytes() == Path("b.rgba").read_bytes()


def test_two_threads_that_iterate_one_fire_both_get_its_frames():
    fire = brazier.Fire(small())
    with ThreadPoolExecutor(2) as pool:
        for frames in list(pool.map(list, [fire, fire])):
            assert np.array_equal(frames, list(fire))


def test_own_fuel_replaces_a_text_and_reaches_files_and_layers():
    recipe = small("title")
    brazier.export(recipe, "a.rgba", fuel=corner())
    assert Path("a.rgba").read_bytes() == np.stack(list(brazier.Fire(recipe, corner()))).tobytes()
    assert halves_alight(brazier.Fire(recipe, corner()).fuel()) == [True, False]

    fire = brazier.Fire(SCENE, {"bar": corner()})
    assert halves_alight(fire.fuel("bar")) == [True, False]
    card = fire.fuel("card")
    fire.set_fuel(corner()[:, ::-1], "bar")
    assert halves_alight(fire.fuel("bar")) == [False, True] and np.array_equal(fire.fuel("card"), card)


def test_it_paints_into_any_part_of_an_array():
    fire = brazier.Fire(small())
    sheet = np.zeros((64, 96, 4), np.uint8)
    fire.paint(sheet[32:, :47:-1])
    assert np.array_equal(sheet[32:, :47:-1], fire.paint()) and not sheet[:32].any()


def test_errors_have_the_commands_words():
    Path("a.toml").write_text("\nwind = 9\n")
    with pytest.raises(ValueError) as caught:
        brazier.Fire("a.toml")
    error = pickle.loads(pickle.dumps(caught.value))
    assert str(error) in refusal("render", "a.toml", "-o", "a.gif")
    assert (error.key, error.line) == ("wind", 2)
    with pytest.raises(OSError, match="No space"):
        brazier.export(small(), "/dev/full", format="gif")
    with pytest.warns(brazier.FireWarning, match="Nonesuch") as warned:
        fire = brazier.Fire(small("title", **{"fuel.font": "Nonesuch"}))
    assert warned[0].filename == __file__ and fire.warnings == [str(warned[0].message)]


@pytest.mark.parametrize("act, cause", [
    (lambda fire: fire.seek(2**32), "from 0 to 2147483647"),
    (lambda fire: fire.seek(1.5), "integer"),
    (lambda fire: fire.advance(float("nan")), "seconds"),
    (lambda fire: fire.set_wind(1, "smoke"), "no layer"),
    (lambda fire: fire.set_fuel(np.zeros(5)), r"found \(5,\)"),
    (lambda fire: fire.paint(np.broadcast_to(np.uint8(0), fire.paint().shape)), "read-only"),
    (lambda fire: small().set("animate.wind", [[i / 30, 0.1] for i in range(5400)]), "limit"),
    (lambda fire: fire.set_fuel([[300]]), "0 to 255"),
    (lambda fire: fire.set_fuel("logo.png"), "array of numbers"),
    (lambda fire: fire.paint(np.zeros((48, 32, 4), np.uint8)), r"\(32, 48, 4\)"),
    (lambda fire: fire.paint(bytearray(6144)), "NumPy array"),
    (lambda fire: brazier.Recipe.stack("torch"), "a list of recipes"),
    (lambda fire: copy.copy(fire), "cannot be copied"),
    (lambda fire: brazier.export(fire, "a.gif"), "expected a Recipe"),
    (lambda fire: brazier.export("torch"), "at least one output"),
    (lambda fire: brazier.export("torch", "a.gif", frames=range(0)), "frames"),
    (lambda fire: brazier.Recipe().set("fuel.text", "a\0b"), "null character"),
    (lambda fire: brazier.Recipe.preset("tourch"), 'did you mean "torch"'),
])
def test_a_slip_is_refused_with_its_cause(act, cause):
    with pytest.raises((brazier.Error, TypeError), match=cause):
        act(brazier.Fire(small()))
    assert os.listdir() == []


def test_the_recipes_own_file_is_not_replaced():
    Path("a.toml").write_text("size = [8, 8]")
    with pytest.raises(brazier.Error, match="an input of this run"):
        brazier.export(brazier.Recipe.load("a.toml").copy(), "a.toml", format="gif")


def press_ctrl_c_when(condition):
    """That this thread gets to run also shows that the interpreter's lock is free."""
    def press():
        while not condition():
            time.sleep(0.01)
        time.sleep(0.1)
        os.kill(os.getpid(), signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=press, daemon=True).start()


def test_ctrl_c_stops_an_export_and_leaves_the_disk_as_it_was():
    Path("a.gif").write_text("old")
    press_ctrl_c_when(lambda: len(os.listdir()) > 1)
    with pytest.raises(KeyboardInterrupt):
        brazier.export(slow(), "a.gif", "b.webm")
    assert os.listdir() == ["a.gif"] and Path("a.gif").read_text() == "old"
    with pytest.raises(ZeroDivisionError):
        brazier.export(slow(), "b.gif", progress=lambda done: 1 / 0)
    assert os.listdir() == ["a.gif"]


def test_ctrl_c_stops_a_seek_and_another_mends_it():
    fire = brazier.Fire(slow())
    first = fire.paint()
    press_ctrl_c_when(lambda: any(thread.name == "brazier" for thread in threading.enumerate()))
    with pytest.raises(KeyboardInterrupt):
        fire.seek(1000)
    with pytest.raises(brazier.Error, match="seek"):
        fire.paint()
    fire.seek(0)
    assert np.array_equal(fire.paint(), first)


KEYFRAMES = {"animate.wind": [(0, -1), (0.1, 0)], "animate.strength": [(0, 0.8, "linear"), (0.1, 1)]}


@pytest.mark.parametrize("keys", [{}, KEYFRAMES, {**KEYFRAMES, "layers": ["a", "b"], "layer.b.wind": -1}])
def test_a_notebook_shows_the_fire_as_it_is_now_and_moving(keys):
    fire = brazier.Fire(small(**keys))
    fire.set_fuel(corner())
    fire.set_wind(0.5)
    fire.set_strength(0.75)
    frames, _ = animation(io.BytesIO(base64.b64decode(re.search('base64,([^"]*)', fire._repr_html_())[1])))
    wanted = np.stack(list(fire))
    assert frames.shape == wanted.shape and not np.array_equal(frames[0], frames[1])
    assert abs(frames[..., 3].astype(int) - wanted[..., 3]).mean() < 0.2


def test_a_fire_follows_its_backdrop_and_its_sound():
    ffmpeg("-f lavfi -i testsrc2=32x24:r=30000/1001:d=0.3 -c:v ffv1 clip.mkv")
    save_sound("drums.wav", beats(0.3, [0.1]))
    recipe = brazier.Recipe.preset("campfire")
    recipe.apply({"backdrop": Path("clip.mkv"), "sound": "drums.wav",
                  "animate.strength": {"sound": "bass", "from": 0.2, "to": 1}})
    fire = brazier.Fire(recipe)
    assert (fire.size, fire.frame_rate, len(fire)) == ((32, 24), Fraction(30000, 1001), 9)
    assert np.array_equal(list(fire), pictures("campfire", "--backdrop", "clip.mkv", "--sound", "drums.wav",
                                               "--set", 'animate.strength=["bass", 0.2, 1]'))
