def solve(n: int) -> list[list[int]]:
    solutions: list[list[int]] = []
    board: list[int] = []  # the column in each row

    def is_peaceful() -> bool:
        for upper in range(n):
            for lower in range(upper + 1, n):
                apart = abs(board[upper] - board[lower])
                if apart == 0:  #: reject-column
                    return False  #: reject-column
                if apart == lower - upper:  #: reject-diagonal queen
                    return False  #: reject-diagonal queen
        return True

    def fill(row: int) -> None:
        if row == n:
            if is_peaceful():
                solutions.append(board.copy())  #: solution
            return
        for col in range(n):
            if PUZZLE[row][col] == "x":  #: puzzle
                continue  #: puzzle
            if any((row - r, abs(col - c)) in FURTHER  #: variant
                   for r, c in enumerate(board)):  #: variant
                continue  #: variant
            board.append(col)  #: place
            fill(row + 1)
            board.pop()  #: remove

    fill(0)  #: start
    return solutions

# Pieces this many rows and columns apart attack too.  #: variant
FURTHER = [(1, 2)]  #: variant further
# x marks the squares that the puzzle rules out.  #: puzzle
PUZZLE = ["....", "....", "....", "...."]  #: puzzle grid
print(solve(4))  #: size
