from random import choice  #: random

def solve(n: int) -> list[int] | None:
    if any("." not in line for line in [*PUZZLE, *zip(*PUZZLE)]):  #: puzzle
        return None  #: puzzle
    board: list[int] = []  # the column in each row

    def conflicts(row: int, col: int) -> int:
        return sum(abs(c - col) in (0, abs(r - row))
                   for r, c in enumerate(board) if r != row)

    def attacked() -> list[int]:
        return [r for r in range(n) if conflicts(r, board[r])]

    def best_column(row: int, old: int = -1) -> int:
        cols = [c for c in range(n) if c != old]
        cols = [c for c in cols if PUZZLE[row][c] != "x"] or [old]  #: puzzle
        cost = {c: conflicts(row, c) for c in cols}
        fewest = min(cost.values())
        return choice([c for c in cols if cost[c] == fewest])

    for _ in range(100):  #: start layouts
        if board:
            board.clear()  #: restart
        for row in range(n):
            col = best_column(row)  #: place
            board.append(col)  #: place
        for _ in range(100):  #: turns
            if not attacked():
                break
            row = choice(attacked())  #: move
            col = best_column(row, board[row])  #: move
            board[row] = col  #: move
        if not attacked():
            return board  #: solution
    return None  # it gave up

# x marks the squares that the puzzle rules out.  #: puzzle
PUZZLE = ["....", "....", "....", "...."]  #: puzzle grid
print(solve(4))  #: size
