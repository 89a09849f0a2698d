def count(n: int) -> int:
    return n + 100
