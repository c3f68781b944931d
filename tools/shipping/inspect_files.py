"""Fails if a file in a folder would not work on a player's machine, or tells of the builder's.

Usage: inspect_files.py FOLDER BUILDERS_PATH...
"""

import hashlib
import re
import struct
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

NEWEST_GLIBC = (2, 17)
PART_OF_WINDOWS = re.compile(
    r"(api-ms-win-core-.*|bcryptprimitives|kernel32|msvcrt|ntdll|userenv|ws2_32)\.dll",
    re.IGNORECASE,
)
MACOS_PROCESSORS = {0x0100000C, 0x01000007}
LC_CODE_SIGNATURE = 0x1D


def read_object(file: Path, option: str) -> str:
    return subprocess.check_output(["llvm-readobj", option, file], text=True)


def linux_faults(file: Path) -> Iterator[str]:
    versions = re.findall(r"GLIBC_(\d+)\.(\d+)", read_object(file, "--version-info"))
    for major, minor in set(versions):
        if (int(major), int(minor)) > NEWEST_GLIBC:
            yield f"needs glibc {major}.{minor}"


def windows_faults(file: Path) -> Iterator[str]:
    for library in re.findall(r"^ +(\S+)$", read_object(file, "--needed-libs"), re.MULTILINE):
        if not PART_OF_WINDOWS.fullmatch(library):
            yield f"needs {library}, which is no part of Windows"


def is_signed(image: bytes) -> bool:
    """Whether a Mach-O image has a signature whose page hashes match. Apple silicon runs no other."""
    (commands,) = struct.unpack_from("<I", image, 16)
    position = 32
    for _ in range(commands):
        kind, size, offset = struct.unpack_from("<3I", image, position)
        if kind == LC_CODE_SIGNATURE:
            break
        position += size
    else:
        return False
    directory = image[offset + struct.unpack_from(">I", image, offset + 16)[0] :]
    hashes, _, _, _, limit, _, _, _, shift = struct.unpack_from(">5I4B", directory, 16)
    signed, page = image[:limit], 1 << shift
    pages = (signed[start : start + page] for start in range(0, limit, page))
    return directory[hashes:].startswith(b"".join(hashlib.sha256(it).digest() for it in pages))


def macos_faults(data: bytes) -> Iterator[str]:
    (count,) = struct.unpack_from(">I", data, 4)
    slices = [struct.unpack_from(">5I", data, 8 + 20 * index) for index in range(count)]
    if {processor for processor, *_ in slices} != MACOS_PROCESSORS:
        yield "is not for both of Apple's processors"
    if not all(is_signed(data[start : start + size]) for _, _, start, size, _ in slices):
        yield "has no valid signature"


def faults(file: Path, builders_paths: list[str]) -> Iterator[str]:
    data = file.read_bytes()
    yield from (f"holds {path}" for path in builders_paths if f"{path}/".encode() in data)
    if data.startswith(b"\x7fELF"):
        yield from linux_faults(file)
    elif data.startswith(b"MZ"):
        yield from windows_faults(file)
    elif data.startswith(b"\xca\xfe\xba\xbe"):
        yield from macos_faults(data)


def main() -> None:
    folder, *builders_paths = sys.argv[1:]
    files = (file for file in Path(folder).rglob("*") if file.is_file())
    found = [f"error: {file.relative_to(folder)} {fault}" for file in files for fault in faults(file, builders_paths)]
    if found:
        sys.exit("\n".join(found))


if __name__ == "__main__":
    main()
