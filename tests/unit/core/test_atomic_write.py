"""Atomic file writes."""

import errno
import os
import stat

import pytest

from verifier.core.atomic_write import write_atomically
from verifier.core.errors import UsageError


@pytest.fixture
def existing_file(tmp_path):
    path = tmp_path / "page.html"
    path.write_text("original")
    return path


def test_new_file_has_text_and_default_mode(existing_file):
    new_file = existing_file.with_name("new.html")
    write_atomically(str(new_file), "é\n", force=False)
    assert new_file.read_bytes() == b"\xc3\xa9\n"
    assert new_file.stat().st_mode == existing_file.stat().st_mode
    assert set(existing_file.parent.iterdir()) == {existing_file, new_file}


def test_overwrite_requires_force_and_preserves_mode_and_links(existing_file):
    existing_file.chmod(0o640)
    link = existing_file.with_name("link")
    link.symlink_to(existing_file)
    with pytest.raises(UsageError, match="--force"):
        write_atomically(str(link), "new", force=False)
    assert existing_file.read_text() == "original"
    write_atomically(str(link), "new", force=True)
    assert (existing_file.read_text(), stat.S_IMODE(existing_file.stat().st_mode), link.is_symlink()) == (
        "new",
        0o640,
        True,
    )


@pytest.mark.parametrize("name", ["page.html", "new.html"])
def test_full_disk_leaves_files_unchanged(existing_file, monkeypatch, name):
    def raise_disk_full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", raise_disk_full)
    with pytest.raises(UsageError, match=f"{name}: No space left"):
        write_atomically(str(existing_file.with_name(name)), "new", force=True)
    assert (list(existing_file.parent.iterdir()), existing_file.read_text()) == ([existing_file], "original")


def test_concurrently_created_file_is_preserved(tmp_path, monkeypatch):
    path = tmp_path / "page.html"
    monkeypatch.setattr(os, "fsync", lambda _: path.write_text("original"))
    with pytest.raises(UsageError, match="exists"):
        write_atomically(str(path), "new", force=False)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "original")


def test_fifo_is_written_in_place(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomically(str(pipe), "new", force=True)
        assert (reader.read(), pipe.is_fifo()) == (b"new", True)


@pytest.mark.parametrize(("name", "message"), [("", "is a directory"), ("missing/page.html", "no such directory")])
def test_invalid_destination_reports_error(tmp_path, name, message):
    with pytest.raises(UsageError, match=message):
        write_atomically(str(tmp_path / name), "new", force=True)
