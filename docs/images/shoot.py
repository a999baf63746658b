"""Regenerate the screenshots in this directory. Requires playwright, and chromium on PATH."""

import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

IMAGE_DIRECTORY = Path(__file__).parent
GOLFCHECK_COMMAND = [sys.executable, "-m", "verifier"]
STAIRCASE_NET = "..ABCD...../..EFGH...../....IJKL.../....MNOP.../......QRST./......UVWX."
STRAIGHT_WALK_WORD = "EFGHKOQUE"


@contextmanager
def serve_game(*arguments: str) -> Iterator[str]:
    command = [*GOLFCHECK_COMMAND, "play", "--no-browser", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        try:
            yield server.stdout.readline().strip()
        finally:
            server.terminate()


def capture_game(page: Page) -> None:
    with serve_game("ant", "--seed", "11") as url:
        page.goto(url)
        page.keyboard.type("beaker\nchance\nweaker\nbearer\nweed\npeep\n")
        page.locator("#finish").click()
        page.get_by_text("CHANCE", exact=True).click()
        page.get_by_role("button", name="Step back").click()
        page.mouse.move(0, 0)
        page.add_style_tag(content="#board-form { display: none }")
        page.screenshot(path=IMAGE_DIRECTORY / "play.png")


def capture_walk_and_fold(page: Page) -> None:
    with TemporaryDirectory() as directory:
        page_path = Path(directory, "page.html")
        subprocess.run(
            [*GOLFCHECK_COMMAND, "solve", "ant", STAIRCASE_NET, STRAIGHT_WALK_WORD, "--html", str(page_path)],
            check=True,
        )
        page.goto(page_path.as_uri())
    page.add_style_tag(content="figcaption { display: none } #views { padding: 1rem }")
    page.locator("#views").screenshot(path=IMAGE_DIRECTORY / "belt.png")
    page.evaluate("display.cube.followPath([8], 1); display.highlightPath([])")
    for percent in 0, 20, 70, 100:
        page.evaluate(f"display.cube.setFoldFraction({percent / 100})")
        page.locator("#scene").screenshot(path=IMAGE_DIRECTORY / f"fold-{percent}.png")


if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(
            viewport={"width": 1280, "height": 680}, device_scale_factor=1.5, reduced_motion="reduce"
        )
        capture_game(page)
        capture_walk_and_fold(page)
