"""Plays the web export of the current folder in headless Chromium, and prints its console.

Usage: browser.py [--loads N] [--picture FILE] [ARGUMENTS OF GODOT]
"""

import argparse
import json
import shutil
import sys
import threading
import time
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import ConsoleMessage, Page, sync_playwright

MOST_SECONDS = 900
CHROMIUM_OPTIONS = [
    "--autoplay-policy=no-user-gesture-required",
    "--disable-quic",
    "--disable-background-networking",
    "--enable-unsafe-swiftshader",
]


class IsolatedFiles(SimpleHTTPRequestHandler):
    """Serves with the headers that a page needs for threads."""

    def end_headers(self) -> None:
        self.send_header("Cross-Origin-Opener-Policy", "same-origin")
        self.send_header("Cross-Origin-Embedder-Policy", "require-corp")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass


class Game:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.status: int | None = None
        self.has_threads = False
        self.has_quit = False
        page.expose_function("exited", self.end)
        page.on("console", self.show)
        page.on("pageerror", lambda error: self.crash(f"{error.message}\n{error.stack}"))

    def end(self, status: int) -> None:
        self.status = self.status or status

    def crash(self, cause: str) -> None:
        # A debug Godot makes its OS object with `new` and frees it with `memdelete`, which may crash any game as it
        # quits. That stack is short enough to reach the browser's callback, where one through our library is not.
        if self.has_quit and (self.has_threads or "callUserCallback" in cause):
            self.end(0)
        else:
            print(f"ERROR: {cause}")
            self.end(1)

    def show(self, message: ConsoleMessage) -> None:
        self.has_threads |= message.text.startswith("Build configuration") and "multi-threaded" in message.text
        self.has_quit |= message.text == "The game has quit."
        if message.text.startswith("RuntimeError"):
            self.crash(message.text)
        elif not message.location["url"].endswith("favicon.ico"):
            print(message.text, flush=True)

    def play_to_its_end(self) -> int:
        deadline = time.monotonic() + MOST_SECONDS
        while self.status is None and time.monotonic() < deadline:
            self.page.wait_for_timeout(100)
        return 124 if self.status is None else self.status

    def reload(self) -> None:
        self.page.reload(wait_until="commit")
        self.status, self.has_quit = None, False

    def take_picture(self, file: Path) -> int:
        self.page.wait_for_selector("#status", state="detached")
        self.page.wait_for_timeout(5000)
        self.page.screenshot(path=file)
        return self.status or 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--loads", type=int, default=1, help="reload the page when the game ends")
    parser.add_argument("--picture", type=Path, help="play for five seconds, and take a picture")
    options, arguments = parser.parse_known_args()
    start = f"startGame({{ args: {json.dumps(arguments)}, onExit: exited,"
    html = Path("game.html").read_text(encoding="utf-8")
    Path("index.html").write_text(html.replace("startGame({", start), encoding="utf-8")
    chromium = shutil.which("chromium") or sys.exit("error: chromium is not installed")

    server = ThreadingHTTPServer(("127.0.0.1", 0), IsolatedFiles)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_OPTIONS)
        page = browser.new_page(viewport={"width": 960, "height": 540})
        page.set_default_timeout(MOST_SECONDS * 1000)
        game = Game(page)
        page.goto(f"http://127.0.0.1:{server.server_port}/")
        if options.picture:
            return game.take_picture(options.picture)
        for _ in range(options.loads - 1):
            if status := game.play_to_its_end():
                return status
            game.reload()
        return game.play_to_its_end()


if __name__ == "__main__":
    sys.exit(main())
