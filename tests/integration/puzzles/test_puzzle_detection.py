"""A Python file is executed as a puzzle, outside the sandbox, only if static analysis identifies one."""

import pytest

from verifier import UsageError, verify

ANSWER_SOURCES = [
    "lambda n:n*2",
    "f=lambda n:n*2",
    "print(55)",
    "from math import*\nlambda n:n*2",
    "def solve(n):return n*2",
    "solve=lambda n:n*2",
    "solve=sorted",
    "solve=lambda*a:sum(a)",
    "def solve(*,n):return n*2",
    "r=input\ndef solve():return 2*int(r())",
    "def solve(r=input):return 2*int(r())",
    "def solve(input=input):return 2*int([*map(input,[''])][0])",
    "def g(input):return input*2\ndef solve():return g(int(next(iter(input,''))))",
    "from sys import*\ndef solve():return 2*int(stdin.read())",
    "def solve():print(55)\nsolve()",
    "def solve():return 55\nprint(solve())",
    "def solve():return int(input())*2\nif __name__=='__main__':solve()",
    "import sys\ndef solve():return sys.stdin.read()",
    "def generate(n):return n*2",
    "def solve(n):return n*2\ninputs=[1,2]",
    "def solve(n):return n*2\ninputs=input().split()",
    "def solve(n):return n*2\nexamples=[(1,)]\nprint(solve(int(input())))",
    "def f(n):\n inputs=solve=examples=n;return n*2",
    "kind='x'\ndef solve(n):return n*2",
    "from sys import*\ninputs=[*stdin]\ndef solve(n):return n*2",
    "import fileinput as F\ninputs=[*F.input()]\nsolve=lambda n:n",
    "import fileinput as F\nexamples=[*F.input()]\nsolve=lambda n:n",
    "import os\nexamples=os.read(0,99).split()\nsolve=lambda n:n",
    "import sys as S\ninputs=[*S.stdin]\nsolve=lambda n:n",
    "inputs=range(9)\nsolve=lambda n:n",
    "solve=lambda n=0:n*2",
    "def solve():yield 1",
    "def generate():yield 1",
    "def generate(n=10):return[*range(n)]",
    "def solve(n):return n*2\nexamples=[1,2]",
    "def solve(n):return n*2\nexamples=[(1,2),(2,4)]",
]


@pytest.mark.parametrize("code", ANSWER_SOURCES)
@pytest.mark.parametrize("kind", [None, "quine"])
def test_answer_passed_as_puzzle_is_not_executed(write_file, tmp_path, code, kind):
    if kind and "kind" in code:
        kind = "decision"
    marker = tmp_path / "marker"
    answer = write_file("answer.py", f"open({str(marker)!r}, 'w')\n{code}")
    with pytest.raises(UsageError, match="fault in the puzzle"):
        verify(answer, write_file("other.py", "lambda n:n*2"), kind=kind)
    assert not marker.exists()


def test_unused_class_is_not_reported_as_misspelling(verify_with_puzzle):
    body = "inputs = st.tuples(st.integers(0, 99))\nsolve = lambda n: 2 * n\nclass Example: pass"
    assert verify_with_puzzle(body, "a.py", "lambda n:n*2").verdict == "pass"
