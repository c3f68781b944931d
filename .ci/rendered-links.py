#!/usr/bin/env python3
"""Fails if the rendered manual has a dead link, anchor or picture, or if a library's docs do not link back to it.

Usage: rendered-links.py target/doc
"""

import base64
import functools
import sys
import tempfile
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

LIBRARIES = ["clock_core", "clock_calendar", "clock_host", "clock_compat", "clock_bevy"]
MANUAL_SOURCE = Path(__file__).resolve().parent.parent / "docs"
EMBEDDED_PNG = "data:image/png;base64,"


class Page(HTMLParser):
    """The ids of a page, and the targets of its links and pictures."""

    def __init__(self, path):
        super().__init__()
        self.ids, self.targets, self.redirect = set(), [], None
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.ids.add(attrs.get("id"))
        if attrs.get("http-equiv") == "refresh":
            self.redirect = attrs["content"].partition("URL=")[2]
        if tag in ("a", "img"):
            self.targets.append(attrs.get("href") or attrs.get("src") or "")


read = functools.cache(Page)


def file_of(path, target):
    return (path.parent / (unquote(urlsplit(target).path) or path.name)).resolve()


def is_alive(path, target):
    if target.startswith(EMBEDDED_PNG):
        return base64.b64decode(target.removeprefix(EMBEDDED_PNG)).startswith(b"\x89PNG")
    url = urlsplit(target)
    if url.scheme in ("http", "https"):
        return True
    file = file_of(path, target)
    if not file.is_file():
        return False
    # rustdoc redirects from an item's private path, and its source pages take a range of lines as an anchor.
    if read(file).redirect:
        return is_alive(file, f"{read(file).redirect}#{url.fragment}")
    return not url.fragment or file.name.endswith(".rs.html") or unquote(url.fragment) in read(file).ids


def dead_targets(path):
    return [target for target in read(path).targets if not is_alive(path, target)]


def faults(doc):
    pages = sorted((doc / "clock_manual").rglob("index.html"))
    for path in pages:
        for target in dead_targets(path):
            yield f"{path}: nothing is at {target[:100]}"
    if not any("/clock_host/" in target for path in pages for target in read(path).targets):
        yield "the manual has no links into the API"
    for library in LIBRARIES:
        path = doc / library / "index.html"
        files = (file_of(path, target) for target in read(path).targets)
        if not any(file.parent == MANUAL_SOURCE and file.is_file() for file in files):
            yield f"{path} has no link to the manual"


def check_that_faults_are_found():
    alive = ["#top", "page.html#top"]
    dead = ["#gone", "page.html#gone", "gone.html", "crate::gone"]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "page.html"
        links = "".join(f'<a href="{target}"></a>' for target in alive + dead)
        path.write_text(f'<h1 id="top"></h1>{links}<img src="gone.png">', encoding="utf-8")
        assert dead_targets(path) == [*dead, "gone.png"]


if __name__ == "__main__":
    check_that_faults_are_found()
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or 0)
