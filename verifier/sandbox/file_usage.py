"""Measure the files that a running answer holds: in its scratch directory, or unlinked and still in use."""

import contextlib
import os
import stat
from collections.abc import Iterable, Iterator
from typing import NamedTuple

DELETED_SUFFIX = b" (deleted)"


class FileUsage(NamedTuple):
    scratch_bytes: int
    scratch_file_count: int
    open_file_count: int  # distinct files, pipes and sockets, over all processes


def measure_file_usage(scratch_directory: str, process_ids: Iterable[int], file_size_limit: int) -> FileUsage:
    open_files: dict[tuple[int, int], os.stat_result] = {}
    sizes_by_inode: dict[int, int] = {}
    for process_id in process_ids:
        open_files |= {(file.st_dev, file.st_ino): file for file in _stat_open_files(process_id)}
        # Only root can read the size of a file that is mapped but not open, so it counts as the maximum.
        sizes_by_inode |= dict.fromkeys(_find_unlinked_maps(process_id, scratch_directory), file_size_limit)
    unlinked = [file for file in open_files.values() if stat.S_ISREG(file.st_mode) and not file.st_nlink]
    sizes_by_inode |= {file.st_ino: file.st_size for file in [*unlinked, *_stat_tree(scratch_directory)]}
    return FileUsage(sum(sizes_by_inode.values()), len(sizes_by_inode), len(open_files))


def count_open_files(process_id: int) -> int:
    return len(_list_paths(f"/proc/{process_id}/fd"))


def _stat_tree(root: str) -> Iterator[os.stat_result]:
    for directory, subdirectories, files in os.walk(root):
        for name in *subdirectories, *files:
            with contextlib.suppress(OSError):
                yield os.lstat(os.path.join(directory, name))


def _stat_open_files(process_id: int) -> Iterator[os.stat_result]:
    """Stat the open files of every thread: each may have its own descriptor table, or exit mid-scan."""
    for thread in _list_paths(f"/proc/{process_id}/task"):
        for descriptor in _list_paths(f"{thread}/fd"):
            with contextlib.suppress(OSError):
                yield os.stat(descriptor)


def _find_unlinked_maps(process_id: int, directory: str) -> list[int]:
    """Return the inodes of the unlinked files of `directory` that the process has mapped into memory."""
    try:
        with open(f"/proc/{process_id}/maps", "rb") as file:
            maps = file.read()
    except OSError:
        return []
    lines, path = maps.splitlines() if DELETED_SUFFIX in maps else [], os.fsencode(directory)
    # See proc_pid_maps(5).
    return [int(line.split()[4]) for line in lines if line.endswith(DELETED_SUFFIX) and path in line]


def _list_paths(directory: str) -> list[str]:
    try:
        return [f"{directory}/{name}" for name in os.listdir(directory)]
    except OSError:
        return []
