"""Help, the lists, and what the program says of bad recipes."""
import os
import re
from pathlib import Path

import numpy as np
import pytest

from program import field, presets, refusal, run, sets

SMALL = ["--size", "24x24", "--duration", "0.2"]


def test_a_bare_call_says_where_to_start():
    assert "brazier render campfire -o fire.gif" in run().stdout
    assert "Examples:" in run("--help").stdout
    assert re.fullmatch(r"brazier \d+\.\d+\.\d+\n", run("--version").stdout)


def test_a_printed_preset_is_the_same_fire():
    assert len(presets()) >= 20
    Path("mine.toml").write_text(run("presets", "droplets").stdout)
    assert np.array_equal(field("mine.toml", *SMALL), field("droplets", *SMALL))
    assert np.array_equal(field(*SMALL), field("campfire", *SMALL))


def test_palettes_print_their_colours():
    assert "blackbody" in run("palettes").stdout
    colors = run("palettes", "applet").stdout.split()
    assert (len(colors), colors[1], colors[33], colors[127]) == (128, "#080000ff", "#ff0800ff", "#fffffcff")


def test_keys_give_default_range_and_help():
    assert run("keys", "flow.hei").stdout.splitlines() == [
        "flow.height = 0.5",
        "    a number from 0.02 to 2 (canvas heights); can be animated",
        "    How far the flames reach from the fuel."]


@pytest.mark.parametrize("arguments, cause", [
    (["campfier"], '"campfire"'),
    (["missing.toml"], "missing.toml"),
    (sets("flow.hieght=1"), '"flow.height"'),
    (sets("flow.height=tall"), "expected a number from 0.02 to 2"),
    (sets("flow.height=9"), "expected a number from 0.02 to 2"),
    (sets("flow.height=nan"), "expected a number"),
    (sets("flow.height"), "KEY=VALUE"),
    (sets("noise.formula=noise + * 2"), "column 9"),
    (["--palette", "blu"], '"blue"'),
    (["--size", "8193x1"], "8192"),
    (["--duration", "7201"], "216000"),
])
def test_bad_input_is_named_and_touches_nothing(arguments, cause):
    Path("old.gif").write_text("old")
    assert cause in refusal("render", *arguments, "-o", "old.gif")
    assert Path("old.gif").read_text() == "old"


@pytest.mark.parametrize("line, answer", [
    ("render --sise 64 -o f.gif", 'unknown option "--sise"; did you mean "--size"?'),
    ("render torch --pallete=blue -o f.gif", 'unknown option "--pallete"; did you mean "--palette"?'),
    ("render -size 64 -o f.gif", 'did you mean "--size"?'),
    ("subs a.ass --ouput b.ass", 'did you mean "--output"?'),
    ("render --wind 0.3 -o f.gif", "--set wind=VALUE"),
    ("play --threads 2", 'unknown option "--threads"; see brazier play --help'),
    ("rendr torch -o f.gif", 'unknown command "rendr"; did you mean "render"?'),
    ("preset", 'did you mean "presets"?'),
    ("help", 'did you mean "--help"?'),
    ("torch", "brazier render torch -o"),
    ("-o f.gif", "name a command first"),
    ("presets torch [toon]", '"[toon]" is one argument too many; see brazier presets --help'),
    ("subs a.ass", "--output is required; see brazier subs --help"),
])
def test_a_mistyped_option_or_command_is_answered_with_the_nearest(line, answer):
    assert answer in refusal(*line.split())


def test_an_error_in_a_file_names_its_line():
    Path("bad.toml").write_text("seed = 2\n\n[flow]\nspeed = true\n")
    assert "bad.toml:4: flow.speed" in refusal("render", "bad.toml", "-o", "f.gif")


@pytest.mark.parametrize("locale", ["C", "C.UTF-8", "de_DE.UTF-8"])
def test_a_recipe_from_windows_in_a_folder_with_any_name(locale):
    text = '# Mine\nEngine = "Noise"\nduration = 0.2\nsize = [24, 24]\n\n[paint]\n\tpalette = "мои цвета.hex"\n'
    folder = Path("Mes feux é 火")
    folder.mkdir()
    (folder / "r.TOML").write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    (folder / "мои цвета.hex").write_bytes(b"\xef\xbb\xbf200000\r\n\r\nFF8000")
    run("render", folder / "r.TOML", "-o", folder / "ü.apng", env={**os.environ, "LC_ALL": locale})
    run("render", *SMALL, "contour", "-o", "other.apng")
    Path("clean.toml").write_text('engine = "noise"\n[paint]\npalette = ["#200000", "#ff8000"]\n')
    run("render", "clean.toml", *SMALL, "-o", "clean.apng")
    assert (folder / "ü.apng").read_bytes() == Path("clean.apng").read_bytes() != Path("other.apng").read_bytes()
