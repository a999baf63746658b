def f(board, word):
    at = {complex(x, y): c for y, row in enumerate(board) for x, c in enumerate(row)}
    paths = [[p] for p in at if at[p] == word[0]]
    for letter in word[1:]:
        cells = [q for q in at if at[q] == letter]
        paths = [path + [q] for path in paths for q in cells if abs(q - path[-1]) < 2 and q not in path]
        del paths[999:]
    return paths
