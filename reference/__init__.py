"""Readable solvers for spelling words on a board.

Read in this order:
    board, grid, cube   letters on a graph, and two ways to build the graph
    backtracking        one word, without reuse
    frontier_search     one word, with reuse
    all_words           a whole word list, with a trie
    search, optimized/  the API, and the optimized searches that it calls

Glossary:
    cell      a vertex of the graph; cells are numbered from 0 in row-major order
    position  the (row, column) at which a cell is drawn
    tile      the text of a cell: one letter, or "QU" in Boggle
    shape     the positions and adjacency lists of the cells
    board     a shape with one tile per cell
    path      a list of cells, each adjacent to the previous one
    net       a cube unfolded into the plane
    reuse     whether a path may visit a cell more than once
    frontier  the set of cells on which a prefix can end, with reuse
    trie      a word list stored as a prefix tree
"""

from reference.board import Board, BoardError, Shape
from reference.cube import cube, staircase
from reference.grid import grid
from reference.observer import Observer
from reference.optimized.all_words import find_words
from reference.optimized.trie import Trie
from reference.search import can_spell, find_path

__all__ = [
    "Board",
    "BoardError",
    "Observer",
    "Shape",
    "Trie",
    "can_spell",
    "cube",
    "find_path",
    "find_words",
    "grid",
    "staircase",
]
