"""Calling forms accept equivalent results, but never compute part of the result for an answer."""

import pytest

from tests.support.sample_answers import build_integer_puzzle, build_parameters, build_puzzle
from tests.support.sample_answers import judge_cache as judge_cache

DIGITS_STRATEGY = "st.lists(st.integers(0, 9))"
WORDS_STRATEGY = "st.lists(st.text('ab', min_size=1), min_size=1)"
POWER_OF_TEN = build_integer_puzzle("power_of_ten", 4998, 5002, "10**n")
POWER_OF_TWO = build_integer_puzzle("power_of_two", 50, 70, "2**n", fuzzed_case_count=60)
EXACT_QUOTIENT = build_integer_puzzle(
    "exact_quotient", 1, 30, "n / 7", extra_source="tolerance = 0", fuzzed_case_count=60
)
RARE_NON_BOOLEAN = build_integer_puzzle(
    "rare_non_boolean",
    2,
    20000,
    "n == 17**3 and 17 or n % 2 == 0",
    examples=[(4,), (5,)],
    fuzzed_case_count=60,
)
NESTED_MAPPING = build_integer_puzzle("nested_mapping", 0, 9, "{n: [{n + 1: 0}]}")
STRING_KEY = build_integer_puzzle("string_key", 0, 9, "{'a': n}")
NUMERIC_STRING_KEY = build_integer_puzzle("numeric_string_key", 1, 9, "{str(n): n}")
LIST_WITH_BOOLEAN = build_integer_puzzle("list_with_boolean", 0, 9, "[n, False]")
NEAR_ZERO_FLOAT = build_integer_puzzle("near_zero_float", 0, 9, "max(0, (n - 3) / 10)")
SINGLETON_LIST = build_integer_puzzle("singleton_list", 7, 11, "[n]")
ONE_BASED_KEYS = build_integer_puzzle("one_based_keys", 0, 3, "{k + 1: 0 for k in range(n)}")
ZERO_BASED_KEYS = build_integer_puzzle("zero_based_keys", 0, 3, "dict.fromkeys(range(n), 0)")
COUNT_A = build_puzzle("count_a", "st.text('ab\\n')", "lambda s: s.count('a')", [("ab",), ("aba",)])
SWAP = build_puzzle("swap", "st.integers(0, 9), st.integers(0, 9)", "lambda a, b: [b, a]")
DECIMAL_TO_INTEGER = build_puzzle(
    "decimal_to_integer", "st.integers(7, 11).map('{}.00'.format)", "lambda text: int(text[:-3])"
)
LARGE_FLOAT = build_integer_puzzle("large_float", 20, 22, "10**n * 1.0")
LIST_OF_PAIRS = build_integer_puzzle("list_of_pairs", 0, 3, "[[i, i] for i in range(n)]")
SPLIT = build_puzzle("split", f"{WORDS_STRATEGY}.map(' '.join)", "lambda line: line.split()")
JOIN = build_puzzle("join", WORDS_STRATEGY, "lambda words: ' '.join(words)")
IDENTITY = build_integer_puzzle("identity", 7, 11, "n")
LARGE_SQUARE = build_integer_puzzle("large_square", 420, 520, "('#' * n + '\\n') * n", fuzzed_case_count=60)
REVERSE_DIGITS = build_integer_puzzle("reverse_digits", 1, 30, "int(str(n)[::-1])", fuzzed_case_count=60)
CHOMP = build_puzzle("chomp", "st.text('a\\n')", "lambda text: text.removesuffix('\\n')")
SMALL_POWER_OF_TEN = build_integer_puzzle("small_power_of_ten", 0, 9, "10**n")
INCREMENT = build_integer_puzzle("increment", 0, 9, "n + 1")
UTF8_LENGTH = build_puzzle("utf8_length", "st.text('eé')", "lambda text: len(text.encode())")
REVERSE_WITH_SPACES = build_puzzle("reverse_with_spaces", "st.text('ab ')", "lambda s: s[::-1]", [(" a",)])
INTEGER_AND_FLOAT = build_integer_puzzle("integer_and_float", 14, 16, "[9**n, n / 2]")
LARGE_POWER_OF_TEN = build_integer_puzzle("large_power_of_ten", 0, 30, "10**n", fuzzed_case_count=60)
JOIN_WITH_NEWLINES = build_puzzle("join_with_newlines", DIGITS_STRATEGY, "lambda items: '\\n'.join(map(str, items))")
PARSE_HEXADECIMAL = build_integer_puzzle("parse_hexadecimal", 0, 99, "int(str(n), 16)", fuzzed_case_count=60)
JOIN_WITH_SPACES = build_puzzle("join_with_spaces", DIGITS_STRATEGY, "lambda items: ' '.join(map(str, items))")
IS_ODD = build_integer_puzzle("is_odd", 0, 30, "n % 2 == 1", fuzzed_case_count=200)
QUOTIENT_OR_FALSE = build_integer_puzzle("quotient_or_false", 0, 30, "n % 3 == 0 and n // 3", fuzzed_case_count=60)

CORRECT_ANSWERS = [
    (COUNT_A, "a.py", "print(eval(input()).count('a'))"),
    (DECIMAL_TO_INTEGER, "a.py", "print(int(float(input())))"),
    (EXACT_QUOTIENT, "a.pl", "sub{pop()/7}"),
    (IDENTITY, "a.py", "print(input())"),
    (JOIN, "a.py", "print(*open(0).read().split())"),
    (LARGE_FLOAT, "a.js", "print(10**readline())"),
    (LARGE_SQUARE, "a.py", "lambda n:('#'*n+'\\n')*n"),
    (LIST_OF_PAIRS, "a.pl", "sub{map[$_,$_],0..-1+pop}"),
    (LIST_WITH_BOOLEAN, "a.pl", "sub{[pop,0]}"),
    (NEAR_ZERO_FLOAT, "a.js", "n=>n<3?0:n*.1-.3"),
    (NESTED_MAPPING, "a.js", "n=>({[n]:[{[n+1]:0}]})"),
    (NUMERIC_STRING_KEY, "a.php", "fn($n)=>[$n=>$n]"),
    (ONE_BASED_KEYS, "a.lua", "load'return{table.unpack({0,0,0},1,...)}'"),
    (POWER_OF_TEN, "a.py", "lambda n:10**n"),
    (POWER_OF_TEN, "a.rb", "p 10**gets.to_i"),
    (POWER_OF_TEN, "a.js", "n=>10n**n"),
    (POWER_OF_TWO, "a.js", "n=>2**n"),
    (RARE_NON_BOOLEAN, "a.py", "lambda n:17*(n==4913)or n%2<1"),
    (SINGLETON_LIST, "a.py", "print([int(input())])"),
    (SPLIT, "a.py", "print(*input().split(),sep='\\n')"),
    (STRING_KEY, "a.js", "n=>({__proto__:null,a:n})"),
    (SWAP, "a.py", "lambda a,b:print(b,a)"),
    (ZERO_BASED_KEYS, "a.php", "fn($n)=>array_fill(0,$n,0)"),
]
WRONG_ANSWERS = [
    (CHOMP, "a.py", "print(end=open(0).read())"),
    (COUNT_A, "a.py", "print(input().count('a'))"),
    (DECIMAL_TO_INTEGER, "a.py", "print(input())"),
    (INCREMENT, "a.py", "print(f'+{int(input())+1}')"),
    (INTEGER_AND_FLOAT, "a.py", "lambda n:[9**n+1.,n/2]"),
    (IS_ODD, "a.js", "n=>1"),
    (IS_ODD, "a.py", "print([int(input())%2])"),
    (JOIN, "a.py", "print(input())"),
    (JOIN_WITH_NEWLINES, "a.pl", "sub{@_}"),
    (JOIN_WITH_SPACES, "a.rb", "$><<$<.read"),
    (JOIN_WITH_SPACES, "a.rb", "p gets.chomp"),
    (LARGE_POWER_OF_TEN, "a.py", "lambda n:10**n+n//20*1e9"),
    (PARSE_HEXADECIMAL, "a.py", "print('0x'+input())"),
    (QUOTIENT_OR_FALSE, "a.py", "n=int(input());print(n//3*(n%3<1))"),
    (REVERSE_DIGITS, "a.py", "print(input()[::-1])"),
    (REVERSE_DIGITS, "a.pl", "sub{~~reverse pop}"),
    (REVERSE_WITH_SPACES, "a.py", "print(input().strip()[::-1])"),
    (SINGLETON_LIST, "a.py", "print(input())"),
    (SINGLETON_LIST, "a.py", "lambda n:print(n)"),
    (SMALL_POWER_OF_TEN, "a.py", "print('1e'+input())"),
    (SPLIT, "a.py", "print(input())"),
    (SWAP, "a.py", "print"),
    (SWAP, "a.sh", "echo $@"),
    (UTF8_LENGTH, "a.py", "len"),
]


@pytest.mark.parametrize(("puzzle", "file_name", "code"), build_parameters(CORRECT_ANSWERS))
def test_equivalent_result_is_accepted(judge_cache, puzzle, file_name, code):
    report = judge_cache.verify_answer(puzzle, file_name, code)
    assert report.verdict == "pass", report


@pytest.mark.parametrize(("puzzle", "file_name", "code"), build_parameters(WRONG_ANSWERS))
def test_decoding_does_not_correct_wrong_result(judge_cache, puzzle, file_name, code):
    report = judge_cache.verify_answer(puzzle, file_name, code, should_shrink=False)
    assert report.verdict in ("wrong", "error"), report


def test_report_names_disabled_form(judge_cache):
    report = judge_cache.verify_answer(JOIN_WITH_SPACES, "a.py", "print(*input().split())", should_shrink=False)
    assert "stdin,text,newline,printed is disabled" in report.detail


@pytest.mark.parametrize(
    ("expected", "code", "verdict"),
    [
        ("{number: 1}", "lambda n:frozendict({n:1})", "pass"),
        ("{number: 1}", "lambda n:frozendict({n:2})", "wrong"),
        ("[number]", "lambda n:frozendict({n:1})", "wrong"),
    ],
)
def test_frozendict_is_a_mapping(judge_cache, expected, code, verdict):
    puzzle = build_puzzle("container", "st.integers(0, 9)", f"lambda number: {expected}")
    assert judge_cache.verify_answer(puzzle, "a.py", code).verdict == verdict
