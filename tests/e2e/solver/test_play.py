"""The HTTP interface of `play`."""

import json
import re
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from verifier.solver.limits import MAX_STORED_ROUND_COUNT


def send_request(url, method, path, body=None, headers=None):
    connection = HTTPConnection(urlsplit(url).netloc, timeout=30)
    try:
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        return response.status, response.read().decode()
    finally:
        connection.close()


def fetch_page_data(url, url_path):
    """Return the JSON data embedded in the page at `url_path`."""
    return json.loads(re.search('type="application/json">(.*)</script>', send_request(url, "GET", url_path)[1])[1])


def test_server_returns_page_and_solves_boards(start_play_server, run_solve):
    url = start_play_server("--seed", "7")
    assert urlsplit(url).hostname == "127.0.0.1"
    first_round = fetch_page_data(url, "/")
    random_round = fetch_page_data(url, send_request(url, "POST", "/roll")[1])
    assert random_round["rows"] == run_solve("boggle", "cat", "--roll", "--seed", "8").data["board"]
    custom_round = fetch_page_data(url, send_request(url, "POST", "/board", "ca ts")[1])
    assert [entry["word"] for entry in custom_round["words"]] == run_solve(
        "boggle", "CA/TS", "--dict", "words.txt"
    ).words
    assert fetch_page_data(url, "/") == fetch_page_data(url, first_round["address"]) == first_round


def test_old_rounds_are_evicted_except_first(start_play_server):
    url = start_play_server("CA/TS")
    oldest, second_oldest, *_ = [send_request(url, "POST", "/roll")[1] for _ in range(MAX_STORED_ROUND_COUNT + 1)]
    assert send_request(url, "GET", oldest) == (404, f"Round not found. Open {url}")
    assert (fetch_page_data(url, second_oldest)["address"], fetch_page_data(url, "/")["rows"]) == (
        second_oldest,
        ["CA", "TS"],
    )


def test_invalid_requests_are_rejected(start_play_server, tmp_path):
    url = start_play_server()
    assert send_request(url, "GET", "/", headers={"Host": "example.test"})[0] == 403
    assert send_request(url, "POST", "/roll", headers={"Origin": "http://example.test"})[0] == 403
    assert send_request(url, "GET", "/played.txt")[0] == 404
    assert send_request(url, "POST", "/board", headers={"Content-Length": "99999999"})[0] == 400
    assert send_request(url, "POST", "/board", b"\xff\xfe")[0] == 400
    assert "cells for a page" in send_request(url, "POST", "/board", "A" * 51**2)[1]
    # The request body is never interpreted as a file path.
    (tmp_path / "board").write_text("CA/TS")
    assert send_request(url, "POST", "/board", str(tmp_path / "board"))[0] == 400


def test_port_in_use_reports_error(start_play_server, run_golfcheck):
    port = str(urlsplit(start_play_server()).port)
    assert f"cannot serve on port {port}" in run_golfcheck("play", "--port", port, "--dict", "words.txt").error


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--port", "70000"], "at most 65535"),
        (["--size", "51"], "cells for a page"),
        (["ants"], "did you mean"),
    ],
)
def test_invalid_arguments_report_error(run_golfcheck, arguments, message):
    assert message in run_golfcheck("play", *arguments).error


@pytest.mark.parametrize("board", ["CA/TS", "ca/ts", "CATS"])
def test_puzzle_defaults_to_boggle(start_play_server, board):
    data = fetch_page_data(start_play_server(board), "/")
    assert (data["puzzle"], data["rows"]) == ("boggle", ["CA", "TS"])
