"""Cases that test, for every ordered pair of cells, whether an answer treats them as adjacent.

Each edge is tested by a word that only one path spells. Non-edges are tested in bulk: with A on one cell and
Z on every cell that is not its neighbour, AZ must be rejected.
"""

from collections.abc import Iterator
from random import Random

from reference.board import Path
from verifier.puzzles.boards.layouts import BoardLayout
from verifier.puzzles.boards.rules import ALPHABET, BoardCases, BoardRules
from verifier.puzzles.boards.walks import assign_path_letters, extend_random_walk, fill_board, spell_path

MAX_COVERING_PATH_LENGTH = 12


def is_exhaustive(rules: BoardRules) -> bool:
    """Return whether the cases cover every pair of cells.

    They do not if words need a longer prefix, because its cells cannot be tested as destinations.
    """
    return rules.min_word_length <= 3 and rules.max_word_length >= 2


def generate_adjacency_cases(
    rules: BoardRules, layout: BoardLayout, *, use_covering_paths: bool
) -> Iterator[BoardCases]:
    """Yield the adjacency cases for `layout`.

    With `use_covering_paths`, each word tests many edges, so an expensive answer gets fewer cases.
    """
    rng = Random(0)
    use_covering_paths = use_covering_paths or rules.min_word_length > 2
    for cell, cell_neighbours in enumerate(layout.neighbours):
        if rules.min_word_length > 2:
            yield from _generate_prefixed_cases(rules, layout, cell, rng)
            continue
        letters = assign_path_letters(layout, [cell, *cell_neighbours])
        if use_covering_paths:
            # The covering paths traverse every edge, but may not start or end at this cell.
            edge_words = ["ABA"] if rules.allows_reuse and rules.max_word_length > 2 else ["AB", "BA"]
        else:
            edge_words = ["AA", *("A" + letters[neighbour] for neighbour in cell_neighbours)]
        yield BoardCases(layout, letters, ["A", "AZ", *edge_words])
    if use_covering_paths:
        if rules.min_word_length <= 2:
            for cells in _partition_into_independent_sets(layout):
                letters = fill_board(layout, dict.fromkeys(cells, "A"), "Z")
                yield BoardCases(layout, letters, ["AA"])
        for path in generate_edge_covering_paths(rules, layout, rng):
            yield _build_path_case(layout, path)


def _build_path_case(layout: BoardLayout, path: Path) -> BoardCases:
    letters = assign_path_letters(layout, path)
    return BoardCases(layout, letters, [spell_path(letters, path)])


def _generate_prefixed_cases(rules: BoardRules, layout: BoardLayout, cell: int, rng: Random) -> Iterator[BoardCases]:
    """Yield the cases for `cell`, with a prefix that brings each word up to the minimum length."""
    prefix = extend_random_walk(layout, [cell], rules.min_word_length - 1, rules.allows_reuse, rng)[::-1]
    labelled_cells = list(dict.fromkeys([*prefix, *layout.neighbours[cell]]))
    if len(labelled_cells) < len(ALPHABET):
        letters = assign_path_letters(layout, labelled_cells)
        word = spell_path(letters, prefix)
        yield BoardCases(layout, letters, [word + "Z", word + word[-1]])
    path = _extend_to_min_length(rules, layout, [cell], rng)
    yield _build_path_case(layout, path)
    yield _build_path_case(layout, path[::-1])


def _extend_to_min_length(rules: BoardRules, layout: BoardLayout, path: Path, rng: Random) -> Path:
    """Return `path` extended to the minimum word length: at its end if possible, or else at its start."""
    for _ in range(20):
        extended = extend_random_walk(layout, list(path), rules.min_word_length, rules.allows_reuse, rng)
        if len(extended) >= rules.min_word_length:
            return extended
    return extend_random_walk(layout, path[::-1], rules.min_word_length, rules.allows_reuse, rng)[::-1]


def _partition_into_independent_sets(layout: BoardLayout) -> list[set[int]]:
    """Partition the cells into sets in which no two cells are adjacent."""
    groups: list[set[int]] = []
    for cell, cell_neighbours in enumerate(layout.neighbours):
        group = next((group for group in groups if group.isdisjoint(cell_neighbours)), None)
        if group is None:
            groups.append(group := set())
        group.add(cell)
    return groups


def generate_edge_covering_paths(rules: BoardRules, layout: BoardLayout, rng: Random) -> Iterator[Path]:
    """Yield paths that together traverse every directed edge."""
    max_length = min(rules.max_word_length, MAX_COVERING_PATH_LENGTH)
    uncovered_edges = [list(cell_neighbours) for cell_neighbours in layout.neighbours]
    for start in range(layout.cell_count) if max_length > 1 else ():
        while uncovered_edges[start]:
            path = [start]
            while len(path) < max_length:
                candidates = [cell for cell in uncovered_edges[path[-1]] if rules.allows_reuse or cell not in path]
                if not candidates:
                    break
                uncovered_edges[path[-1]].remove(candidates[0])
                path.append(candidates[0])
            yield _extend_to_min_length(rules, layout, path, rng)
