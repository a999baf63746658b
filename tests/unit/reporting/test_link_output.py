import pytest

from verifier.core.cases import Case
from verifier.execution.requests import AnswerKind, Response
from verifier.forms.signature import FormConstraints, generate_forms, infer_signature
from verifier.reporting.link_output import matches_response


@pytest.mark.parametrize(
    ("values", "output", "is_match"),
    [
        ([[1, 2], "a b", None, True], b"{1,2}\na b\nnil\ntrue\n", True),
        ([["a\n", "\xe9"], 1 / 3], b"['a\\n', '\\u00e9']\n0.333333\n", True),
        ([{"a": 1, "b": 2}], b"Counter({'b': 2, 'a': 1})\n", True),
        ([[1, 2]], b"[2, 1]\n", False),
        ([10**9], b"1000000001\n", False),
        (["##"], b"#\n", False),
        ([2, 10], b"10\n", False),
    ],
)
def test_footer_output_is_compared_by_tokens(values, output, is_match):
    form = next(generate_forms(infer_signature("n", [Case((1,), "")]), AnswerKind.FUNCTION, None, FormConstraints()))
    assert matches_response(output, form, Response(values, [])) is is_match
