long count(unsigned all, unsigned columns, unsigned left, unsigned right) {
    long solutions = columns == all;
    for (unsigned open = all & ~(columns | left | right); open; open &= open - 1) {
        unsigned queen = open & -open;
        solutions += count(all, columns | queen, (left | queen) << 1, (right | queen) >> 1);
    }
    return solutions;
}
