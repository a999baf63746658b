"""Cases as raw streams: one expected-output file, or a directory of input and output files."""

import pytest

from verifier.case_files import read_case_file
from verifier.core.cases import Case
from verifier.core.errors import UsageError


def write_files(directory, files):
    for name, content in files.items():
        (directory / name).parent.mkdir(exist_ok=True)
        (directory / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return directory


def test_empty_output_file_is_usage_error(write_file):
    with pytest.raises(UsageError, match="is empty"):
        read_case_file(write_file("a.out", ""))


def test_one_trailing_newline_is_stripped_from_expected_output(tmp_path):
    case_file = read_case_file(write_files(tmp_path, {"a.out": " 1 \r\n2\r\n\r\n"}) / "a.out")
    assert case_file.cases == [Case((), " 1 \n2\n")]
    assert "trailing spaces or blank lines" in case_file.description


def test_directory_is_read_in_natural_sort_order(tmp_path):
    files = {"10.in": "c", "10.ans": "", "2.IN": "a\r\nb\r\n", "2.out": "1\n", "x/1.in": "", "x/1.out": "0"}
    case_file = read_case_file(write_files(tmp_path, files | {"notes.txt": "", "._2.in": ""}))
    assert case_file.cases == [Case(("a\nb",), "1"), Case(("c",), ""), Case(("",), "0")]
    assert case_file.has_raw_streams
    assert case_file.description == "3 listed cases: stdin -> stdout; ignored notes.txt"


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({}, "contains no cases"),
        ({"1.in": ""}, "1.in has no matching 1.out or 1.ans"),
        ({"1.out": ""}, "1.out has no matching 1.in"),
        ({"1.in": "", "1.out": "a", "1.ans": "b"}, "1.ans and 1.out differ"),
        ({"1.in": b"\xff", "1.out": ""}, "1.in: is not UTF-8"),
    ],
)
def test_invalid_directory_is_usage_error(tmp_path, files, message):
    with pytest.raises(UsageError, match=message):
        read_case_file(write_files(tmp_path, files))
