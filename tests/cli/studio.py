"""Starts `brazier studio`, and asks of it what its page would."""
import contextlib
import hashlib
import http.client
import io
import json
import os
import signal
import struct
import subprocess
import time
import zipfile
from pathlib import Path
from urllib.parse import urlsplit

from PIL import Image

from program import BRAZIER

SMALL = 'engine = "noise"\nsize = [40, 32]\nduration = 0.2\n'
LOGO = SMALL + '[fuel]\nimage = "art/logo.png"\n'


def picture(box):
    image = Image.new("RGBA", (24, 24))
    image.paste((40, 90, 255, 255), box)
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return file.getvalue()


def unzipped(contents):
    archive = zipfile.ZipFile(io.BytesIO(contents))
    return {name: archive.read(name) for name in archive.namelist()}


def read_message(response):
    opening = response.read(8)
    if not opening:
        return None
    head, body = struct.unpack("<II", opening)
    return {**json.loads(response.read(head)), "body": response.read(body)}


class Studio:
    def __init__(self, temporary, *arguments, **environment):
        self.temporary = Path(temporary)
        self.stamp = None
        environment.setdefault("XDG_STATE_HOME", f"{temporary}-state")
        self.process = subprocess.Popen([BRAZIER, "studio", "--no-open", *map(str, arguments)], text=True,
                                        stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                                        env={**os.environ, "TMPDIR": str(temporary), **environment})
        self.address = urlsplit(self.process.stdout.readline().strip())
        assert self.address.hostname == "127.0.0.1", self.process.stderr.read()

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        """However it was used, Ctrl-C ends it with no complaint and no litter."""
        self.process.send_signal(signal.SIGINT)
        try:
            complaints = self.process.communicate(timeout=120)[1].splitlines()[1:]
        finally:
            self.process.kill()
        assert (self.process.returncode, complaints) == (0, [])
        assert list(self.temporary.iterdir()) == []

    @contextlib.contextmanager
    def open(self, route, body=None, headers=None, root=None):
        """The response, unread. Leaving the block hangs up."""
        connection = http.client.HTTPConnection("127.0.0.1", self.address.port, timeout=120)
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        connection.request("GET" if body is None else "POST", (root or self.address.path) + route, data, headers or {})
        with contextlib.closing(connection), connection.getresponse() as response:
            yield response

    def ask(self, *request, **options):
        with self.open(*request, **options) as response:
            return response.status, response.read()

    @contextlib.contextmanager
    def job(self, route, body=None):
        """Like open(), but waits while the studio is busy, as the page does."""
        for _ in range(6000):
            with self.open(route, body) as response:
                if response.status != 503:
                    assert response.status == 200, response.read()
                    yield response
                    return
            time.sleep(0.02)
        raise TimeoutError("the studio stayed busy")

    def messages(self, route, body=None):
        with self.job(route, body) as response:
            return list(iter(lambda: read_message(response), None))

    def files(self, route, body=None):
        files = {}
        for message in self.messages(route, body):
            assert message["type"] != "problem", message["message"]
            if message["type"] == "file":
                files[message["name"]] = files.get(message["name"], b"") + message["body"]
        return files

    def problem(self, route, body):
        last = self.messages(route, body)[-1]
        assert last["type"] == "problem"
        return last["message"]

    def reply(self, route, **request):
        last = self.messages(route, request)[-1]
        assert last["type"] == "reply", last
        return last

    def save(self, toml, files=(), **request):
        """To the file that it was started on. `files` has the contents of each."""
        self.stamp = self.stamp or json.loads(self.ask("opening")[1])["stamp"]
        ids = {name: self.upload(contents) for name, contents in dict(files).items()}
        saved = self.reply("save", **{"toml": toml, "files": ids, "stamp": self.stamp, **request})
        if not saved["isStale"]:
            self.stamp = saved["stamp"]
        return saved

    def upload(self, contents):
        name = hashlib.sha256(contents).hexdigest()
        assert self.ask(f"upload/{name}", contents)[0] == 200
        return name
