"""golf/README.md is consistent with the answer files in golf/."""

import importlib
import re
from pathlib import Path
from typing import NamedTuple

import pytest

from verifier.languages import detect_language
from verifier.sources.counting import read_source

GOLF_DIRECTORY = Path(__file__).parents[3] / "golf"
README = (GOLF_DIRECTORY / "README.md").read_text(encoding="utf-8")
ANSWERS = {
    path.relative_to(GOLF_DIRECTORY).as_posix(): read_source(path)
    for path in GOLF_DIRECTORY.glob("*/*")
    if path.is_file() and detect_language(str(path))
}


class Section(NamedTuple):
    """The explanation of one answer: a link, a code block, and a table of golfing techniques."""

    answer: str
    code: str
    quoted_spans: list[str]
    reference_names: list[str]


def parse_table_rows(text: str) -> list[list[str]]:
    lines = [line for line in text.splitlines() if line.startswith("|")]
    return [re.split(r"(?<!\\)\|", line)[1:-1] for line in lines]


def extract_code_spans(cell: str) -> list[str]:
    return [span.replace(r"\|", "|") for span in re.findall("`([^`]+)`", cell)]


def parse_sections() -> list[Section]:
    pattern = r"^\[(\S+)\]\(\1\)\n\n```\w+\n(.*?)\n```\n(.*?)(?=^#|\Z)"
    sections = []
    for answer, code, text in re.findall(pattern, README, re.MULTILINE | re.DOTALL):
        rows = parse_table_rows(text)
        quoted_spans = [span for row in rows for span in extract_code_spans(row[0])]
        reference_names = [span for row in rows for span in extract_code_spans(row[1])]
        sections.append(Section(answer, code, quoted_spans, reference_names))
    return sections


SECTIONS = parse_sections()
parametrize_by_section = pytest.mark.parametrize("section", SECTIONS, ids=lambda section: section.answer)


def test_every_answer_is_listed_with_its_byte_count() -> None:
    listed_sizes = re.findall(r"^\| \[(\S+)\]\(\1\) \| (\d+) \|", README, re.MULTILINE)
    assert sorted(listed_sizes) == sorted((name, str(source.bytes)) for name, source in ANSWERS.items())


def test_shortest_answer_per_puzzle_and_language_has_section() -> None:
    shortest: dict[tuple[str, str], str] = {}
    for name in sorted(ANSWERS, key=lambda name: ANSWERS[name].bytes):
        shortest.setdefault((Path(name).parent.name, ANSWERS[name].language_name), name)
    assert shortest
    assert set(shortest.values()) <= {section.answer for section in SECTIONS}


def test_every_code_block_is_in_an_answer_section() -> None:
    assert README.count("```") == 2 * len(SECTIONS)


@parametrize_by_section
def test_code_block_equals_counted_source(section: Section) -> None:
    assert section.code == ANSWERS[section.answer].code.decode()


@parametrize_by_section
def test_quoted_spans_are_substrings_of_answer(section: Section) -> None:
    assert section.quoted_spans
    assert [span for span in section.quoted_spans if span not in section.code] == []


@parametrize_by_section
def test_reference_names_exist(section: Section) -> None:
    assert section.reference_names
    for qualified_name in section.reference_names:
        module, name = qualified_name.split(".")
        assert hasattr(importlib.import_module(f"reference.{module}"), name), qualified_name


@pytest.mark.parametrize("name", sorted(ANSWERS))
def test_answer_ends_with_one_line_feed(name: str) -> None:
    code = (GOLF_DIRECTORY / name).read_bytes()
    assert code == code.rstrip() + b"\n"
