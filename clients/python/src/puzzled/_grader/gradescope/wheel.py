"""Finds a wheel of this package that will run on Gradescope."""

import base64
import csv
import hashlib
import importlib.metadata
import io
import re
import zipfile
from dataclasses import dataclass
from pathlib import Path

from ..._process import bundled_binary
from ..outcomes import GraderError

# What pip adds when it installs a wheel.
_INSTALL_RECORDS = ("RECORD", "INSTALLER", "REQUESTED", "direct_url.json")
_HOW_TO_GET_ONE = "pass --wheel with one built for x86-64 Linux, as docs/gradescope.md describes"


@dataclass(frozen=True)
class Wheel:
    name: str
    content: bytes

    def newest_glibc(self) -> int:
        """The latest minor version of glibc 2 that the binary names, or 0."""
        with zipfile.ZipFile(io.BytesIO(self.content)) as archive:
            names = [name for name in archive.namelist() if name.endswith("/scripts/puzzled")]
            binary = b"".join(map(archive.read, names))
        return max(map(int, re.findall(rb"GLIBC_2\.([0-9]+)", binary)), default=0)


def find_wheel(given: Path | None) -> Wheel:
    if given and not zipfile.is_zipfile(given):
        raise GraderError(f"{given} is missing, or is not a wheel")
    wheel = Wheel(given.name, given.read_bytes()) if given else _repack_installed()
    is_for_gradescope = "linux" in wheel.name and wheel.name.endswith("x86_64.whl")
    if not (wheel.name.startswith("puzzled-") and is_for_gradescope):
        raise GraderError(f"{wheel.name} has no puzzled for Gradescope; {_HOW_TO_GET_ONE}")
    return wheel


def add_file(archive: zipfile.ZipFile, name: str, content: bytes, *, mode: int = 0o644) -> None:
    entry = zipfile.ZipInfo(name)
    entry.external_attr = (0o100000 | mode) << 16  # A regular file, with these permissions.
    archive.writestr(entry, content, zipfile.ZIP_DEFLATED)


def _repack_installed() -> Wheel:
    """pip keeps no copy of a wheel, but it lists every file that came from one."""
    binary = bundled_binary()
    if not binary:
        raise GraderError(f"this puzzled was installed without its binary; {_HOW_TO_GET_ONE}")
    installed = importlib.metadata.distribution("puzzled")
    stem = f"puzzled-{installed.version}"
    files = {
        file.as_posix(): file.read_binary()
        for file in installed.files or []
        if file.parts[0] != ".." and file.suffix != ".pyc" and file.name not in _INSTALL_RECORDS
    }
    scripts = f"{stem}.data/scripts"
    files[f"{scripts}/puzzled"] = Path(binary).read_bytes()
    record = f"{stem}.dist-info/RECORD"
    files[record] = _record(files, record)

    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            add_file(archive, name, data, mode=0o755 if name.startswith(scripts) else 0o644)
    description = files[f"{stem}.dist-info/WHEEL"].decode().splitlines()
    tag = next(line.removeprefix("Tag: ") for line in description if line.startswith("Tag: "))
    return Wheel(f"{stem}-{tag}.whl", content.getvalue())


def _record(files: dict[str, bytes], own_name: str) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text)
    for name, data in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
        writer.writerow([name, f"sha256={digest}", len(data)])
    writer.writerow([own_name, "", ""])
    return text.getvalue().encode()
