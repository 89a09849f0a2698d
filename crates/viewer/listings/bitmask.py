def solve(n: int) -> list[list[int]]:
    solutions: list[list[int]] = []
    board: list[int] = []  # the column in each row
    whole_row = (1 << n) - 1

    # Bit c of a mask: column c of this row is attacked.
    def fill(row: int, columns: int,  #: rook=def fill(row: int, columns: int) -> None:
             falling: int, rising: int) -> None:  #: queen
        if row == n:
            solutions.append(board.copy())  #: solution
            return
        free = whole_row & ~(columns | falling | rising)  #: rook=free = whole_row & ~columns
        while free:
            bit = free & -free  # the lowest bit that is set
            free ^= bit
            col = bit.bit_length() - 1
            if PUZZLE[row][col] == "x":  #: puzzle
                continue  #: puzzle
            if any((row - r, abs(col - c)) in FURTHER  #: variant
                   for r, c in enumerate(board)):  #: variant
                continue  #: variant
            board.append(col)  #: place
            fill(row + 1, columns | bit,  #: place rook=fill(row + 1, columns | bit)
                 (falling | bit) << 1, (rising | bit) >> 1)  #: place queen
            board.pop()  #: remove

    fill(0, 0, 0, 0)  #: start rook=fill(0, 0)
    return solutions

# Pieces this many rows and columns apart attack too.  #: variant
FURTHER = [(1, 2)]  #: variant further
# x marks the squares that the puzzle rules out.  #: puzzle
PUZZLE = ["....", "....", "....", "...."]  #: puzzle grid
print(solve(4))  #: size
