"""Atlases, as Aseprite and TexturePacker write them."""
import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from program import pictures, refusal, run, sets

SIDE = 4
SHOW = ["show.toml", "--quiet", "--image", "a.json"]


@pytest.fixture(autouse=True)
def sheet_and_recipe(in_empty_folder):
    """Cell n of the sheet has 10 n as its red."""
    Path("show.toml").write_text('engine = "none"\nsize = [4, 4]\nfps = 10\nloop = false\n[fuel]\nfit = "cover"\n')
    save_sheet("a.png", range(12))


def save_sheet(name, numbers):
    cells = np.uint8([[(10 * number, 0, 0, 255) for number in numbers]])
    Image.fromarray(cells.repeat(SIDE, axis=0).repeat(SIDE, axis=1)).save(name)


def cell(number, side=SIDE, **more):
    return {"frame": {"x": SIDE * number, "y": 0, "w": side, "h": side}, **more}


def save(frames, **meta):
    Path("a.json").write_text(json.dumps({"frames": frames, "meta": {"image": "a.png", **meta}}))


def shown(count, *arguments):
    return list(pictures(*SHOW, "--duration", count / 10, *arguments)[:, 1, 1, 0] // 10)


def tags(**ranges):
    return [{"name": name, "from": first, "to": last, "direction": "forward"} for name, (first, last) in ranges.items()]


@pytest.mark.parametrize("pattern", ["step_{}.png", "v2/walk.{}", "{}"])
def test_frames_play_by_the_numbers_in_their_names(pattern):
    save({pattern.format(number): cell(number) for number in sorted(range(12), key=str)})
    assert shown(12) == list(range(12))


def test_frames_with_no_numbers_play_as_listed():
    save({"up": cell(3), "down": cell(1), "across": cell(2)})
    assert shown(4) == [3, 1, 2, 3]


CHOICES = {
    "tags": lambda: save({f"hero {n}.aseprite": cell(n) for n in range(4)}, frameTags=tags(idle=(0, 1), walk=(2, 3))),
    "split tags": lambda: save({f"hero #{'idle' if n < 2 else 'walk'} {n % 2}.aseprite": cell(n) for n in range(4)},
                               frameTags=tags(idle=(5, 6), walk=(8, 9))),
    "names": lambda: save({"idle/2.png": cell(1), "walk/1.png": cell(2), "idle/1.png": cell(0), "walk/2.png": cell(3)}),
}


@pytest.mark.parametrize("kind", CHOICES)
def test_an_animation_is_chosen_by_its_name(kind):
    CHOICES[kind]()
    assert shown(3, *sets("fuel.animation=Walk")) == [2, 3, 2]
    assert 'fuel.animation chooses "idle" or "walk"' in run("render", *SHOW, "-o", "f.npy").stderr


def test_an_animation_that_is_not_there_is_refused():
    CHOICES["tags"]()
    run_it = [*sets("fuel.animation=run"), "-o", "f.gif"]
    assert 'no animation "run"; fuel.animation must be "idle" or "walk"' in refusal("render", *SHOW, *run_it)
    assert "a.png is not an atlas" in refusal("render", "show.toml", "--image", "a.png", *run_it)


@pytest.mark.parametrize("first", [4, 0])
def test_one_tag_exported_alone(first):
    save({f"hero {first + n}.aseprite": cell(n) for n in range(3)}, frameTags=tags(idle=(0, 3), run=(4, 6)))
    assert shown(4, *sets("fuel.animation=run")) == [0, 1, 2, 0]


@pytest.mark.parametrize("pattern, meta", [
    ("hero ({}) {}.aseprite", {}),
    ("hero ({}) {}.ase", {"frameTags": tags(walk=(0, 1))}),
    ("{}-{}", {"layers": [{"name": "legs"}, {"name": "hat"}]})])
def test_split_layers_are_laid_over_each_other(pattern, meta):
    def hat(number):
        return cell(number, 2, spriteSourceSize={"x": 0, "y": 0}, sourceSize={"w": SIDE, "h": SIDE})

    save({pattern.format("legs", 0): cell(1), pattern.format("legs", 1): cell(2),
          pattern.format("hat", 0): hat(5), pattern.format("hat", 1): hat(6)}, **meta)
    red = pictures(*SHOW, "--duration", "0.3")[..., 0] // 10
    assert list(red[:, 0, 0]) == [5, 6, 5] and list(red[:, 3, 3]) == [1, 2, 1]


def test_phaser_3_has_pages():
    save_sheet("b.png", [20, 21])
    pages = [{"image": "a.png", "frames": [cell(7, filename="hop-2.png")]},
             {"image": "b.png", "frames": [cell(0, filename="hop-1.png"), cell(1, filename="hop-3.png")]}]
    Path("a.json").write_text(json.dumps({"textures": pages}))
    assert shown(3) == [20, 7, 21]


def test_an_atlas_and_its_sheet_renamed_together():
    save([cell(4), cell(2)], image="C:\\art\\spritesheet.png")
    assert shown(2) == [4, 2]
    Path("a.png").unlink()
    assert "cannot read spritesheet.png" in refusal("render", *SHOW, "-o", "f.gif")


@pytest.mark.parametrize("more, corner", [({"pivot": {"x": 0.5, "y": 0.5}}, (1, 1)), ({}, (1, 1)),
                                          ({"anchor": {"x": 0, "y": 1}}, (2, 0))])
def test_pivots_coincide(more, corner):
    save({"grow0": cell(1, 2, **more), "grow1": cell(2, 4, **more)})
    small, large = pictures(*SHOW, "--duration", "0.2")[..., 3] == 255
    assert large.all() and small.sum() == 4 and tuple(np.argwhere(small)[0]) == corner


def test_a_premultiplied_sheet_comes_back_as_it_was():
    Image.new("RGBA", (4, 4), (100, 50, 0, 128)).save("a.png")
    save([cell(0)], premultipliedAlpha=True)
    assert np.abs(pictures(*SHOW, "--duration", "0.1")[0, 1, 1].astype(int) - (199, 100, 0, 128)).max() <= 1
