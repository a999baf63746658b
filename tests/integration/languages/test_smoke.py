import pytest

from tests.support.sample_answers import get_language_marks, open_launcher, require_language
from verifier.languages import load_languages


@pytest.mark.parametrize(
    "language_name", [pytest.param(name, marks=get_language_marks(name)) for name in load_languages()]
)
def test_language_passes_smoke_tests(tmp_path, language_name):
    language = require_language(language_name)
    with open_launcher(tmp_path) as launcher:
        launcher.require_working_runtime(language)
    assert list(launcher.smoke_test_errors.values()) == (["", ""] if language.functions else [""])
