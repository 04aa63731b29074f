"""Outlines with keyframes. tests/web/morph.test.js plays them in a browser."""
import json
import re
import xml.etree.ElementTree as ElementTree
from pathlib import Path

import numpy as np
import pytest

from program import pictures, rgba, run, sets
from vector import CHANNELS, KEYHOLE, SVG, assert_overlap, objects, rlottie, rsvg

TOON = ["toon", *CHANNELS, *sets("paint.levels=[0.05, 0.15, 0.3]")]
MORPH = sets("vector.morph=true")


def lottie(*arguments):
    run("render", *arguments, "-o", "f.json")
    return json.loads(Path("f.json").read_text())


def paths_of(document):
    """The keyframes of each path that has any."""
    return [part["ks"]["k"] for part in objects(document) if part.get("ty") == "sh" and part["ks"]["a"]]


def twice_as_many_frames(document):
    """rlottie shows only whole frames."""
    for part in objects(document):
        part.update({key: 2 * part[key] for key in ("t", "ip", "op", "fr") if key in part})
    return json.dumps(document).encode()


def polygon(shape):
    vertices = np.array(shape["v"], float)
    controls = [vertices, vertices + shape["o"], np.roll(vertices + shape["i"], -1, 0), np.roll(vertices, -1, 0)]
    t = np.linspace(0, 1, 8, endpoint=False)
    weights = [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t ** 3]
    return np.einsum("ct,csx->stx", weights, controls).reshape(-1, 2)


def area(points):
    x, y = points.T
    return (x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2


def test_rlottie_shows_the_painting_at_frames_between_them_and_across_the_loop_point():
    painted = pictures(*TOON, "--fps", 60)
    document = lottie(*TOON)
    assert len(document["layers"]) == 1
    for seen, frame in zip(rlottie(twice_as_many_frames(document), range(120)), painted, strict=True):
        assert_overlap(seen, frame)


def test_holes_and_drawn_fuel_morph_too():
    clip = [KEYHOLE, "--fps", 60, "--frames", "30:72", *MORPH]
    document = lottie(*clip)
    assert [layer["nm"] for layer in document["layers"]] == ["fuel", "fire"]
    assert not paths_of(document["layers"][0]), "what stands still has no keyframes"
    for seen, frame in zip(rlottie(Path("f.json").read_bytes(), range(42)), pictures(*clip), strict=True):
        assert_overlap(seen, frame)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_path_keeps_its_vertices_and_never_turns_inside_out(seed):
    document = lottie("toon", "--duration", 1, *sets(f"seed={seed}"))
    pixel = 100 / document["layers"][0]["ks"]["s"]["k"][0]
    paths = paths_of(document)
    assert len(paths) > 4, "licks break off"
    for keys in paths:
        assert len({len(key["s"][0]["v"]) for key in keys}) == 1
        assert [key["t"] for key in keys] == sorted(key["t"] for key in keys)
        shapes = [polygon(key["s"][0]) / pixel for key in keys]
        turn = np.sign(max(map(area, shapes), key=abs))
        for key, before, after in zip(keys, shapes, shapes[1:]):
            if "h" not in key:
                assert all(turn * area(before + share * (after - before)) > -2 for share in (0.25, 0.5, 0.75))


def test_toon_takes_under_a_third_of_the_bytes_of_drawings_as_smooth():
    run("render", "toon", "--fps", 60, "-o", "morph.json")
    run("render", "toon", "--fps", 60, *sets("vector.morph=false"), "-o", "drawings.json")
    assert 3 * Path("morph.json").stat().st_size < Path("drawings.json").stat().st_size


def test_the_icon_is_small_and_moves_on_every_frame():
    assert "warning" not in run("render", "icon", "-o", "f.json").stderr
    text = Path("f.json").read_bytes()
    document = json.loads(text)
    assert len(text) < 20_000 and document["fr"] == 60
    frames = np.stack(list(rlottie(text, [*range(document["op"]), 0]))).astype(int)
    changes = np.abs(np.diff(frames, axis=0)).sum((1, 2, 3))
    assert changes.min() > np.median(changes) / 4 and changes.max() < 3 * np.median(changes), "no halt and no pop"


def test_a_designer_finds_each_band_by_name():
    document = lottie("icon", "--duration", 0.3, "--background", "black", "-o", "f.svg")
    assert [layer["nm"] for layer in document["layers"]] == ["core", "body", "tongue", "background"]
    assert [part["cl"] for part in objects(document["layers"][0]) if "cl" in part] == ["brazier-flame-1"]
    style = "<style>.brazier-layer-core .brazier-flame-1{fill:#00f}</style></svg>"
    Path("blue.svg").write_text(Path("f.svg").read_text().replace("</svg>", style))
    assert rsvg("blue.svg")[190, 128].tolist() == [0, 0, 255, 255]


def test_an_svg_has_the_same_commands_in_every_keyframe_and_a_poster():
    run("render", *TOON, "--duration", 1, "-o", "f.svg", "-o", "f.png")
    assert_overlap(rsvg("f.svg"), rgba("f.png"))
    animations = list(ElementTree.parse("f.svg").iter(SVG + "animate"))
    assert len(animations) > 3
    for animation in animations:
        times = [float(time) for time in animation.get("keyTimes").split(";")]
        values = animation.get("values").split(";")
        assert times == sorted(times) and (times[0], times[-1], len(times)) == (0, 1, len(values))
        assert len({re.sub(r"[- ]?\d+", "#", value) for value in values}) == 1


@pytest.mark.parametrize("name", ["f.json", "f.svg"])
def test_busy_outlines_stay_drawings(name):
    clip = ["campfire", "--size", "96x96", "--duration", 0.5, "-o", name]
    run("render", *clip)
    drawn = Path(name).stat().st_size
    assert "a drawing for each frame" in run("render", *clip, *MORPH).stderr
    assert Path(name).stat().st_size < 1.1 * drawn


def test_max_bytes_loosens_a_morph_before_it_drops_frames():
    warning = run("render", "icon", "--max-bytes", "9K", "-o", "f.json").stderr
    assert "simpler outlines" in warning and "drawings a second" not in warning
    assert Path("f.json").stat().st_size <= 9 << 10


@pytest.mark.parametrize("arguments", [["--frames", "3:4"], ["--frames", "3:5"], sets("strength=0"), ["--size", "1x1"],
                                       sets("loop=false", "burn.ignite=0.2", "burn.die=0.2")])
def test_the_shortest_and_the_emptiest_clips_are_whole_files(arguments):
    document = lottie("toon", "--size", "64x64", "--duration", 0.6, *arguments, "-o", "f.svg")
    shape = (document["h"], document["w"], 4)
    assert rsvg("f.svg").shape == next(rlottie(Path("f.json").read_bytes(), [0])).shape == shape


def test_threads_do_not_change_a_morph():
    for threads in (1, 4):
        run("render", "toon", "--duration", 0.5, "--threads", threads, "-o", f"{threads}.json")
    assert Path("1.json").read_bytes() == Path("4.json").read_bytes()


def rlottie_points(document):
    def cost(part):
        if part.get("ty") != "sh":
            return part.get("ty") in ("gr", "fl")
        return 1024 if part["ks"]["a"] else 3 * len(part["ks"]["k"]["v"]) + 1

    return sum(map(cost, objects(document)))


@pytest.mark.parametrize("clip", [["droplets", "--duration", 3],
                                  ["icon", "icon", "icon", "icon", "icon", "--size", 64, "--duration", 0.5]])
def test_the_warning_for_rlottie_counts_as_it_does(clip):
    counted = int(re.search(r"has (\d+) points", run("render", *clip, "-o", "f.json").stderr)[1])
    assert counted == rlottie_points(json.loads(Path("f.json").read_text()))


def test_licks_share_paths_to_keep_within_the_budget_of_rlottie():
    clip = ["toon", "--text", "FIRE", "--fps", 60, "--duration", 1]
    assert rlottie_points(lottie(*clip)) <= 15_000
    for seen, frame in zip(rlottie(Path("f.json").read_bytes(), range(60)), pictures(*clip), strict=True):
        assert_overlap(seen, frame)
