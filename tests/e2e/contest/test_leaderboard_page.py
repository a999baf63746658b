"""The leaderboard page, in headless Chromium."""

import pytest

from tests.support.contests import write_contest as write_contest

pytestmark = pytest.mark.slow

AUTHOR_NAME = "<img src=x onerror=alert(1)>"
OUTPUT = "</pre></details><script>alert(2)</script><h1>&amp;"
TITLE = "</title><style>*{display:none}</style>"


def test_title_author_and_output_are_html_escaped(run_golfcheck, write_contest, browser, tmp_path):
    path = write_contest(
        {
            f"entries/double/{AUTHOR_NAME}.py": "lambda n:n*2",
            f"entries/double/{'w' * 200}.py": "lambda n:n*2+0",
            "entries/double/\udcff\u202e.py": f"lambda n:{OUTPUT!r}",
        }
    )
    path.write_text(path.read_text().replace("Spring open", TITLE))
    assert run_golfcheck("contest", path, "--html", "board.html").status == 0

    page = browser.new_page(viewport={"width": 360, "height": 640})
    requests, console_messages = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", console_messages.append)
    page.goto((tmp_path / "board.html").as_uri())
    assert page.title() == TITLE
    assert page.locator("h1").all_inner_texts() == [TITLE]
    assert page.locator("img, script").count() == 0
    assert page.locator("tbody tr").first.locator("td").all_inner_texts() == [
        "1",
        AUTHOR_NAME,
        "1000.0",
        "1000.0",
    ]
    assert not page.locator("pre").is_visible()
    page.locator("summary", has_text=r"\udcff\u202e.py: wrong").click()
    assert OUTPUT in page.locator("pre").inner_text()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert (requests, console_messages) == ([page.url], [])
    page.close()


def test_verdict_is_visible_without_scrolling_in_narrow_viewport(run_golfcheck, write_contest, browser, tmp_path):
    path = write_contest({"entries/double/north.py": "lambda n:n*2", "entries/double/eastern.py": "lambda n:n"})
    assert run_golfcheck("contest", path, "--html", "board.html").status == 0
    page = browser.new_page(viewport={"width": 360, "height": 640})
    page.goto((tmp_path / "board.html").as_uri())
    verdict_box = page.get_by_role("cell", name="wrong").bounding_box()
    container_box = page.locator(".scroll-container").last.bounding_box()
    assert verdict_box["x"] + verdict_box["width"] <= container_box["x"] + container_box["width"]
    page.close()
