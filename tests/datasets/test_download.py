import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from coseg_lib.datasets import catalogue, download

FILES = {
    f"icoseg/{kind}/track/{n}.x": f"{kind} {n}".encode() * 99
    for kind in ("images", "masks")
    for n in "ab"
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.asked.append(self.path)
        body = server.files[self.path]
        fault = server.fault if body == FILES["icoseg/masks/track/b.x"] else None
        self.send_response(404 if fault == "404" else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write({"wrong": body[::-1], "dropped": body[:50]}.get(fault, body))

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    local = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    host = f"http://127.0.0.1:{local.server_port}"
    pins = {path: hashlib.sha256(body).hexdigest() for path, body in FILES.items()}
    monkeypatch.setenv("COSEG_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(download, "HOST", f"{host}/")
    monkeypatch.setitem(catalogue.checksums(), ("icoseg", "track"), pins)
    local.files = {download.address(path).removeprefix(host): body for path, body in FILES.items()}
    local.asked, local.fault = [], None
    threading.Thread(target=local.serve_forever, args=[0.01], daemon=True).start()
    yield local
    local.shutdown()
    local.server_close()


def on_disk(tmp_path):
    files = [path for path in (tmp_path / "data").rglob("*") if path.is_file()]
    return {path.relative_to(tmp_path / "data").as_posix(): path.read_bytes() for path in files}


@pytest.mark.parametrize(
    ("fault", "cause"),
    [("wrong", "wrong checksum"), ("404", "404"), ("dropped", "connection failed")],
)
def test_a_fault_is_one_line_and_the_next_fetch_resumes(server, coseg, tmp_path, fault, cause):
    server.fault = fault
    status, _, errors = coseg("fetch", "icoseg", "track")
    assert status == 1 and len(errors) == 1 and cause in errors[0]
    assert on_disk(tmp_path) == {path: FILES[path] for path in list(FILES)[:3]}
    server.fault, server.asked = None, []
    assert coseg("fetch", "icoseg", "track")[0] == 0
    assert on_disk(tmp_path) == FILES and len(server.asked) == 1
    assert (
        "/icoseg_ground_truth/047%20Track%20and%20Field-Track%202007-micisi/b.x" in server.asked[0]
    )


def test_a_partial_file_is_not_trusted(server, coseg, tmp_path):
    coseg("fetch", "icoseg", "track")
    (tmp_path / "data/icoseg/images/track/a.x").write_bytes(b"half")
    coseg("fetch", "icoseg", "track")
    assert on_disk(tmp_path) == FILES


def test_an_unknown_set_or_group_asks_for_nothing(server, coseg):
    assert coseg("fetch", "imagenet")[0] == coseg("fetch", "icoseg", "lion")[0] == 1
    assert server.asked == []
