"""The studio's server: its guards, and that what it sends is what `render` makes."""
import contextlib
import gzip
import json
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

from program import pictures, run
from studio import LOGO, SMALL, Studio, picture, read_message, unzipped

ENDLESS = 'engine = "noise"\nsize = [128, 128]\nduration = 7000\n'


def frames_of(studio, toml, **request):
    _, *frames = studio.messages("frames", {"toml": toml, **request})
    return np.stack([np.frombuffer(one["body"], np.uint8).reshape(*one["size"][::-1], -1) for one in frames])


def rendered(toml):
    Path("recipe.toml").write_text(toml)
    return pictures("recipe.toml")


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    with Studio(tmp_path_factory.mktemp("studio")) as running:
        yield running


@pytest.fixture
def temporary(tmp_path_factory):
    return tmp_path_factory.mktemp("studio")


ROUTES = [("", None), ("main.js", None), ("upload/0", b"x"), ("opening", None), ("works", None), ("work/0", b"{}"),
          ("work/0", None), ("forget/0", b"")] + [
    (route, {"toml": SMALL}) for route in ("catalog", "start", "read", "frames", "export", "pack", "save")]


@pytest.mark.parametrize("route, body", ROUTES)
def test_every_route_needs_the_token_and_the_studios_own_host_and_origin(studio, route, body):
    port, token = studio.address.port, studio.address.path.strip("/")
    for root in ("/", f"/{token[:-1]}/", f"/{token[:-1]}g/", f"/{token}0/"):
        assert studio.ask(route, body, root=root)[0] == 403
    for headers in ({"Host": f"other.invalid:{port}"}, {"Host": "127.0.0.1"}, {"Origin": "http://other.invalid"},
                    {"Origin": "null"}, {"Origin": f"http://127.0.0.1:{port}0"}):
        status, answer = studio.ask(route, body, headers)
        assert status == 403 and token.encode() not in answer
    own = {"Host": f"localhost:{port}", "Origin": f"http://localhost:{port}"}
    assert studio.ask(route, body, own)[0] == 200


def test_it_listens_only_on_loopback(studio):
    sockets = [line.split() for table in Path("/proc/net").glob("tcp*") for line in table.read_text().splitlines()]
    listening = [row[1] for row in sockets if row[3] == "0A" and row[1].endswith(f":{studio.address.port:04X}")]
    assert listening == [f"0100007F:{studio.address.port:04X}"]


def test_the_page_may_load_nothing_from_elsewhere_and_only_its_own_files_are_served(studio):
    with studio.open("") as response:
        assert "default-src 'self'" in response.headers["Content-Security-Policy"]
        assert b"<title>Brazier" in response.read()
    for route in ("tsconfig.json", "../index.html", "%2e%2e/main.js"):
        assert studio.ask(route)[0] == 404


def test_bodies_are_judged_before_they_are_read(studio):
    assert studio.ask("read", b"", {"Content-Length": (2 << 20) + 1})[0] == 413
    assert studio.ask("upload/0", b"", {"Content-Length": (64 << 20) + 1})[0] == 413
    assert studio.ask("read", b"", {"Content-Length": "-1"})[0] == 411
    assert studio.ask("read", b"0\r\n\r\n", {"Transfer-Encoding": "chunked"})[0] == 400
    assert studio.ask("read", gzip.compress(b"{}"), {"Content-Encoding": "gzip"})[0] == 400
    assert studio.ask("main.js", None, {"Range": "bytes=0-99999999"})[0] == 400


@pytest.mark.parametrize("body", [b"", b"\xff", b"[]", b"[" * 100_000, {"toml": 1}, {"toml": "", "first": -1},
                                  {"toml": "", "fit": 1e99}, {"toml": "", "view": "x"}, {"toml": "", "files": [1]},
                                  b'{"value": ' + b"[" * 100_000 + b"]" * 100_000 + b"}"], ids=range(10))
def test_a_malformed_request_is_refused(studio, body):
    assert studio.problem("frames", body)


def test_a_recipe_cannot_name_a_file_on_disk(studio, tmp_path):
    for name in ("logo.png", "font.ttf"):
        (tmp_path / name).write_bytes(picture((4, 4, 20, 20)))
    for table in (f'[fuel]\nimage = "{tmp_path}/logo.png"', f'[paint]\npalette = "{tmp_path}/logo.png"',
                  f'[fuel]\ntext = "A"\nfont = "{tmp_path}/font.ttf"'):
        for route in ("frames", "export", "check"):
            assert "has not been given" in studio.problem(route, {"toml": SMALL + table, "format": "png"})
        assert studio.reply("stops", toml=table)["stops"] == [] or "palette" not in table


def test_a_name_cannot_be_a_path(studio, tmp_path):
    for name in (f"{tmp_path}/fire", "../fire", "a\\b", "a\0b", "f%d", "", "x" * 300):
        for route in ("export", "pack"):
            assert "a name needs" in studio.problem(route, {"toml": SMALL, "format": "png", "name": name})
    assert "no format" in studio.problem("export", {"toml": SMALL, "format": "/../x.png"})
    assert list(tmp_path.iterdir()) == []


def test_work_is_capped_and_hanging_up_frees_it(studio):
    for _ in range(2):
        with contextlib.ExitStack() as jobs:
            for _ in range(4):
                export = jobs.enter_context(studio.job("export", {"toml": ENDLESS, "format": "apng"}))
            assert studio.ask("frames", {"toml": SMALL})[0] == 503
            assert studio.reply("value", key="strength", value="50%")["value"] == 0.5
            assert not export.closed


def test_requests_at_once_each_get_their_own_answer(studio):
    def work(number):
        files = {"logo.png": studio.upload(picture((2, 2, 8 + number % 6, 20)))}
        toml = f"seed = {number % 6}\n" + (LOGO if number % 2 else SMALL + '[fuel]\ntext = "Hi"')
        with studio.job("frames", {"toml": ENDLESS}) as stale:
            read_message(stale)
        raw = studio.files("export", {"toml": toml, "files": files, "format": "rgba"})["fire.rgba"]
        assert frames_of(studio, toml, files=files).tobytes() == raw
        return raw

    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(work, range(12)))
    assert answers[:6] == answers[6:] and len(set(answers)) == 6


def test_ctrl_c_stops_work_in_progress(temporary):
    with contextlib.ExitStack() as jobs, Studio(temporary) as studio:
        jobs.enter_context(studio.job("export", {"toml": ENDLESS, "format": "png", "sequence": True}))


def test_a_port_is_taken_if_free_and_each_run_has_its_own_token(temporary):
    with Studio(temporary) as first:
        port = first.address.port
        assert first.ask("")[0] == 200
        assert f"cannot listen on 127.0.0.1:{port}" in run("studio", "--no-open", "--port", port, code=1).stderr
    with Studio(temporary, "--port", port) as second:
        assert second.address.port == port
        assert second.ask("", root=first.address.path)[0] == 403


def test_a_run_takes_the_last_ones_port_unless_that_is_in_use(temporary):
    with Studio(temporary) as first:
        port = first.address.port
    with Studio(temporary) as second, Studio(temporary) as third:
        assert second.address.port == port != third.address.port


def test_kept_work_has_its_files_until_it_is_forgotten(temporary):
    def work(step, files=()):
        return f"{json.dumps({'files': files})}\n{step}".encode()

    with Studio(temporary) as studio:
        assert studio.ask("work/a", work("first", ["abc"]))[0] == 409
        assert studio.ask("work/a", work("first", ["../abc"]))[0] == 400
        logo = studio.upload(b"logo")
        assert studio.ask("work/a", work("first", [logo]))[0] == 200
        assert studio.ask("work/b", work("second"))[0] == studio.ask("forget/b", b"")[0] == 200
    with Studio(temporary) as studio:
        assert len(json.loads(studio.ask("works")[1])) == 1
        assert (studio.ask("work/a")[1], studio.ask(f"file/{logo}")[1]) == (work("first", [logo]), b"logo")


def test_with_no_home_it_says_that_work_is_not_kept_and_leaves_no_litter(temporary):
    with Studio(temporary, HOME="", XDG_STATE_HOME="") as studio:
        assert b"set HOME" in studio.ask("work/a", b"{}")[1]
    assert list(Path().iterdir()) == []


def test_every_format_has_a_sample_that_a_browser_can_show(studio):
    for format in studio.reply("catalog")["formats"]:
        name, = studio.files("sample", {"toml": SMALL, "format": format["name"], "first": 2})
        assert Path(name).suffix in (".png", ".apng", ".gif", ".webp", ".svg", ".webm", ".mp4"), format


def test_a_texts_place_follows_the_flames_direction_as_in_an_export(studio):
    for direction in (0, 180):
        toml = f'size = [96, 48]\nduration = 0.1\nfuel.text = "Hi"\nflow.direction = {direction}\n'
        assert np.array_equal(frames_of(studio, toml), rendered(toml))


def test_previews_are_the_frames_of_render_from_any_place(studio):
    toml = "size = [40, 32]\nduration = 0.2\n"
    assert np.array_equal(frames_of(studio, toml, first=4), np.roll(rendered(toml), -4, axis=0))


def test_a_remembered_fuel_gives_way_to_whatever_changes_it(studio):
    Path("art").mkdir()
    larger = LOGO.replace("[40, 32]", "[90, 90]")
    for right, toml in ((20, LOGO), (20, f'seed = 3\npaint.palette = "blue"\n{LOGO}'), (9, LOGO),
                        (9, f"{LOGO}position = [0.3, 0.6]"), (9, larger), (9, f'paint.style = "pixel"\n{larger}')):
        box = (4, 4, right, 20)
        Path("art/logo.png").write_bytes(picture(box))
        assert np.array_equal(frames_of(studio, toml, files={"logo.png": studio.upload(picture(box))}), rendered(toml))


def test_a_large_canvas_is_previewed_smaller_with_the_same_cells(studio):
    clip, field = studio.messages("frames", {"toml": 'engine = "noise"\nsize = [8192, 512]\ncell = 16', "count": 1,
                                             "view": "field"})
    assert (clip["size"], clip["shown"], field["size"]) == ([8192, 512], [2048, 128], [512, 32])


def test_a_file_that_was_never_sent_is_asked_for(studio):
    message, = studio.messages("frames", {"toml": LOGO, "files": {"logo.png": "abc"}})
    assert (message["type"], message["ids"]) == ("missing", ["abc"])


def test_every_format_exports_the_bytes_of_render(studio):
    Path("fire.toml").write_text(SMALL)
    formats = studio.reply("catalog")["formats"]
    for format in [*formats, {"name": "png", "ending": "_%04d.png"}]:
        folder = Path(f"out{format['ending']}".replace("%", ""))
        folder.mkdir()
        run("render", "../fire.toml", "-o", "fire" + format["ending"], cwd=folder)
        made = studio.files("export", {"toml": SMALL, "format": format["name"], "sequence": "%" in format["ending"]})
        (name, contents), = made.items()
        assert (unzipped(contents) if name.endswith(".zip") else made) == {
            path.name: path.read_bytes() for path in folder.iterdir()}, name


def test_an_exports_problem_names_its_file(studio):
    message = studio.problem("export", {"toml": SMALL, "format": "gif", "maxBytes": "10"})
    assert message.startswith("fire.gif cannot fit")


def test_a_text_with_mistakes_is_still_read_for_what_its_layers_take(studio):
    scene = ('layers = [\n  "a", # back\n  "b"\n]\nfuel.text = "Hi"\nanimate.wind = [[0, 1]]\n[flow\n'
             '[layer.a]\nfuel.shape = "ring"\nflow.sharp = true\n[layer.b]\nwind = 0\nengine = "noise"\n')
    reading = studio.reply("read", toml=scene)
    assert reading["mistake"]["line"] == 7
    assert reading["withheld"] == {"a": ["fuel.text"], "b": ["animate.wind"]}
    assert "flow.height" in reading["idle"]["b"] and "flow.height" not in reading["idle"]["a"]
    assert {"path": "layer.b.variant", "value": "b"} in reading["upgrade"]
    mistake = studio.reply("read", toml="\nseed = true")["mistake"]
    assert mistake["message"] == f"line 2: seed: {mistake['cause']}"


def test_the_command_that_is_offered_makes_the_same_fire(studio):
    """Here the duration is only set, though a typed one would retime the keyframes too."""
    preset = next(one for one in studio.reply("catalog")["presets"] if one["name"] == "slash")["toml"]
    toml = re.sub(r"duration = .*", "duration = 0.3", preset)
    settings = studio.reply("settings", toml=toml, preset="slash")["changes"]
    Path("mine.toml").write_text(toml)
    typed = [word for one in settings for word in ("--set", f"{one['path']}={json.dumps(one['value'])}")]
    assert len(settings) > 1
    assert np.array_equal(pictures("slash", *typed), pictures("mine.toml"))


def test_an_atlas_lists_its_animations(studio):
    frames = {f"{name}_0": {"frame": {"x": 12 * at, "y": 0, "w": 12, "h": 24}} for at, name in enumerate("ab")}
    atlas = {"frames": frames, "animations": {"a": ["a_0"], "b": ["b_0"]}, "meta": {"image": "art/hero.png"}}
    files = {"hero.json": studio.upload(json.dumps(atlas).encode()), "hero.png": studio.upload(picture((4, 4, 20, 20)))}
    assert studio.reply("check", toml=SMALL + 'fuel.image = "hero.json"', files=files)["animations"] == ["a", "b"]


def test_the_box_of_a_moving_picture_holds_all_its_frames(studio):
    boxes = [(0, 0, 0, 0), (0, 0, 6, 6), (18, 18, 24, 24)]
    files = {f"f{index}.png": studio.upload(picture(box)) for index, box in enumerate(boxes)}
    toml = SMALL + '[fuel]\nimage = "f%d.png"\nposition = [0.5, 0.5]\nsize = [0.5, 0.5]\n'
    ink = studio.reply("place", toml=toml, files=files)["ink"]
    assert ink["centre"] + ink["size"] == pytest.approx([0.5] * 4, abs=0.07)
