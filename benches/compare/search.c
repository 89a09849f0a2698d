/* A program whose slowness can be chosen: `search N TIMES` counts the solutions TIMES times over, and prints the count. */

#include <stdio.h>
#include <stdlib.h>

static long count(unsigned all, unsigned columns, unsigned left, unsigned right) {
    long solutions = columns == all;
    for (unsigned open = all & ~(columns | left | right); open; open &= open - 1) {
        unsigned queen = open & -open;
        solutions += count(all, columns | queen, (left | queen) << 1, (right | queen) >> 1);
    }
    return solutions;
}

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    /* Volatile, so that the compiler cannot see that every count is the same. */
    volatile unsigned all = (1u << atoi(argv[1])) - 1;
    volatile long solutions = 0;
    for (int times = atoi(argv[2]); times > 0; times--) solutions = count(all, 0, 0, 0);
    printf("%ld\n", solutions);
}
