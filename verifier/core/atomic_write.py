"""Write a file atomically, and overwrite an existing file only on request."""

import os
import shutil
from pathlib import Path

from verifier.core.errors import UsageError


def check_destination(path: str, *, force: bool) -> None:
    """Raise UsageError if `write_atomically` would reject `path`. Call it before expensive work."""
    if not path:
        raise UsageError("the output path is empty")
    if os.path.isdir(path):
        raise UsageError(f"{path} is a directory; expected a file path")
    if os.path.lexists(path) and not force:
        raise UsageError(f"{path} exists; --force replaces it")
    if not os.path.isdir(os.path.dirname(path) or "."):
        raise UsageError(f"cannot write {path}: no such directory")


def write_atomically(path: str, text: str, *, force: bool) -> None:
    """Write `text` to `path` as UTF-8. Only `force` overwrites a file, which a failure leaves intact."""
    check_destination(path, force=force)
    data = text.encode()
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            # A pipe or a device has no contents to lose, and must not be replaced by a regular file.
            Path(path).write_bytes(data)
        else:
            _replace_file(Path(os.path.realpath(path)), data, force)
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from None


def _replace_file(target: Path, data: bytes, force: bool) -> None:
    temporary_path = target.with_name(f".golfcheck-{os.urandom(8).hex()}")
    try:
        with temporary_path.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if force and target.exists():
            shutil.copymode(target, temporary_path)
        else:
            # Fails if another process has created `target` since `check_destination`.
            target.touch(exist_ok=False)
        temporary_path.replace(target)
    finally:
        temporary_path.unlink(missing_ok=True)
