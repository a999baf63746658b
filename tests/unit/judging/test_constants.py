import pytest

from verifier.judging.constants import find_constants


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (b"lambda n:n*2*(n!=48271933)", [48271933, 2]),
        (b"n=>n<1e9&&0xFFF-.25", [10**9, 4095, 0.25]),
        (b"f(n){n%(1<<20);}", [2**20, 20, 1]),
        (b"->s{s=='END'?(10..99):''}", ["END", 10, 99]),
        (b"9" * 10**6 + b"'" * 10**6, [10**40 - 1]),
    ],
    ids=range(5),
)
def test_constants_are_found_longest_first(code, expected):
    assert find_constants(code) == expected
