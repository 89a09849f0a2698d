class Solution:
    # LeetCode imports `permutations` for every answer.
    def solveNQueens(self, n: int) -> list[list[str]]:
        return [
            ["." * column + "Q" + "." * (n - column - 1) for column in board]
            for board in permutations(range(n))  # type: ignore[name-defined]  # noqa: F821
            if all(len({column + slope * row for row, column in enumerate(board)}) == n for slope in (1, -1))
        ]
