"""The game's HTTP server, which listens on the loopback interface only.

GET   /, /round/ID   returns the page of the first round, or of round ID
POST  /round/ID      takes the words that the player found, and returns the round as CSV
POST  /roll          creates a round with a random board, and returns its URL path
POST  /board         creates a round with the board in the request body, and returns its URL path
"""

import sys
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from verifier.core.errors import UsageError
from verifier.game.round_store import Round, RoundStore
from verifier.solver.limits import MAX_BOARD_BYTES, check_limit
from verifier.solver.page import render_board_page
from verifier.solver.report import format_csv

LOOPBACK_ADDRESS = "127.0.0.1"


class GameServer(ThreadingHTTPServer):
    # On Windows, SO_REUSEADDR would let two servers bind the same port.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, port: int, round_store: RoundStore, first_round: Round) -> None:
        super().__init__((LOOPBACK_ADDRESS, port), GameRequestHandler)
        self.round_store = round_store
        self.first_round = first_round
        self.url = f"http://{LOOPBACK_ADDRESS}:{self.server_port}/"


class GameRequestHandler(BaseHTTPRequestHandler):
    server: GameServer
    timeout = 30

    def handle(self) -> None:
        # The browser may disconnect at any time.
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        if self.check_origin() and (game_round := self.find_requested_round()):
            self.send_text(HTTPStatus.OK, render_board_page(game_round.build_page_data()), "text/html")

    def do_POST(self) -> None:
        if not self.check_origin():
            return
        round_store = self.server.round_store
        try:
            if self.path == "/roll":
                self.send_text(HTTPStatus.OK, round_store.create_random_round().url_path)
            elif self.path == "/board":
                self.send_text(HTTPStatus.OK, round_store.create_round_from_text(self.read_body()).url_path)
            elif game_round := self.find_requested_round():
                found_words = set(self.read_body().split())
                self.send_text(HTTPStatus.OK, format_csv(game_round.solution, found_words) + "\n", "text/csv")
        except UsageError as error:
            self.send_text(HTTPStatus.BAD_REQUEST, str(error))

    def check_origin(self) -> bool:
        """Return whether the Host and Origin headers name this server, and send 403 if not.

        A page from another site can reach the loopback interface too, but one of these headers names it.
        """
        host = self.headers.get("Host", "")
        origin = self.headers.get("Origin", f"http://{host}")
        if host.partition(":")[0] in (LOOPBACK_ADDRESS, "localhost") and origin == f"http://{host}":
            return True
        self.send_text(HTTPStatus.FORBIDDEN, f"Invalid Host or Origin header. Open {self.server.url}")
        return False

    def find_requested_round(self) -> Round | None:
        """Return the round for the request path, or send 404 and return None."""
        url_path = self.path.partition("?")[0]
        if url_path in ("/", self.server.first_round.url_path):
            return self.server.first_round
        game_round = self.server.round_store.rounds.get(url_path)
        if not game_round:
            self.send_text(HTTPStatus.NOT_FOUND, f"Round not found. Open {self.server.url}")
        return game_round

    def read_body(self) -> str:
        content_length = self.headers.get("Content-Length", "")
        if not content_length.isdecimal() or len(content_length) > 18:
            raise UsageError("Content-Length is missing or invalid; expected a non-negative integer")
        check_limit(MAX_BOARD_BYTES, int(content_length), "bytes in the request body")
        return self.rfile.read(int(content_length)).decode("utf-8-sig", errors="replace")

    def send_text(self, status: HTTPStatus, text: str, content_type: str = "text/plain") -> None:
        body = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", f"{content_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("X-Frame-Options", "DENY")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Suppress the request log."""
