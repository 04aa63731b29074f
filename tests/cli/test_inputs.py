"""What a run reads is never replaced, by any name; and the ways to name a recipe."""
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from libass import dialogue, script, style
from program import BRAZIER, ROOT, on_disk, pictures, refusal, run
from studio import Studio, zipped

SMALL = ["--size", 32, "--duration", 0.2]
RECIPE = '# Mine\nengine = "noise"\nfuel.image = "logo.png"\npaint.palette = "colors.hex"\n'


def save_zip(name, files):
    Path(name).write_bytes(zipped(files))


@pytest.fixture(autouse=True)
def inputs(in_empty_folder):
    os.mkdir("fonts")
    shutil.copy("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", "fonts/a.ttf")
    shutil.copy(ROOT / "tests/recipes/padded-logo.png", "logo.png")
    Path("colors.hex").write_text("002000\n00ff80\n")
    Path("fire.toml").write_text(RECIPE)
    Path("s.ass").write_text(script(64, 64, [style("Default", 20)], [dialogue(0, 0.2, "A")]))
    save_zip("saved.zip", {name: Path(name).read_bytes() for name in ("fire.toml", "logo.png", "colors.hex")})


def assert_kept(*command):
    before = on_disk()
    assert "an input of this run" in refusal(*command)
    assert on_disk() == before


@pytest.mark.parametrize("arguments, victim", [
    (["--image", "logo.png"], "logo.png"),
    (["--palette", "colors.hex"], "colors.hex"),
    (["--text", "A", "--font", "fonts/a.ttf"], "fonts/a.ttf"),
    (["fire.toml"], "fire.toml"),
    (["fire.toml"], "logo.png"),
    (["fire.toml", "campfire"], "logo.png"),
    (["fire.toml", "campfire"], "fire.toml"),
    (["saved.zip"], "saved.zip"),
])
def test_no_input_is_replaced_by_any_name(arguments, victim):
    os.symlink(victim, "soft")
    os.link(victim, "hard")
    os.symlink(".", "here")
    for name in (victim, os.path.abspath(victim), f"fonts/../{victim}", f"here/{victim}", "soft", "hard"):
        assert_kept("render", *arguments, *SMALL, "--format", "apng", "-o", "other", "-o", name)


@pytest.mark.parametrize("victim, output", [
    ("f_3.png", "f_%d.png"), ("f.sheet.png", "f.tres"), ("f.sheet.json", "f.sheet.png"), ("f_1.png", "f_{seed}.png")])
def test_nor_by_a_file_that_an_output_implies(victim, output):
    os.rename("logo.png", victim)
    assert_kept("render", "--image", victim, "--set", "fuel.grid=[1,1]", *SMALL, "--seed", 1, "-o", output)


@pytest.mark.parametrize("arguments, victim", [
    (["--recipe", "fire.toml"], "fire.toml"), (["--recipe", "fire.toml"], "colors.hex"),
    (["--recipe", "saved.zip"], "saved.zip"), (["--fonts", "fonts"], "fonts/a.ttf")])
def test_subs_may_replace_only_its_script(arguments, victim):
    assert_kept("subs", "s.ass", *arguments, "-o", victim)
    run("subs", "s.ass", *arguments, "-o", "s.ass")
    assert r"\p" in Path("s.ass").read_text()


@pytest.mark.parametrize("command, victim", [
    (["render", "--image", "logo.png", "--format", "png"], "logo.png"), (["subs", "s.ass"], "s.ass")])
def test_standard_output_may_not_be_an_input(command, victim):
    before = on_disk()
    with open(victim, "ab") as appended:
        assert subprocess.run([BRAZIER, *command, "-o", "-"], stdout=appended).returncode == 2
    assert on_disk() == before


@pytest.mark.parametrize("link, exists", [(os.symlink, False), (os.symlink, True), (os.link, True)])
def test_two_names_for_one_output_are_refused(link, exists):
    if exists:
        Path("real.gif").write_text("old")
    link("real.gif", "link.webp")
    os.symlink(".", "here")
    for other in ("link.webp", "here/real.gif"):
        assert "would both write" in refusal("render", "contour", *SMALL, "-o", "real.gif", "-o", other)


def test_a_saved_zip_burns_as_its_files_do():
    wanted = pictures("fire.toml", *SMALL)
    files = {name: Path(name).read_bytes() for name in ("fire.toml", "logo.png", "colors.hex")}
    save_zip("fonts/Zipped.ZIP", {"__MACOSX/._fire.toml": b"\0", **{f"fire/{name}": files[name] for name in files}})
    shutil.copy("saved.zip", "saved.zip.1")
    shutil.copy(ROOT / "tests/recipes/corner-logo.png", "logo.png")
    os.remove("colors.hex")
    for name in ("saved.zip", "fonts/Zipped.ZIP", "saved.zip.1"):
        assert np.array_equal(pictures(name, *SMALL), wanted)
    assert not np.array_equal(pictures("saved.zip", *SMALL, "--image", "logo.png"), wanted)
    run("render", "saved.zip", *SMALL, "-o", "logo.png")


def test_a_zip_may_hold_many_frames_of_fuel():
    frames = {f"walk_{number:02}.png": Path("logo.png").read_bytes() for number in range(80)}
    save_zip("walk.zip", {"walk.toml": RECIPE.replace("logo", "walk_%02d"), "colors.hex": "002000\n00ff80", **frames})
    assert pictures("walk.zip", *SMALL).any()


def test_the_studio_opens_a_saved_zip(tmp_path_factory):
    with Studio(tmp_path_factory.mktemp("studio"), "saved.zip") as studio:
        assert studio.reply("start")["toml"] == RECIPE
        files = studio.files("start", {})
        assert all(files[name] == Path(name).read_bytes() for name in ("logo.png", "colors.hex"))


@pytest.mark.parametrize("files, cause", [
    ({"a.png": ""}, "bad.zip has no .toml recipe"),
    ({"a.toml": "", "b.toml": ""}, "several recipes: a.toml, b.toml"),
    ({"a.toml": 'fuel.image = "logo.png"'}, "bad.zip/logo.png: the zip has no such file"),
    ({"a.toml": "\nseed = true"}, "bad.zip/a.toml:2: seed"),
    (None, "bad.zip: the file is not a zip, or it is damaged"),
])
def test_a_zip_that_will_not_do_is_named(files, cause):
    save_zip("bad.zip", files) if files else Path("bad.zip").write_bytes(Path("saved.zip").read_bytes()[:200])
    assert cause in refusal("render", "bad.zip", "-o", "f.png")


def test_several_recipes_are_layers_from_back_to_front():
    for color, formula in [("red", "1"), ("blue", "x")]:
        Path(f"{color}.toml").write_text(f"""engine = "noise"
            noise.formula = "{formula}"
            paint = {{ style = "bands", levels = [0.5], colors = ["{color}"] }}""")
    picture = pictures("red.toml", "blue.toml", *SMALL)[0]
    assert (list(picture[16, 4]), list(picture[16, 28])) == ([255, 0, 0, 255], [0, 0, 255, 255])
    assert (pictures("blue.toml", "red.toml", *SMALL) == [255, 0, 0, 255]).all()


def test_an_output_without_its_flag_is_not_taken_for_a_recipe():
    for arguments in (["campfire", "f.gif"], ["campfire", "-o", "f.gif", "f.svg"]):
        assert "needs -o before it" in refusal("render", *arguments)


@pytest.mark.parametrize("name", ["[Chorus]", "[[aa]]", "[]", "{}"])
def test_a_value_in_brackets_is_kept_whole(name):
    named = dialogue(0, 0.2, "A", actor=name)
    Path("s.ass").write_text(script(64, 64, [style("Default", 20)], [named, dialogue(1, 1.2, "B")]))
    for words in (["--actor", name], [f"--actor={name}"]):
        assert "1 line alight" in run("subs", "s.ass", *words, "-o", name).stderr
    assert Path(name).exists()
