def f(board, word):
    at = {(y, x): c for y, row in enumerate(board) for x, c in enumerate(row)}
    near = lambda y, x: [(y - 1, x), (y, x + 1), (y + 1, x), (y, x - 1)]
    counts = {p: at[p] == word[0] for p in at}
    for letter in word[1:]:
        counts = {p: sum(counts.get(q, 0) for q in near(*p)) % 2**32 for p in at if at[p] == letter}
    return any(counts.values())
