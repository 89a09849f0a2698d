def count(n: int, board: tuple[int, ...]) -> int:
    safe = (new for new in range(n) if all(abs(new - old) not in (0, len(board) - row) for row, old in enumerate(board)))
    return 1 if len(board) == n else sum(count(n, (*board, column)) for column in safe)
