import pytest

from tests.support.in_process_tester import InProcessTester
from verifier.shortening.languages import find_language_rules
from verifier.shortening.syntax.tree import ParsedProgram
from verifier.shortening.synthesis.expressions import ExpressionSynthesizer

PYTHON = find_language_rules("python")


pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning", "ignore::DeprecationWarning")


def test_expression_is_synthesized_from_runtime_values():
    tester = InProcessTester(bool, range(1, 13))
    program = ParsedProgram(PYTHON.normalize_layout("f=lambda n:[(n+1)%3==0 and n>0]"), PYTHON.grammar)
    synthesizer = ExpressionSynthesizer(PYTHON, tester)
    assert synthesizer.synthesize_next_expression(program)
    shortest = min(
        (PYTHON.minify_layout(step.edit.apply_edit(program.code)) for step in synthesizer.generate_steps(program)),
        key=len,
    )
    assert len(shortest) <= len("f=lambda n:[n%3>1]")
    assert tester.compute_results(shortest) == tester.compute_results(program.code)


@pytest.mark.parametrize(
    ("code", "inputs", "shortest"),
    [
        ("f=lambda n:'a'if n<10else'b'if n<20else'c'if n<30else'b'", range(40), "f=lambda n:'abcb'[n//10]"),
        (
            "def f(s):\n for w in s.split():\n  if all(w>=v for v in s.split()):return w",
            ["b cc a", "xy z ab", "q", "m k"],
            "f=lambda a:max(a.split())",
        ),
    ],
)
def test_lookup_table_and_library_calls_are_synthesized(code, inputs, shortest):
    namespace = {}
    exec(code, namespace)
    tester, program = (
        InProcessTester(namespace["f"], inputs),
        ParsedProgram(PYTHON.normalize_layout(code), PYTHON.grammar),
    )
    synthesizer = ExpressionSynthesizer(PYTHON, tester)
    synthesizer.synthesize_functions()
    synthesizer.synthesize_next_expression(program)
    assert shortest in {
        PYTHON.minify_layout(step.edit.apply_edit(program.code)) for step in synthesizer.generate_steps(program)
    }
