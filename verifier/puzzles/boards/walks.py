"""Generate paths on a board layout, and assign letters along them."""

from collections.abc import Iterator
from itertools import chain, combinations
from random import Random
from typing import Protocol

from reference.board import Path
from verifier.puzzles.boards.layouts import BoardLayout
from verifier.puzzles.boards.rules import ALPHABET


class RandomSource(Protocol):
    """A `Random`, or a replay of choices drawn by Hypothesis."""

    def random(self) -> float:
        """Return the next choice, in the interval [0, 1)."""


def extend_random_walk(layout: BoardLayout, path: Path, length: int, reuse: bool, rng: RandomSource) -> Path:
    """Extend `path` in place by random steps, up to `length` cells or a dead end, and return it."""
    neighbours, draw_fraction = layout.neighbours, rng.random
    cell = path[-1]
    for _ in range(length - len(path) if layout.cell_count > 1 else 0):
        adjacent = neighbours[cell]
        cell = adjacent[int(draw_fraction() * len(adjacent))]
        if not reuse and cell in path:
            unvisited = [neighbour for neighbour in adjacent if neighbour not in path]
            if not unvisited:
                break
            cell = unvisited[int(draw_fraction() * len(unvisited))]
        path.append(cell)
    return path


def generate_random_walk(layout: BoardLayout, length: int, reuse: bool, rng: Random) -> Path:
    """Return a random walk of up to `length` cells from a random cell."""
    return extend_random_walk(layout, [rng.randrange(layout.cell_count)], length, reuse, rng)


def generate_simple_path(layout: BoardLayout, length: int, rng: Random) -> Path:
    """Return a path of `length` distinct cells, or the longest one found by Warnsdorff's heuristic."""
    neighbours = layout.neighbours
    best_path: Path = []
    for attempt in range(8):
        path = [rng.randrange(layout.cell_count) if attempt < 4 else 0]
        remaining_degrees = [len(adjacent) for adjacent in neighbours]
        while len(path) < length:
            for neighbour in neighbours[path[-1]]:
                remaining_degrees[neighbour] -= 1
            unvisited = [neighbour for neighbour in neighbours[path[-1]] if neighbour not in path]
            if not unvisited:
                break
            path.append(min(unvisited, key=lambda neighbour: remaining_degrees[neighbour] + rng.random()))
        best_path = max(best_path, path, key=len)
        if len(best_path) == min(length, layout.cell_count):
            break
    return best_path


def generate_induced_path(layout: BoardLayout, length: int, rng: Random) -> Path:
    """Return a path of up to `length` cells in which only consecutive cells are adjacent."""
    neighbours = layout.neighbours
    best_path: Path = []
    for _ in range(20):
        path = [rng.randrange(layout.cell_count)]
        excluded_cells = set(path)
        while len(path) < length:
            if not (unvisited := [cell for cell in neighbours[path[-1]] if cell not in excluded_cells]):
                break
            excluded_cells.update(unvisited)
            path.append(rng.choice(unvisited))
        if len(best_path := max(best_path, path, key=len)) == length:
            break
    return best_path


def generate_branching_layers(layout: BoardLayout, rng: Random) -> list[Path]:
    """Return layers of one or two cells, each cell adjacent to the whole previous layer.

    Of 30 random attempts, the one with the most two-cell layers is returned.
    """
    adjacent = list(map(set, layout.neighbours))
    best_layers: list[Path] = []
    for _ in range(30):
        layers = [[rng.randrange(layout.cell_count)]]
        used_cells = set(layers[0])
        while unvisited := sorted(set.intersection(*(adjacent[cell] for cell in layers[-1])) - used_cells):
            pairs = [[a, b] for a, b in combinations(unvisited, 2) if adjacent[a] & adjacent[b] - used_cells]
            layers.append(rng.choice(pairs or [[cell] for cell in unvisited]))
            used_cells.update(layers[-1])
        best_layers = max(best_layers, layers, key=lambda layers: sum(map(len, layers)) - len(layers))
    return best_layers


def extend_straight_path(layout: BoardLayout, path: Path, length: int) -> Path:
    """Extend `path` in place in a straight line, up to `length` cells. On a cube the line wraps around."""
    while 1 < len(path) < length and (cell := layout.get_next_cell_in_line(path[-2], path[-1])) is not None:
        path.append(cell)
    return path


def generate_path_through_regions(layout: BoardLayout, rng: Random) -> Path:
    """Return a path that visits every region, by breadth-first search for the nearest unvisited one."""
    path = [rng.randrange(layout.cell_count)]
    regions = layout.list_regions()
    while regions := [region for region in regions if region.isdisjoint(path)]:
        target_cells = set().union(*regions)
        queue, visited = [[path[-1]]], {path[-1]}
        for route in queue:
            if route[-1] in target_cells:
                path += route[1:]
                break
            queue += [[*route, cell] for cell in layout.neighbours[route[-1]] if cell not in visited]
            visited.update(layout.neighbours[route[-1]])
    return path


def list_short_cycles(layout: BoardLayout) -> list[Path]:
    """Return every 3-cycle, and one edge (a 2-cycle) for each pair of adjacent regions."""
    adjacent = layout.neighbours
    region_by_cell = {cell: index for index, region in enumerate(layout.list_regions()) for cell in region}
    edges = [(a, b) for a in range(layout.cell_count) for b in adjacent[a] if a < b]
    triangles = [[a, b, c] for a, b in edges for c in adjacent[b] if b < c and a in adjacent[c]]
    crossings = {(region_by_cell.get(a), region_by_cell.get(b)): [a, b] for a, b in edges}
    return triangles + list(crossings.values())


def generate_lengthening_cycles(layout: BoardLayout, max_length: int, rng: Random) -> Iterator[Path]:
    """Yield simple cycles of up to `max_length` cells, each one or two cells longer than the previous."""
    neighbours = layout.neighbours
    cycle = generate_random_walk(layout, 2, False, rng)
    while 2 <= len(cycle) <= max_length:
        yield cycle
        edges = list(enumerate(zip(cycle, cycle[1:] + cycle[:1]), start=1))
        rng.shuffle(edges)
        one_cell_detours = ((index, [x]) for index, (a, b) in edges for x in neighbours[a] if b in neighbours[x])
        two_cell_detours = (
            (index, [x, y])
            for index, (a, b) in edges
            for x in neighbours[a]
            for y in neighbours[x]
            if b in neighbours[y]
        )
        used_cells = set(cycle)
        detours = chain(one_cell_detours, two_cell_detours)
        detour = next((detour for detour in detours if used_cells.isdisjoint(detour[1])), None)
        if not detour:
            return
        index, cells = detour
        cycle = cycle[:index] + cells + cycle[index:]


def assign_path_letters(layout: BoardLayout, path: Path, alphabet: str = ALPHABET) -> str:
    """Return a board's letters, with `alphabet[-1]` on every cell that is not on `path`.

    The cells on `path` get the other letters in order, which repeat only when they are exhausted.
    """
    letters = [alphabet[-1]] * layout.cell_count
    for index, cell in enumerate(dict.fromkeys(path)):
        letters[cell] = alphabet[index % (len(alphabet) - 1)]
    return "".join(letters)


def fill_board(layout: BoardLayout, letters: dict[int, str], default_letter: str) -> str:
    return "".join(letters.get(cell, default_letter) for cell in range(layout.cell_count))


def spell_path(letters: str, path: Path) -> str:
    return "".join([letters[cell] for cell in path])


def shuffle_alphabet(rng: Random) -> str:
    return "".join(rng.sample(ALPHABET, len(ALPHABET)))
