import ast

import pytest

from verifier.puzzles.custom.detection import ModuleStructure

PUZZLE_SOURCES = [
    "solve = lambda: 55",
    "import random\ndef generate(size=9):\n    return create_case(random.randrange(size))",
    "def generate(size=9):\n    return (size,), 2",
    "def solve(a, b=1, *rest):\n    return a\nexamples = [(1,), (1, 2, 3), (10**9,)]",
    "@decorate\ndef solve(a):\n    return a\nexamples = [(1, 2)]",
    "from strategies import inputs\nsolve = abs",
    '"""A statement."""\ndef solve():\n    return 55\nprint(solve())',
    "from math import factorial as solve\nexamples = [(3,)]",
    "from math import *\nexamples = [(3,)]",
    "if True:\n    solve, examples = abs, [(3,)]",
    "def solve(input):\n    return input\nexamples = [(3,)]\nif __name__ == '__main__':\n    input()",
    "def generate():\n    return (1,), 2",
    "solve = lambda n: n\ngenerate = lambda: ((1,), 1)",
    "kind = 'Sequence'\nsolve = lambda n: n",
    "kind = 'quine'",
    "def generate():\n    input = 1\n    return (input,), 2",
    "solve = abs\nexamples = [(input,) for input in range(3)]",
    "solve = abs\ninput = 3\nexamples = [(input,)]",
]


@pytest.mark.parametrize("code", PUZZLE_SOURCES)
def test_puzzle_source_is_accepted(code):
    structure = ModuleStructure(ast.parse(code))
    assert (structure.find_rejection_reason(None), structure.find_example_error()) == (None, None)
