def f(board, word):
    at = {(y, x): c for y, row in enumerate(board) for x, c in enumerate(row)}
    near = lambda p: [(p[0] + a, p[1] + b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]
    def grow(path):
        if len(path) == len(word):
            return True
        options = [q for q in (near(path[-1]) if path else at) if at.get(q) == word[len(path)]]
        return any(grow(path + [q]) for q in options if q not in path and not (len(path) > 4 and len({(b[0] - a[0], b[1] - a[1]) for a, b in zip(path[-5:], path[-4:] + [q])}) == 1 and q[0] - path[-1][0] == path[-1][1] - q[1]))
    return grow([])
