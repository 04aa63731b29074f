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
from libass import dialogue, script, style
from program import BRAZIER, refusal, run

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


def bytes_written():
    return sum(path.stat().st_size for path in Path().rglob("*") if path.is_file())


def run_bound(*arguments):
    """Root is not bound by permissions until it gives up its capabilities."""
    as_mortal = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if os.geteuid() == 0 else []
    return subprocess.run([*as_mortal, BRAZIER, *map(str, arguments)], capture_output=True, text=True)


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
    with folder_kept(name):
        os.chmod(".", 0o555)
        result = run_bound(*SHORT, "-o", name)
        os.chmod(".", 0o755)
    assert result.returncode == 1 and "cannot write f" in result.stderr and "Permission denied" in result.stderr


@pytest.mark.parametrize("name, output", [("f.gif", "f.gif"), ("f.sheet.json", "f.tres"), ("f_5.png", "f_%d.png")])
def test_a_read_only_file_is_not_replaced(name, output):
    with folder_kept(name, "f.apng"):
        os.chmod(name, 0o444)
        result = run_bound(*SHORT, "-o", "f.apng", "-o", output)
    assert result.returncode == 2 and f"cannot write {name}: it is read-only" in result.stderr


@pytest.mark.parametrize("name", ["x" * 252 + ".gif", "x" * 250 + ".tres", "x" * 250 + "%d.png"], ids=len)
def test_a_name_that_is_or_becomes_too_long(name):
    with folder_kept("a.gif"):
        assert "too long" in refusal(*SHORT, "-o", "a.gif", "-o", name)


def test_a_move_that_fails_undoes_those_before_it():
    Path("old.gif").write_text("old")
    outputs = ["-o", "old.gif", "-o", "new.gif", "-o", "late.gif", "-o", "-", "--format", "rgba"]
    with running(*SHORT, "--size", 128, *outputs, stdout=subprocess.PIPE) as process:
        process.stdout.read(1)
        os.mkdir("late.gif")
        process.stdout.read()
        assert process.wait(120) == 1 and b"cannot write late.gif" in process.stderr.read()
    assert sorted(os.listdir()) == ["late.gif", "old.gif"] and Path("old.gif").read_text() == "old"


@pytest.mark.parametrize("name, stop", [
    *[(name, stop) for name in ["f.gif", "f_%d.png", "f.webp", "f.mov"] for stop in [signal.SIGINT, signal.SIGTERM]],
    *[("f_%d.png", stop) for stop in [signal.SIGQUIT, signal.SIGALRM, signal.SIGUSR1, signal.SIGXCPU]]])
def test_a_signal_in_mid_write(name, stop):
    with folder_kept(name, "f.apng"), running(*ENDLESS, "-o", name, "-o", "f.apng", start_new_session=True) as process:
        wait_until(lambda: bytes_written() > 50_000)
        # As from a terminal, Ctrl-C goes to ffmpeg too.
        (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
        assert process.wait(120) == -stop
        assert process.stderr.read() == b""
        with pytest.raises(ProcessLookupError):
            os.killpg(process.pid, 0)


def processor_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def test_a_signal_does_not_wait_for_a_long_step():
    """Compressing this one frame takes many seconds of the processor, and looks at no flag."""
    slow = ["render", "contour", "--size", 4000, "--set", "paint.style=smooth", "--set", "video.quality=99",
            "--frames", ":1", "--threads", 1]
    with folder_kept("f.webp"), running(*slow, "-o", "f.webp", "-o", "f.mov", start_new_session=True) as process:
        wait_until(lambda: processor_seconds(process) > 1)
        before = processor_seconds(process)
        process.terminate()
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
        assert processor_seconds(process) - before < 0.5
        assert (process.wait(), process.stderr.read()) == (-signal.SIGTERM, b"")
        with pytest.raises(ProcessLookupError):
            os.killpg(process.pid, 0)


def test_a_kill_leaves_one_hidden_entry():
    with running(*ENDLESS, "-o", "f_%d.png", "-o", "f.gif", "-o", "f.apng") as process:
        wait_until(lambda: bytes_written() > 100_000)
        process.kill()
    assert [name[0] for name in os.listdir()] == ["."]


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


def test_a_closed_pipe_does_not_cost_the_other_outputs():
    clip = [*SHORT, "--size", 128]
    run(*clip, "-o", "alone.apng")
    with running(*clip, "-o", "keep.apng", "-o", "-", "--format", "rgba", stdout=subprocess.PIPE) as process:
        process.stdout.read(1)
        process.stdout.close()
        assert (process.wait(120), process.stderr.read()) == (0, b"")
    assert Path("keep.apng").read_bytes() == Path("alone.apng").read_bytes()


@pytest.mark.parametrize("closed", ["2>&-", "<&- 2>&-", ">&- 2>&-", "<&- >&- 2>&-"])
def test_a_closed_standard_stream_never_reaches_a_file(closed):
    Path("s.ass").write_text(script(64, 64, [style("Default", 20)], [dialogue(0, 0.2, r"{\fnNo Such Font}A")]))
    for command in (["subs", "s.ass"], ["render", "title", "--size", "48", "--duration", "0.1", "--font", "No Such"]):
        assert "warning" in run(*command, "-o", "open.ass").stderr
        subprocess.run(["sh", "-c", f'"$@" {closed}', "sh", BRAZIER, *command, "-o", "closed.ass"], check=True)
        assert Path("closed.ass").read_bytes() == Path("open.ass").read_bytes()


def test_a_closed_standard_output_is_an_error():
    with folder_kept("f.gif"):
        run(*SHORT, "-o", "f.gif", "-o", "-", "--format", "rgba", code=1, preexec_fn=lambda: os.close(1))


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


@pytest.mark.parametrize("mode", [0o200, 0o640, 0o666, 0o755], ids=oct)
def test_a_replaced_file_keeps_its_mode(mode):
    for name in ("f.gif", "f.mov"):
        Path(name).touch()
        os.chmod(name, mode)
    assert run_bound(*SHORT, "-o", "f.gif", "-o", "f.mov").returncode == 0
    assert [stat.S_IMODE(os.stat(name).st_mode) for name in os.listdir()] == [mode, mode]


def test_a_long_sequence_does_not_run_out_of_handles():
    run(*SHORT, "--size", 2, "--duration", 10, "-o", "%d.png",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (32, 32)))
    assert len(os.listdir()) == 300
