import pytest

from tests.support.sample_languages import CUSTOM_DEFINITION
from verifier.core.errors import UsageError
from verifier.languages import get_language, schema


@pytest.mark.parametrize(
    ("definition", "message_pattern"),
    [
        (CUSTOM_DEFINITION + "optoins = []", "options"),
        (CUSTOM_DEFINITION + 'run = "python"', "a list of strings"),
        (CUSTOM_DEFINITION + "format = 2", "`format` must be 1, not 2"),
        (CUSTOM_DEFINITION + 'out_of_stack = "("', "unterminated"),
        (CUSTOM_DEFINITION + '[functions]\nsmoke = ""', "require a `driver`"),
        (CUSTOM_DEFINITION + 'driver = "none.py"', "`driver` must be a file"),
        (CUSTOM_DEFINITION + "[link]\nvalu = ''", "in `link`: unknown key 'valu'; did you mean 'value'"),
        (
            CUSTOM_DEFINITION + "modes = [{ words = [], wen = '' }]",
            r"in `modes\[0\]`: unknown key 'wen'; did you mean",
        ),
        (
            CUSTOM_DEFINITION + "extras = [{ words = [1] }]",
            r"`extras\[0\].words\[0\]` must be a string, not 1",
        ),
        (CUSTOM_DEFINITION + "extras = 1", "`extras` must be a list of tables, not 1"),
        (CUSTOM_DEFINITION + "environment = { A = 1 }", "`environment` must be a table of strings"),
        (CUSTOM_DEFINITION + "syntax = 1", "custom.toml: `syntax` must be a table, not 1"),
        (CUSTOM_DEFINITION + "[resident]", "in `resident`: `run` is missing"),
        (CUSTOM_DEFINITION + "[printed]\nfalsy = '('", "in `printed`: `falsy` must be a regular expression"),
        (CUSTOM_DEFINITION + '[patterns]\nignored = "["\ndefinition = ""', "unterminated"),
        (CUSTOM_DEFINITION.replace('".py2"', '"py2"'), "`extensions`"),
        (CUSTOM_DEFINITION.replace("title", "#"), "`title` is missing"),
    ],
)
def test_invalid_definition_error_names_the_key(write_file, definition, message_pattern):
    with pytest.raises(UsageError, match=message_pattern):
        get_language(str(write_file("custom.toml", definition)))


def test_every_key_is_documented(request):
    manual = (request.config.rootpath / "docs/languages.md").read_text()
    tables = [table for table in vars(schema).values() if hasattr(table, "__struct_fields__")]
    assert tables
    assert [key for table in tables for key in table.__struct_fields__ if f"`{key}`" not in manual] == []
