def f(board, word):
    at = {(y, x): c for y, row in enumerate(board) for x, c in enumerate(row)}
    near = lambda y, x: [(y - 1, x), (y, x + 1), (y + 1, x), (y, x - 1)]
    seen = set()

    def goes_on(p, done):
        if at.get(p) != word[done] or (key := f"{6 * p[0] + p[1]}{done}") in seen:
            return False
        seen.add(key)
        return done + 1 == len(word) or any(goes_on(q, done + 1) for q in near(*p))

    return any(goes_on(p, 0) for p in at)
