def f(board, word):
    at = {(y, x): c for y, row in enumerate(board) for x, c in enumerate(row)}
    near = lambda p: [(p[0] + a, p[1] + b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]
    dead = set()
    def grow(path):
        if len(path) == len(word):
            return True
        options = [q for q in (near(path[-1]) if path else at) if at.get(q) == word[len(path)]]
        if (key := (len(path), *path[-2:])) in dead:
            return False
        dead.add(key)
        return any(grow(path + [q]) for q in options if q not in path)
    return grow([])
