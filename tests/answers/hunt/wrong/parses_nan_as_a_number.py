def f(board, word):
    at = {(y, x): c for y, row in enumerate(board) for x, c in enumerate(row)}
    near = lambda y, x: [(y - 1, x), (y, x + 1), (y + 1, x), (y, x - 1)]
    try:
        word = float(word)
    except ValueError:
        pass
    else:
        return False
    ends = {p for p in at if at[p] == word[0]}
    for letter in word[1:]:
        ends = {q for p in ends for q in near(*p) if at.get(q) == letter}
    return len(ends)
