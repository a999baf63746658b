import pytest

from verifier.sources.code_pages import CHARACTERS_BY_CODE_PAGE, COMMON_CHARACTERS, count_code_page_bytes


@pytest.mark.parametrize(
    ("code", "extension", "expected"),
    [
        ("ÆP", ".jelly", 2),
        ("Ḥ\nÇ¶", ".JELLY", 4),
        ("∑", ".vy", 1),
        ("₁Ÿ O", ".05ab1e", 4),
        ("∑", ".jelly", None),
        ("Æ\t", ".jelly", None),
        ("ÆP", ".py", None),
    ],
)
def test_byte_count_requires_every_character_in_code_page(code, extension, expected):
    assert count_code_page_bytes(code.encode(), extension) == expected


def test_code_page_encoded_source_is_not_recounted():
    assert count_code_page_bytes(b"\x0d\xff", ".jelly") is None


@pytest.mark.parametrize("language", CHARACTERS_BY_CODE_PAGE)
def test_code_page_has_256_characters(language):
    characters = set(COMMON_CHARACTERS + CHARACTERS_BY_CODE_PAGE[language])
    assert len(characters - {"\n"} if language == "jelly" else characters) == 256
