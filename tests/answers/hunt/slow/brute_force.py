from itertools import product
def f(board, word):
    cells = [(y + x * 1j, c) for y, row in enumerate(board) for x, c in enumerate(row)]
    return any(
        [c for _, c in walk] == list(word) and all(abs(a[0] - b[0]) == 1 for a, b in zip(walk, walk[1:]))
        for walk in product(cells, repeat=len(word))
    )
