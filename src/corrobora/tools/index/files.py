"""Find the source files under a path, and tell when they have changed."""

import os
import stat
from collections import deque
from dataclasses import dataclass, field
from pathlib import Path

from corrobora.tools.readers import SOURCE_SUFFIXES
from corrobora.tools.readers.pictures import PICTURE_SUFFIXES

# Hidden files, and the lock files that Office keeps beside an open document.
_PASSED_OVER = (".", "~$")
_SYSTEM_FILES = {"thumbs.db", "desktop.ini", "__macosx"}


@dataclass
class Listing:
    """Files are named relative to the listed path; the path itself, if it is a file, is named ""."""

    stamps: dict[str, str] = field(default_factory=dict)
    """For each file, a value that changes whenever the file does."""
    pictures: dict[str, str] = field(default_factory=dict)
    """The same for pictures, by their real paths."""
    real_paths: dict[str, str] = field(default_factory=dict)
    unsupported: list[str] = field(default_factory=list)
    unreadable: dict[str, str] = field(default_factory=dict)
    """The system's reason, by name."""


def list_files(root: Path, *, skip: Path) -> Listing:
    """List each file once, however many links lead to it. `skip` is a resolved path."""
    listing = Listing()
    seen = {str(skip)}
    # Links wait until last, so that a file is known by its own name rather than by an alias.
    direct: deque[tuple[str, str]] = deque([("", os.path.realpath(root))])
    linked: deque[tuple[str, str]] = deque()
    while direct or linked:
        name, real = (direct or linked).popleft()
        if real in seen:
            continue
        seen.add(real)
        try:
            status = os.stat(real)  # noqa: PTH116 - Path objects would double the time of a refresh.
            if stat.S_ISDIR(status.st_mode):
                for entry in _visible_entries(real):
                    child = f"{name}/{entry.name}" if name else entry.name
                    if not entry.is_symlink():
                        direct.append((child, entry.path))
                    elif not _loops(target := Path(os.path.realpath(entry.path)), root):
                        linked.append((child, str(target)))
            elif stat.S_ISREG(status.st_mode) and _suffix(name or real) in PICTURE_SUFFIXES:
                listing.pictures[real] = _stamp(status)
            elif stat.S_ISREG(status.st_mode) and (not name or _suffix(name) in SOURCE_SUFFIXES):
                listing.stamps[name] = _stamp(status)
                listing.real_paths[name] = real
            else:
                listing.unsupported.append(name)
        except OSError as error:
            listing.unreadable[name] = error.strerror or str(error)
    return listing


def _visible_entries(folder: str) -> list[os.DirEntry[str]]:
    with os.scandir(folder) as found:
        visible = [
            entry
            for entry in found
            if not entry.name.startswith(_PASSED_OVER) and entry.name.lower() not in _SYSTEM_FILES
        ]
    return sorted(visible, key=lambda entry: entry.name)


def _loops(target: Path, root: Path) -> bool:
    """A link to a folder above `root` would also bring in all that lies beside it."""
    return root.is_relative_to(target) or os.path.islink(target)  # noqa: PTH114 - never raises.


def _suffix(name: str) -> str:
    return name[name.rfind(".") :].lower()


def _stamp(status: os.stat_result) -> str:
    # Tools that restore a file's modification time cannot restore its change time.
    return f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"
