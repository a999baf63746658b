import ast
import itertools
import random

import pytest

from verifier.shortening.languages import find_language_rules
from verifier.shortening.passes.compression import _escape_string_literal

PYTHON = find_language_rules("python")


pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning", "ignore::DeprecationWarning")


@pytest.mark.parametrize("quote", ["'", '"', "'''"])
def test_escaped_literal_round_trips(quote):
    """Cover every pair of bytes, and every short sequence of special characters at the end of a literal."""
    all_pairs = "".join(map("".join, itertools.product(map(chr, range(256)), repeat=2)))
    special_sequences = map("".join, itertools.product("\0\r\n\\'\"0", repeat=4))
    for text in all_pairs, *special_sequences:
        assert ast.literal_eval(quote + _escape_string_literal(text, quote) + quote) == text


@pytest.mark.parametrize("seed", range(2))
def test_compression_preserves_behavior(seed):
    words = random.Random(seed).choices(range(10**4), k=300)
    for compressed in PYTHON.compress_code(f"x={words}"):
        namespace = {}
        exec(compressed.encode("latin-1"), namespace)
        assert namespace["x"] == words
