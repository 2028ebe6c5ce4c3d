"""A static host on a loopback port. It sends no header that lets a browser cache, so only the site can."""

import mimetypes
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Event, Thread

BUILT = Path(__file__).parents[2] / "build" / "site"
SUB_PATH = "/some/where/"


class Host(ThreadingHTTPServer):
    """Each host is an origin of its own, so a browser has nothing stored for it."""

    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}{SUB_PATH}"
        self.folder, self.served, self.not_found = BUILT, [], []
        self.drops = lambda path: False
        self.engine_may_load = Event()
        self.engine_may_load.set()

    def go_down(self):
        self.drops = lambda path: True

    def come_back(self):
        self.drops = lambda path: False


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        host, path = self.server, self.path.removeprefix(SUB_PATH) or "index.html"
        if path.endswith(".bin"):
            host.engine_may_load.wait()
        if host.drops(path):
            return
        if not self.path.startswith(SUB_PATH) or not (host.folder / path).is_file():
            host.not_found.append(path)
            self.send_error(404)
            return
        host.served.append(path)
        content = (host.folder / path).read_bytes()
        self.send_response(200)
        self.send_header("Content-Type", mimetypes.guess_type(path)[0] or "application/octet-stream")
        self.send_header("Content-Length", str(len(content)))
        with suppress(ConnectionError):
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_):
        pass


@contextmanager
def hosting():
    assert (BUILT / "index.html").exists(), "run website/build first"
    with Host() as host:
        Thread(target=host.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            host.engine_may_load.set()
            host.shutdown()
