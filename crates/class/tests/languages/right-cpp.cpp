#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <numeric>
#include <vector>

int main(int, char **arguments) {
    std::vector<int> columns(std::atoi(arguments[1]));
    std::iota(columns.begin(), columns.end(), 0);
    int solutions = 0;
    do {
        bool safe = true;
        for (int row = 0; row < std::ssize(columns); row++)
            for (int above = 0; above < row; above++) safe &= std::abs(columns[row] - columns[above]) != row - above;
        solutions += safe;
    } while (std::next_permutation(columns.begin(), columns.end()));
    std::cout << solutions << " solutions\n";
}
