import pytest

from verifier.languages import detect_language
from verifier.reporting.heading import build_heading
from verifier.sources.counting import Source


@pytest.mark.parametrize(
    ("file", "flags", "command", "expected_title", "expected_flags"),
    [
        ("a.pl", "-p -l", None, "Perl 5", ["-p", "-l"]),
        ("a.pl", None, "/usr/bin/perl -p {}", "Perl 5", ["-p"]),
        ("a.txt", None, "ruby -n", "Ruby", ["-n"]),
        ("a.py", None, "/opt/bin/python3.13 {}", "Python 3", []),
        ("a.py", None, "/opt/bin/python2.7 {}", "python2", []),
        ("a.jelly", None, "jelly fun {}", "Jelly", []),
        ("a.05ab1e", None, f"python3 {__file__} {{}}", "05AB1E", []),
    ],
)
def test_heading_contains_language_title_and_flags(file, flags, command, expected_title, expected_flags):
    assert build_heading(Source(file, detect_language(file), b""), flags, command)[:2] == (
        expected_title,
        expected_flags,
    )
