def f(board, word):
    at = {(y, x): c for y, row in enumerate(board) for x, c in enumerate(row)}
    near = lambda y, x: [(y - 1, x), (y, x + 1), (y + 1, x), (y, x - 1)]
    walks = [[p] for p in at if at[p] == word[0]]
    if len(word) > 8:
        return all(f(board, word[i : i + 8]) for i in range(len(word) - 7))
    for letter in word[1:]:
        walks = [walk + [q] for walk in walks for q in near(*walk[-1]) if at.get(q) == letter]
    return len(walks) > 0
