"""Small puzzles, one for each combination of input and result types."""

from tests.support.sample_answers import build_puzzle

WORD_STRATEGY = 'st.text("abcXY", min_size=1, max_size=9)'
NUMBERS_STRATEGY = "st.lists(st.integers(1, 99), min_size=1, max_size=9)"


SQUARE = build_puzzle("square", "st.integers(-5, 5)", "lambda n: n * n", [(3,), (-5,)])
CUBE = build_puzzle("cube", "st.integers(-(10**6), 10**6)", "lambda n: n**3", [(3,), (-50000,)])
HALF = build_puzzle("half", "st.floats(-99, 99)", "lambda x: x / 2", [(3.5,), (-1.25,)])
DIFFERENCE = build_puzzle("difference", "st.integers(0, 9), st.integers(0, 9)", "lambda a, b: a - b", [(3, 5), (9, 2)])
ODD = build_puzzle("odd", "st.integers(0, 19)", "lambda n: n % 2 == 1", [(3,), (4,)])
PARITY = build_puzzle("parity", "st.integers(0, 19)", 'lambda n: ["even", "odd"][n % 2]', [(3,), (4,)])
STARS = build_puzzle("stars", "st.integers(1, 12)", 'lambda n: "*" * n', [(3,), (4,)])
REVERSE = build_puzzle("reverse", WORD_STRATEGY, "lambda word: word[::-1]", [("abc",), ("XY",)])
LENGTH = build_puzzle("length", 'st.text("aé∑", max_size=9)', "lambda word: len(word)", [("aé",), ("",)])
NEXT_LETTER = build_puzzle(
    "next_letter", 'st.sampled_from("abcdefg")', "lambda letter: chr(ord(letter) + 1)", [("a",), ("f",)]
)
SUM = build_puzzle("sum", NUMBERS_STRATEGY, "lambda numbers: sum(numbers)", [([3, 10, 2],), ([7],)])
SORT = build_puzzle("sort", NUMBERS_STRATEGY, "lambda numbers: sorted(numbers)", [([3, 10, 2],), ([7],)])
EVENS = build_puzzle(
    "evens", NUMBERS_STRATEGY, "lambda numbers: [n for n in numbers if n % 2 == 0]", [([3, 10, 2],), ([7],)]
)
MAX_LENGTH = build_puzzle(
    "max_length",
    f"st.lists({WORD_STRATEGY}, min_size=1)",
    "lambda words: max(map(len, words))",
    [(["a", "abc", "XY"],)],
)
TRACE = build_puzzle(
    "trace",
    "st.integers(1, 4).flatmap(lambda n: st.lists(st.lists(st.integers(0, 9), min_size=n, max_size=n), "
    "min_size=n, max_size=n))",
    "lambda rows: sum(row[index] for index, row in enumerate(rows))",
    [([[1, 2], [3, 4]],), ([[7]],)],
)
