"""Parsing the byte stream of a driver's response."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from verifier.execution.response_parser import ResponseParser
from verifier.sandbox import limits

DELIMITER = b"~0123456789ab^"


def encode_response(calls, final_record="[0.5,null]"):
    encoded_calls = b"".join(stdout + DELIMITER + json.dumps(value).encode() + DELIMITER for stdout, value in calls)
    return encoded_calls + DELIMITER + final_record.encode() + DELIMITER[::-1]


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.tuples(st.binary(), st.integers() | st.text()), max_size=6), st.integers(1, 40))
def test_parsing_is_independent_of_chunk_size(calls, chunk_size):
    data, parser = encode_response(calls), ResponseParser(DELIMITER, len(calls), capture_stdout=True)
    for offset in range(0, len(data), chunk_size):
        assert not parser.is_finished
        assert parser.feed_bytes(data[offset : offset + chunk_size]) is None
    assert (list(zip(parser.stdout_per_call, parser.parse_values())), parser.parse_final_record()) == (
        calls,
        (0.5, None),
    )


@pytest.mark.parametrize(
    ("stdout_size", "value", "exceeds_limit"),
    [
        (limits.MAX_OUTPUT_BYTES, "", False),
        (limits.MAX_OUTPUT_BYTES + 1, "", True),
        (0, "\n" * limits.MAX_OUTPUT_BYTES, False),
        (0, "xx" * limits.MAX_OUTPUT_BYTES, True),
    ],
    ids=["stdout-at-limit", "stdout-over-limit", "escaped-value-at-limit", "value-over-limit"],
)
@pytest.mark.parametrize("chunk_size", [4000, 8 * limits.MAX_OUTPUT_BYTES])
def test_output_limit_applies_to_each_call(stdout_size, value, exceeds_limit, chunk_size):
    data, parser = (
        encode_response([(b"x", 1), (b"x" * stdout_size, value)]),
        ResponseParser(DELIMITER, 2, capture_stdout=True),
    )
    fault = next(
        filter(
            None,
            (parser.feed_bytes(data[offset : offset + chunk_size]) for offset in range(0, len(data), chunk_size)),
        ),
        None,
    )
    assert (fault, parser.completed_call_count) == (
        (limits.create_output_fault(limits.MAX_OUTPUT_BYTES), 1) if exceeds_limit else (None, 2)
    )


def test_truncated_response_keeps_completed_calls_and_partial_stdout():
    parser = ResponseParser(DELIMITER, 2, capture_stdout=True)
    parser.feed_bytes(encode_response([(b"", 1), (b"so far", 2)])[:-50])
    assert (parser.parse_values(), parser.is_finished, parser.partial_stdout) == ([1], False, b"so far")


@pytest.mark.parametrize("final_record", ["", "[0,null,1]", '[0,["enough",""]]', '["0",null]'])
def test_malformed_final_record_is_rejected(final_record):
    parser = ResponseParser(DELIMITER, 1, capture_stdout=False)
    parser.feed_bytes(encode_response([(b"", 1)], final_record))
    with pytest.raises(ValueError):
        parser.parse_final_record()
