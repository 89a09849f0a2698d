import multiprocessing
import sys

from search import count

if __name__ == "__main__":
    n = int(sys.argv[1])
    with multiprocessing.Pool(2) as pool:
        print("Solutions:", sum(pool.starmap(count, [(n, (column,)) for column in range(n)])))
