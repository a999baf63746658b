"""Apply idioms of every language, and check that the results have the same output."""

import shutil
import subprocess
import sys

import pytest

from verifier.shortening.languages import find_language_rules
from verifier.shortening.passes.idioms import generate_idiom_steps
from verifier.shortening.syntax.tree import ParsedProgram

pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning", "ignore::DeprecationWarning")

INTERPRETERS = {"python": sys.executable, "javascript": "node", "ruby": "ruby"}
TIMEOUT_SECONDS = 60


def parse_code(code, rules):
    return ParsedProgram(rules.normalize_layout(code), rules.grammar)


def run_code(language, code, directory):
    """Return the stdout of `code`, compiling it first if `language` is C."""
    path = directory / "program"
    if language == "c":
        command = ["gcc", "-w", "-xc", "-o", path, "-"]
        subprocess.run(command, input=code, text=True, check=True, timeout=TIMEOUT_SECONDS)
        command = [path]
    else:
        path.write_text(code)
        command = [INTERPRETERS[language], path]
    return subprocess.check_output(command, text=True, timeout=TIMEOUT_SECONDS)


@pytest.mark.parametrize(
    ("language", "idiom_name", "code"),
    [
        ("python", "Convert loop to comprehension", "r=[0]\nfor x in 1,2,3:\n if x%2:r+=[x*x]\nprint(r)"),
        ("python", "Convert loop to sum or join", "r=5\nfor x in 1,2,3:r+=x*x\nprint(r)"),
        ("python", "Iterate over items instead of indices", "a='xy'\nfor i in range(len(a)):print(a[i])"),
        ("python", "Use zero-based range", "for i in range(1,4):print(2*i)"),
        ("python", "Replace digit loop with conversion", "n=907\nr=1\nwhile n:r+=n%10;n//=10\nprint(r)"),
        ("python", "Increment or decrement with ~", "for n in-2,0,5:print(3*(n+1))"),
        ("javascript", "Invert condition", "for(n of[1,2,3])console.log(n<=2?'a':'b')"),
        ("javascript", "Move code into for header", "for(i=2;i<=4;i++)console.log(i)"),
        ("javascript", "Eliminate accumulator parameter", "f=(n,r=1)=>n?f(n-1,r*n):r;console.log(f(5))"),
        ("ruby", "Convert loop to array method", "t = 0; [1, 2].map { |x| t += x * x }; p(t)"),
        ("ruby", "Use closed-form sum", "n = 9; p((1..n).sum)"),
        pytest.param("c", "Eliminate loop index",
                     'int putchar(int),i;char*s="ab";int main(){for(i=0;s[i];i++)putchar(s[i]);}',
                     marks=pytest.mark.slow),
        pytest.param("c", "Invert condition", "int putchar(int);int main(){int n=3;putchar(n==3?65:66);}",
                     marks=pytest.mark.slow),
    ],
)  # fmt: skip
def test_idiom_preserves_output(language, idiom_name, code, tmp_path):
    executable = INTERPRETERS.get(language, "gcc")
    if not shutil.which(executable):
        pytest.skip(f"{executable} is not installed")
    rules = find_language_rules(language)
    program = parse_code(code, rules)
    step = next(step for step in generate_idiom_steps(program, rules) if step.name == idiom_name)
    result = rules.minify_layout(step.edit.apply_edit(program.code))
    assert result != rules.minify_layout(code)
    assert run_code(language, result, tmp_path) == run_code(language, code, tmp_path) != ""
