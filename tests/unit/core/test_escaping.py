from hypothesis import given, settings
from hypothesis import strategies as st

from verifier.core.escaping import (
    escape_control_characters,
    escape_markdown,
    escape_spreadsheet_cell,
    format_code_block,
)


@settings(derandomize=True, database=None, deadline=None)
@given(st.text() | st.text("`|<=-\n\x1b a"))
def test_escaped_text_has_no_active_metacharacters(text):
    assert escape_control_characters(text).isprintable()
    assert not escape_spreadsheet_cell(text).lstrip().startswith(("=", "+", "-", "@"))
    assert not set(escape_markdown(text).replace("\\\\", "").replace("\\|", "")) & set("<|\n")
    assert format_code_block(text).split("\n")[0] not in text
