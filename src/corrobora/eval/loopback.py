"""An HTTP server on loopback, for the benchmarks' stand-in services."""

import sys
import threading
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self

Answer = Callable[[str, bytes], tuple[str, str]]
"""From a request's target and body to the reply's media type and text."""


class Loopback(ThreadingHTTPServer):
    daemon_threads = True
    request_queue_size = 256
    timeout = 0.5

    def __init__(self, answer: Answer) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer = answer
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}"
        self._is_over = threading.Event()

    def __enter__(self) -> Self:
        threading.Thread(target=self._serve, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        """Does not wait for the thread: a benchmark stops dozens of servers at once."""
        self._is_over.set()

    def handle_error(self, request: Any, client_address: Any) -> None:
        """Some clients are killed on purpose."""
        if not isinstance(sys.exception(), OSError):
            super().handle_error(request, client_address)

    def _serve(self) -> None:
        while not self._is_over.is_set():
            self.handle_request()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    server: Loopback
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        kind, text = self.server.answer(
            self.path, self.rfile.read(int(self.headers.get("Content-Length", 0)))
        )
        data = text.encode()
        self.send_response(200)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    do_POST = do_GET

    def log_message(self, *_: Any) -> None:
        pass
