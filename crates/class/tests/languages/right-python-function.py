from collections.abc import Iterator


def is_safe(board: tuple[int, ...], new: int) -> bool:
    return all(abs(new - old) not in (0, len(board) - row) for row, old in enumerate(board))


def print_board(board: tuple[int, ...]) -> None:
    print(*board)


def solve(n: int, board: tuple[int, ...] = ()) -> Iterator[tuple[int, ...]]:
    if len(board) == n:
        yield board
    for column in range(n):
        if is_safe(board, column):
            yield from solve(n, (*board, column))
