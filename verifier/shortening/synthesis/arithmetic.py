"""Integer operators and their precedence, for expression synthesis."""

import operator

from verifier.shortening.language_rules import BinaryOperator

# Precedence levels, lowest first. A language uses one of the two comparison levels.
COMPARISON_BELOW_BITWISE, OR, XOR, AND, COMPARISON_ABOVE_BITWISE = range(5)
SHIFT, ADDITIVE, MULTIPLICATIVE, UNARY, ATOM = range(5, 10)
MAX_SHIFT_BITS = 30


def _shift_left(number: int, bit_count: int) -> int:
    return number << _validate_shift_count(bit_count)


def _shift_right(number: int, bit_count: int) -> int:
    return number >> _validate_shift_count(bit_count)


def _validate_shift_count(bit_count: int) -> int:
    if bit_count > MAX_SHIFT_BITS:
        raise OverflowError("bit_count exceeds MAX_SHIFT_BITS")
    return bit_count


def compute_truncated_quotient(dividend: int, divisor: int) -> int:
    return dividend // divisor if (dividend < 0) == (divisor < 0) else -(-dividend // divisor)


def compute_truncated_remainder(dividend: int, divisor: int) -> int:
    return dividend - divisor * compute_truncated_quotient(dividend, divisor)


def build_common_operators(comparison_precedence: int) -> list[BinaryOperator]:
    """Return the operators that have the same semantics in all supported languages."""
    return [
        BinaryOperator("<", comparison_precedence, operator.lt),
        BinaryOperator(">", comparison_precedence, operator.gt),
        BinaryOperator("==", comparison_precedence, operator.eq),
        BinaryOperator("|", OR, operator.or_),
        BinaryOperator("^", XOR, operator.xor),
        BinaryOperator("&", AND, operator.and_),
        BinaryOperator("<<", SHIFT, _shift_left),
        BinaryOperator(">>", SHIFT, _shift_right),
        BinaryOperator("+", ADDITIVE, operator.add),
        BinaryOperator("-", ADDITIVE, operator.sub),
        BinaryOperator("*", MULTIPLICATIVE, operator.mul),
    ]
