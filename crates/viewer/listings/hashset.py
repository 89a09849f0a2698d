def solve(n: int) -> list[list[int]]:
    solutions: list[list[int]] = []
    board: list[int] = []  # the column in each row
    columns: set[int] = set()
    falling: set[int] = set()  # row - col of each queen  #: queen
    rising: set[int] = set()  # row + col of each queen  #: queen

    def fill(row: int) -> None:
        if row == n:
            solutions.append(board.copy())  #: solution
            return
        for col in range(n):
            if PUZZLE[row][col] == "x":  #: puzzle
                continue  #: puzzle
            if any((row - r, abs(col - c)) in FURTHER  #: variant
                   for r, c in enumerate(board)):  #: variant
                continue  #: variant
            if col in columns:  #: skip-column
                continue  #: skip-column
            if row - col in falling or row + col in rising:  #: skip-diagonal queen
                continue  #: skip-diagonal queen
            board.append(col)  #: place
            columns.add(col)  #: place
            falling.add(row - col)  #: place queen
            rising.add(row + col)  #: place queen
            fill(row + 1)
            board.pop()  #: remove
            columns.remove(col)  #: remove
            falling.remove(row - col)  #: remove queen
            rising.remove(row + col)  #: remove queen

    fill(0)  #: start
    return solutions

# Pieces this many rows and columns apart attack too.  #: variant
FURTHER = [(1, 2)]  #: variant further
# x marks the squares that the puzzle rules out.  #: puzzle
PUZZLE = ["....", "....", "....", "...."]  #: puzzle grid
print(solve(4))  #: size
