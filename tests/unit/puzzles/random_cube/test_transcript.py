"""Parsing an answer's printed net and word verdicts."""

import pytest

from verifier.puzzles.random_cube.transcript import (
    TranscriptError,
    fold_net,
    parse_printed_net,
    parse_word_verdicts,
)


def test_net_with_blank_lines_and_boolean_like_words_is_parsed():
    net, remaining_text = parse_printed_net("  A\n\nB C D E\n\n  F\nTRUE false\nF: 1\n", 1)
    assert fold_net(net).tiles == list("ABCDEF")
    assert parse_word_verdicts(remaining_text, ["TRUE", "F"]) == [False, True]
    with pytest.raises(TranscriptError):
        parse_word_verdicts(remaining_text + "G 1", ["TRUE", "F"])
