package school.homework;

import java.util.Scanner;

public class Queens {
    static long count(int all, int columns, int left, int right) {
        long solutions = columns == all ? 1 : 0;
        for (int open = all & ~(columns | left | right); open != 0; open &= open - 1) {
            int queen = open & -open;
            solutions += count(all, columns | queen, (left | queen) << 1, (right | queen) >> 1);
        }
        return solutions;
    }

    public static void main(String[] arguments) {
        System.out.println("Solutions: " + count((1 << new Scanner(System.in).nextInt()) - 1, 0, 0, 0));
    }
}
