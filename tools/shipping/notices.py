"""Prints the licence of every crate that is linked into some packages.

Usage: notices.py [PACKAGES AND FEATURES, AS CARGO TAKES THEM]
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path
from typing import TypedDict

LICENCE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)
COMMON_LICENCES = Path("/usr/share/common-licenses")
RULE = "=" * 79


class Package(TypedDict):
    name: str
    version: str
    source: str | None
    license: str
    repository: str | None
    manifest_path: str


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], text=True)


def linked_packages(selection: list[str]) -> list[Package]:
    options = ["--edges=normal,no-proc-macro", "--target=all", "--prefix=none"]
    tree = cargo("tree", *options, *selection)
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    metadata = json.loads(cargo("metadata", "--format-version=1", "--all-features"))
    packages: list[Package] = metadata["packages"]
    return [
        package for package in packages if package["source"] and (package["name"], f"v{package['version']}") in linked
    ]


def licence_texts(package: Package) -> list[str]:
    folder = Path(package["manifest_path"]).parent
    files = [file for file in sorted(folder.iterdir()) if LICENCE_FILE.match(file.name)]
    # Some crates are published without theirs. These licences name no author, so the standard text is the whole of it.
    standard = [name for name in ("MPL-2.0", "Apache-2.0") if name in package["license"]]
    files = files or [COMMON_LICENCES / name for name in standard]
    if not files:
        sys.exit(f"error: {package['name']} comes with no licence text")
    return [file.read_text(encoding="utf-8").strip() for file in files]


def main() -> None:
    print("This software contains the libraries below, unchanged.")
    print("The source code of each is available at its address.\n")
    users: dict[str, list[str]] = defaultdict(list)
    for package in linked_packages(sys.argv[1:]):
        name, version = package["name"], package["version"]
        print(f"{name} {version} ({package['license']}): {package['repository']}")
        for text in licence_texts(package):
            users[text].append(name)
    for text, names in users.items():
        print(f"\n{RULE}\n{', '.join(names)}\n{RULE}\n\n{text}")


if __name__ == "__main__":
    main()
