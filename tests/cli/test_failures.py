"""Whatever goes wrong in writing, earlier files stay whole and nothing is left lying about."""
import os
import pty
import resource
import select
import signal
import stat
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
from program import BRAZIER, run

SHORT = ["render", "contour", "--size", 48, "--duration", 0.4]
ENDLESS = ["render", "contour", "--size", 200, "--duration", 600]
NAMES = ["f.gif", "f.apng", "f.webp", "f.png", "f_%d.png", "f.sheet.png", "f.tres", "f.npy", "f.rgba",
         "f.webm", "f.mov", "f.mp4"]


@contextmanager
def folder_kept(*names):
    for name in names:
        Path(name.replace("%d", "0")).write_text("old")
    before = {name: Path(name).read_bytes() for name in os.listdir()}
    yield
    assert {name: Path(name).read_bytes() for name in os.listdir()} == before


@contextmanager
def running(*arguments, **options):
    with subprocess.Popen([BRAZIER, *map(str, arguments), "--quiet"], stderr=subprocess.PIPE, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def room_for(size):
    """To the program, a limit on the size of files is a disk that fills."""
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


@pytest.mark.parametrize("name", NAMES)
def test_a_disk_that_fills_at_the_start_or_the_last_byte(name):
    run(*SHORT, "-o", name)
    largest = max(map(os.path.getsize, os.listdir()))
    for room in (100, largest - 1):
        with folder_kept(name):
            message = run(*SHORT, "-o", name, code=1, preexec_fn=room_for(room)).stderr.splitlines()[-1]
        assert "cannot write f" in message and "File too large" in message


def test_no_output_is_replaced_unless_all_are():
    with folder_kept("small.png", "large.rgba"):
        run(*SHORT, "-o", "small.png", "-o", "large.rgba", code=1, preexec_fn=room_for(50_000))


def test_a_full_standard_output_is_an_error():
    with open("/dev/full", "wb") as full, running(*SHORT, "-o", "-", "--format", "gif", stdout=full) as process:
        assert process.wait(120) == 1
        assert b"standard output: No space left" in process.stderr.read()


@pytest.mark.parametrize("name", ["f.gif", "f_%d.png", "f.tres", "f.webm"])
def test_a_read_only_folder(name):
    # Root is not bound by permissions until it gives up its capabilities.
    as_mortal = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []
    with folder_kept(name):
        os.chmod(".", 0o555)
        result = subprocess.run([*as_mortal, BRAZIER, *map(str, SHORT), "-o", name], capture_output=True, text=True)
        os.chmod(".", 0o755)
    assert result.returncode == 1 and "cannot write f" in result.stderr and "Permission denied" in result.stderr


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("name", ["f.gif", "f_%d.png", "f.webp", "f.mov"])
def test_a_signal_in_mid_write(name, stop):
    with folder_kept(name, "f.apng"), running(*ENDLESS, "-o", name, "-o", "f.apng", start_new_session=True) as process:
        wait_until(lambda: sum(path.stat().st_size for path in Path().iterdir()) > 50_000)
        # As from a terminal, Ctrl-C goes to ffmpeg too.
        (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
        assert process.wait(120) == -stop
        assert process.stderr.read() == b""
        with pytest.raises(ProcessLookupError):
            os.killpg(process.pid, 0)


def test_a_signal_ends_a_write_to_a_pipe_that_nobody_reads():
    outputs = ["-o", "-", "--format", "rgba", "-o", "f.gif"]
    with folder_kept(), running(*ENDLESS, *outputs, stdout=subprocess.PIPE) as process:
        assert select.select([process.stdout], [], [], 120)[0]
        process.terminate()
        assert process.wait(120) == -signal.SIGTERM


def test_a_closed_pipe_ends_the_program_quietly():
    with running(*ENDLESS, "-o", "-", "--format", "rgba", stdout=subprocess.PIPE) as process:
        assert len(process.stdout.read(100)) == 100
        process.stdout.close()
        assert (process.wait(120), process.stderr.read()) == (0, b"")


@pytest.mark.parametrize("name", ["f.gif", "f.webp", "f.sheet.png", "f.mov"])
def test_a_named_pipe_is_written_to_and_not_replaced(name):
    os.mkdir("plain")
    run(*SHORT, "-o", f"plain/{name}")
    os.mkfifo(name)
    with running(*SHORT, "-o", name, env={**os.environ, "TMPDIR": os.getcwd()}) as process:
        assert Path(name).read_bytes() == Path("plain", name).read_bytes()
        assert process.wait(120) == 0
    assert stat.S_ISFIFO(os.stat(name).st_mode) and sorted(os.listdir()) == [name, "plain"]


def test_a_device_is_written_to_and_not_replaced():
    screen, device = pty.openpty()
    run(*SHORT, "--size", 2, "--frames", ":1", "-o", os.ttyname(device), "--format", "gif")
    assert os.read(screen, 6) == b"GIF89a"


def test_a_link_stays_a_link_and_a_file_keeps_its_permissions():
    os.mkdir("art")
    Path("art/real.gif").touch(0o600)
    os.symlink("art/real.gif", "f.gif")
    run(*SHORT, "-o", "f.gif")
    assert os.path.islink("f.gif") and Path("art/real.gif").read_bytes().startswith(b"GIF89a")
    assert stat.S_IMODE(os.stat("f.gif").st_mode) == 0o600 and os.listdir("art") == ["real.gif"]


def test_a_long_sequence_does_not_run_out_of_handles():
    run(*SHORT, "--size", 2, "--duration", 10, "-o", "%d.png",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (32, 32)))
    assert len(os.listdir()) == 300
