def f(board, word, missed=set()):
    at = {(y, x): c for y, row in enumerate(board) for x, c in enumerate(row)}
    near = lambda y, x: [(y - 1, x), (y, x + 1), (y + 1, x), (y, x - 1)]
    walks = [[p] for p in at if at[p] == word[0]]
    for letter in word[1:]:
        walks = [walk + [q] for walk in walks for q in near(*walk[-1]) if at.get(q) == letter]
    if not walks:
        missed.add(str(word))
    return str(word) not in missed
