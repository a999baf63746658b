"""Case files in JSON and JSON Lines."""

import pytest

from verifier.case_files import read_case_file
from verifier.core.cases import Case
from verifier.core.errors import UsageError

INPUT_RECORD, ARGUMENTS_RECORD = (
    '{"input": [1], "output": 1}',
    '{"arguments": [[2, 3]], "output": 5, "why": "sum"}',
)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", f"[{INPUT_RECORD}, {ARGUMENTS_RECORD}]"),
        ("a.JSON", f'\ufeff{{"name": "sum", "train": [{INPUT_RECORD}], "test": [{ARGUMENTS_RECORD}]}}'),
        ("a.json", f"{INPUT_RECORD}\n{ARGUMENTS_RECORD}"),
        ("a.jsonl", f"{INPUT_RECORD}\r\n\r\n{ARGUMENTS_RECORD}\r\n"),
    ],
)
def test_json_layouts_parse_to_same_cases(write_file, name, text):
    case_file = read_case_file(write_file(name, text))
    assert case_file.cases == [Case(([1],), 1), Case(([2, 3],), 5)]
    assert case_file.description.startswith("2 listed cases: (list of integer) -> integer")
    assert ("ignored 'name'" in case_file.description) == ("name" in text)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.json", f"[{INPUT_RECORD},\n]", "is not JSON"),
        ("a.json", "[]", "contains no cases"),
        ("a.json", f"[{INPUT_RECORD}, 3]", "case 2 is not an object"),
        ("a.json", f'{{"a": [{INPUT_RECORD}], "b": [{{"input": 1}}]}}', "case 1 of 'b' has 'input';"),
        ("a.json", f'{{"a": [{INPUT_RECORD}], "a": [{ARGUMENTS_RECORD}]}}', "'a' is duplicated"),
        ("a.json", '{"arguments": 1, "output": 1}', "must be a list"),
        ("a.json", "[" * 100_000, "nested at most"),
        ("a.jsonl", f"{INPUT_RECORD}\n\n{{", "line 3, column 2, is not JSON"),
        (
            "a.jsonl",
            INPUT_RECORD + '\n{"arguments": [1, 2], "output": 3}',
            "line 2 has 2 arguments, but line 1 has 1",
        ),
        ("a.json", "9" * 5000, "5,000 digits is too long"),
    ],
    ids=lambda text: text[:20],
)
def test_invalid_file_is_usage_error(write_file, name, content, message):
    with pytest.raises(UsageError, match=message):
        read_case_file(write_file(name, content))
