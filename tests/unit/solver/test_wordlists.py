import codecs
import os

import pytest

from reference import Trie, find_words
from verifier.puzzles.games import GAMES
from verifier.solver.board_generator import BoardGenerator
from verifier.solver.lists.rebuild import load_exclusion_pattern
from verifier.solver.tiles import build_board
from verifier.solver.wordlists import LANGUAGES, load_word_list

FRENCH_PATH = "/usr/share/dict/french"


@pytest.mark.parametrize(
    ("language", "words", "excluded_words", "slurs_in_rot13"),
    [
        (
            "en",
            "COLOUR COLOR LITRE LITER REALISE REALIZE CAFE CWM SPICED NIGHT SHIITAKE RACCOON",
            "HHD UKR SRTA CHANEY LONDON KCAL",
            "AVTTRE AVTTREF XVXR FCVP PUVAX SNTTBG GENAAL ERGNEQ JBT",
        ),
        (
            "fr",
            "OEUF CHEVAUX BELLES FINISSIONS MANGEASSE ETE CLEF CLE",
            "LYON JUSQU XVIIIE KM JANV",
            "OBHTABHYR LBHCVA ARTERF TBHVAR CRQR",
        ),
    ],
    ids=LANGUAGES,
)
def test_builtin_list_excludes_names_abbreviations_and_slurs(language, words, excluded_words, slurs_in_rot13):
    builtin_words = set(load_word_list(language).words)
    assert set(words.split()) - builtin_words == set()
    assert builtin_words.isdisjoint(excluded_words.split() + codecs.decode(slurs_in_rot13, "rot13").split())
    exclusion_pattern = load_exclusion_pattern(language)
    assert [word for word in builtin_words if exclusion_pattern.fullmatch(word.lower())] == []


def test_french_list_covers_debian_wfrench():
    if not os.path.isfile(FRENCH_PATH):
        pytest.skip("needs Debian's wfrench")
    short_words = {word for word in load_word_list(FRENCH_PATH).words if 3 <= len(word) <= 8}
    assert len(short_words.intersection(load_word_list("fr").words)) > 0.95 * len(short_words)


@pytest.mark.parametrize("language", LANGUAGES)
def test_board_filter_preserves_results(language):
    full_trie = Trie(load_word_list(language).words)
    for game in GAMES.values():
        rolls = [BoardGenerator(game, language, size, size).generate_board(size) for size in (1, 2, 3, 4)]
        for rows in rolls if game.is_cube else [*rolls, [["S", "QU"], ["A", "I"], ["T", "Q"]]]:
            board = build_board(game, rows)
            filtered_words = load_word_list(language, board_filter=board).words
            assert len(filtered_words) < len(full_trie.words)
            assert find_words(board, filtered_words, reuse=game.allows_reuse) == find_words(
                board, full_trie, reuse=game.allows_reuse
            )
