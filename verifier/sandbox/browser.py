"""Start the user's web browser. Unlike `process`, this module is importable on Windows."""

import webbrowser
from threading import Thread


def open_browser(url: str) -> None:
    """Open `url` from a background thread, because a terminal browser blocks the caller until it exits."""
    Thread(target=webbrowser.open, args=[url], daemon=True).start()
