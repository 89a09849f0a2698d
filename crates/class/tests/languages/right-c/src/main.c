#include <stdio.h>

long count(unsigned all, unsigned columns, unsigned left, unsigned right);

int main(void) {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    printf("Solutions: %ld\n", count((1u << n) - 1, 0, 0, 0));
}
