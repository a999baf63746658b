import functools


@functools.cache
def fold(n):
    """Each cell's centre in space. A face's corner and two edges are rolled along the staircase."""
    where, corner, right, down = {}, (0, 0, 0), (1, 0, 0), (0, 1, 0)
    for face in range(6):
        for y in range(n):
            for x in range(n):
                centre = [c + r * (2 * x + 1) + d * (2 * y + 1) for c, r, d in zip(corner, right, down)]
                where[face // 2 * n + y, (face + 3) // 2 * n + x] = centre
        inward = tuple(right[i - 2] * down[i - 1] - right[i - 1] * down[i - 2] for i in range(3))
        corner = tuple(c + 2 * n * e for c, e in zip(corner, down if face % 2 else right))
        right, down = (right, inward) if face % 2 else (inward, down)
    apart = lambda p, q: sum((a - b) ** 2 for a, b in zip(where[p], where[q]))
    return {p: [q for q in where if apart(p, q) in (2, 4)[:n]] for p in where}


def f(board, word):
    n = len(board) // 3
    at = {(y, x): board[y][x] for y, x in fold(n)}
    near = lambda y, x: fold(n)[y, x]
    walks = [[p] for p in at if at[p] == word[0]]
    for letter in word[1:]:
        walks = [walk + [q] for walk in walks for q in near(*walk[-1]) if at.get(q) == letter]
    return any(n < 6 or len({(y // n, x // n) for y, x in walk}) < 6 for walk in walks)
