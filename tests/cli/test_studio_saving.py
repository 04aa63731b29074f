"""What the studio opens, and that Save changes only what the user changed, over nothing that it has not read."""
import io
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from program import ROOT, on_disk, pictures, refusal, run
from studio import LOGO, SMALL, Studio, picture, unzipped, zipped

OLD, NEW = picture((4, 4, 20, 20)), picture((8, 8, 12, 20))
WALK = SMALL + 'fuel.image = "walk_%02d.png"\n'


def walk(numbers, folder="", bottom=20):
    return {f"{folder}walk_{number:02}.png": picture((number, 4, number + 8, bottom)) for number in numbers}


def write(files):
    for name, contents in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(contents.encode() if isinstance(contents, str) else contents)


@pytest.fixture
def started_on(tmp_path_factory):
    return lambda *arguments: Studio(tmp_path_factory.mktemp("studio"), *arguments)


def test_a_recipe_opens_as_it_was_written_with_its_files_and_the_options_as_changes(started_on):
    layers = 'layers = ["a", "b"]\n' + SMALL + 'layer.a.fuel.image = "a/logo.png"\nlayer.b.fuel.image = "../logo.png"\n'
    write({"work/mine.toml": "# Mine\n" + layers, "work/a/logo.png": OLD, "logo.png": NEW, "ice.hex": "000040\nffffff"})
    with started_on("work/mine.toml", "--seed", 9, "--palette", "ice.hex") as studio:
        assert studio.files("start", {}) == {"a/logo.png": OLD, "../logo.png": NEW, "ice.hex": b"000040\nffffff"}
        start = studio.reply("start")
    assert start["toml"] == "# Mine\n" + layers
    assert start["changes"] == [{"path": "paint.palette", "value": "ice.hex"}, {"path": "seed", "value": 9}]
    assert "gone.png" in refusal("studio", "--no-open", "--image", "gone.png")


def test_options_reach_a_stack_as_they_do_in_render(started_on):
    options = ["smoke", "title", "--text", "HOT", "--size", "48x32", "--duration", 0.1]
    with started_on(*options) as studio:
        write({"opened.toml": studio.reply("start")["toml"]})
    run("render", "opened.toml", "-o", "opened.rgba")
    run("render", *options, "-o", "typed.rgba")
    assert Path("opened.rgba").read_bytes() == Path("typed.rgba").read_bytes()


def test_a_preset_takes_its_length_from_an_animation_as_in_render(started_on):
    first, second = (Image.open(io.BytesIO(one)) for one in (OLD, NEW))
    first.save("walk.apng", save_all=True, append_images=[second], duration=1300)
    options = ["pixel", "--image", "walk.apng", "--size", 24]
    with started_on(*options) as studio:
        changes = {change["path"]: change.get("value") for change in studio.reply("start")["changes"]}
    assert len(pictures(*options)) == len(pictures(*options, "--duration", changes["duration"]))


def test_a_zip_of_release_0_2_renders_as_its_files_do():
    saved = ROOT / "tests/release/studio/scene.zip"
    write(unzipped(saved.read_bytes()))
    assert pictures(saved).tobytes() == pictures("scene.toml").tobytes()


@pytest.mark.parametrize("toml", [LOGO + "[flow\n", "size = [3,\n" + LOGO, LOGO.replace("image", "imag")])
def test_a_recipe_with_a_mistake_opens_with_its_files_so_that_it_can_be_mended(started_on, toml):
    write({"mine.toml": toml, "art/logo.png": OLD})
    with started_on("mine.toml") as studio:
        assert (studio.reply("start")["toml"], studio.files("start", {})) == (toml, {"art/logo.png": OLD})


def test_a_missing_picture_is_told_of_but_what_is_no_recipe_is_refused(started_on):
    write({"mine.toml": LOGO, "notes.txt": "Dear all,", "latin.toml": b"# \xe9t\xe9"})
    with started_on("mine.toml") as studio:
        assert "logo.png" in studio.messages("start", {})[0]["message"]
    for name in ("notes.txt", "latin.toml"):
        assert name in refusal("studio", "--no-open", name)


def test_save_writes_only_the_opened_file_and_new_files_in_its_folder(started_on):
    write({"work/mine.toml": "\ufeff" + SMALL})
    Path("work/mine.toml").chmod(0o640)
    before = on_disk()
    with started_on("work/mine.toml") as studio, started_on() as on_no_file:
        assert "not started on a file" in on_no_file.problem("save", {"toml": SMALL})
        assert studio.save(LOGO, {"art/logo.png": OLD}, stamp="stale")["isStale"]
        for name in ("../logo.png", "art/../../logo.png", f"{Path.cwd()}/logo.png", ".hidden", "a/.b/c", "mine.toml"):
            assert len(studio.save(LOGO, {name: OLD})["taken"]) == 1
        assert on_disk() == before
        studio.save(LOGO, {"art/logo.png": OLD})
    assert on_disk() == {"work/mine.toml": ("\ufeff" + LOGO).encode(), "work/art/logo.png": OLD}
    assert Path("work/mine.toml").stat().st_mode & 0o777 == 0o640


def test_a_picture_that_was_retouched_elsewhere_stays_and_is_still_named(started_on):
    write({"mine.toml": LOGO, "art/logo.png": OLD})
    with started_on("mine.toml") as studio:
        write({"art/logo.png": NEW})
        assert studio.save("seed = 2\n" + LOGO, {"art/logo.png": OLD})["newer"] == ["art/logo.png"]
    assert on_disk() == {"mine.toml": b"seed = 2\n" + LOGO.encode(), "art/logo.png": NEW}


def test_another_picture_of_the_same_name_replaces_none_but_a_drawing_is_redrawn_in_place(started_on):
    write({"mine.toml": LOGO, "art/logo.png": OLD, "drawing.png": b"of another recipe"})
    with started_on("mine.toml") as studio:
        assert studio.save(LOGO, {"new.png": OLD})["taken"] == []
        for name in ("art/logo.png", "new.png"):
            assert studio.save(LOGO, {name: NEW})["taken"] == [name]
        assert studio.save(LOGO, {"drawing.png": NEW}, drawings=["drawing.png"])["taken"] == ["drawing.png"]
        assert studio.save(LOGO, {"art/logo.png": NEW}, drawings=["art/logo.png"])["taken"] == []
        write({"new.png": b"retouched"})
        assert studio.save(LOGO, {"new.png": NEW}, drawings=["new.png"])["taken"] == ["new.png"]
    assert on_disk() == {"mine.toml": LOGO.encode(), "art/logo.png": NEW, "new.png": b"retouched",
                         "drawing.png": b"of another recipe"}


@pytest.mark.parametrize("opened", ["mine.toml", "mine.zip"])
def test_frames_are_never_mixed_with_others_of_their_name(started_on, opened):
    files = {"mine.toml": WALK, **walk(range(1, 9))}
    write(files if opened == "mine.toml" else {opened: zipped(files)})
    with started_on(opened) as studio:
        for frames in (walk(range(3, 7)), walk(range(1, 9), bottom=12), walk(range(9, 12))):
            assert studio.save(WALK, frames)["taken"]
        assert studio.save(WALK.replace("walk_", "walk/walk_"), walk(range(3, 7), "walk/"))["taken"] == []
    write({"alone/mine.toml": WALK, **walk(range(3, 7), "alone/")})
    run("render", opened, "-o", "saved.rgba")
    run("render", "alone/mine.toml", "-o", "alone.rgba")
    assert Path("saved.rgba").read_bytes() == Path("alone.rgba").read_bytes()


def test_frames_that_were_added_elsewhere_are_left_alone(started_on):
    write({"mine.toml": WALK, **walk(range(1, 4))})
    with started_on("mine.toml") as studio:
        write(walk([4]))
        before = on_disk()
        assert studio.save(WALK, walk(range(1, 4)))["taken"] == []
    assert on_disk() == before


def test_a_zip_keeps_all_else_that_it_holds_whether_it_is_saved_or_downloaded(started_on):
    others = {"pack/NOTES.txt": b"a", "pack/art/NOTES.txt": b"b", "pack/.hidden": b"c", "pack/art/logo.png": OLD}
    original = zipped({"pack/fire.toml": LOGO, **others})
    write({"pack.zip": original})
    toml, files = LOGO + 'font = "new.ttf"\n', {"art/logo.png": OLD, "new.ttf": b"font"}
    with started_on("pack.zip") as studio:
        studio.save(toml, files)
        request = {"toml": toml, "files": {name: studio.upload(contents) for name, contents in files.items()}}
        downloaded = studio.files("pack", {**request, "archive": studio.upload(original)})["fire.zip"]
    for saved in (Path("pack.zip").read_bytes(), downloaded):
        assert unzipped(saved) == {"pack/fire.toml": toml.encode(), "pack/new.ttf": b"font", **others}
        assert zipfile.ZipFile(io.BytesIO(saved)).getinfo("pack/NOTES.txt").compress_type == zipfile.ZIP_DEFLATED


def test_a_zip_is_not_replaced_by_one_too_large_to_open(started_on):
    write({"a.zip": zipped({"a.toml": SMALL})})
    with started_on("a.zip") as studio:
        studio.save(SMALL)
        before = Path("a.zip").read_bytes()
        files = {"clip.mp4": studio.upload(bytes(33 << 20)), "song.wav": studio.upload(bytes(32 << 20))}
        problem = studio.problem("save", {"toml": SMALL, "files": files, "stamp": studio.stamp})
        assert "would not open again" in problem and "64 MiB" in problem
        assert Path("a.zip").read_bytes() == before
        assert not studio.save(SMALL + "seed = 2\n")["isStale"]


def test_damage_to_a_hidden_file_is_named_when_its_zip_is_saved(started_on):
    whole = zipped({"a.toml": SMALL, ".hidden": "x"})
    offset = whole.rindex(b".hidden") - 4  # where the directory says that the file starts
    with started_on() as studio:
        damaged = studio.upload(whole[:offset] + b"\0\0\1\0" + whole[offset + 4:])
        assert "damaged" in studio.problem("pack", {"toml": SMALL + "seed = 2\n", "archive": damaged})


def test_zips_as_people_make_them_are_opened_and_bad_ones_refused(started_on):
    with started_on() as studio:
        def unpack(contents):
            return "unpack", {"archive": studio.upload(contents)}

        saved = studio.files("pack", {"toml": LOGO, "name": "feu été", "files": {"art/logo.png": studio.upload(OLD)}})
        expected = {"feu été.toml": LOGO.encode(), "art/logo.png": OLD}
        assert unzipped(saved["feu été.zip"]) == studio.files(*unpack(saved["feu été.zip"])) == expected
        finder = {"fire/": "", "fire/a.toml": "seed = 2", "__MACOSX/fire/._a.toml": "x", "fire/.DS_Store": "x"}
        assert studio.files(*unpack(zipped(finder))) == {"fire/a.toml": b"seed = 2"}
        assert len(studio.files(*unpack(zipped({f"f_{i}.png": "x" for i in range(300)})))) == 300
        whole = zipped({"a.toml": SMALL * 20})
        for contents, cause in ((b"PK", "not a zip"), (whole[:-30], "damaged"),
                                (whole[:40] + b"??" + whole[42:], "damaged"), (zipped({"a": bytes(65 << 20)}), "limit"),
                                (zipped({str(i): "" for i in range(10_001)}), "limit"),
                                (zipped({"a/x": "1", "a\\x": "2"}), "two files")):
            assert cause in studio.problem(*unpack(contents))
