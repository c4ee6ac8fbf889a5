// Allocates a record for every step and leaves it to the collector. Its class is not named Main.
//
// stress: slash
// verdict: ok

import java.util.HashSet;
import java.util.Scanner;
import java.util.Set;

public class SlashMaze {
    /** A ray of light that enters a cell. Each slash is a mirror. */
    record Ray(int x, int y, int dx, int dy) {
        Ray next(String[] rows) {
            int turn = rows[y].charAt(x) == '/' ? -1 : 1;
            return new Ray(x + turn * dy, y + turn * dx, turn * dy, turn * dx);
        }

        boolean isIn(String[] rows) {
            return y >= 0 && y < rows.length && x >= 0 && x < rows[0].length();
        }
    }

    static String solve(String[] rows) {
        Set<Ray> seen = new HashSet<>();
        int laps = 0, longest = 0;
        for (int y = 0; y < rows.length; y++) {
            for (int x = 0; x < rows[0].length(); x++) {
                for (int dy = -1; dy <= 1; dy += 2) {
                    Ray start = new Ray(x, y, 0, dy), ray = start;
                    int length = 0;
                    for (; ray.isIn(rows) && seen.add(ray); length++) ray = ray.next(rows);
                    if (length > 0 && ray.equals(start)) {
                        laps++;
                        longest = Math.max(longest, length);
                    }
                }
            }
        }
        // Each loop was walked both ways.
        return laps == 0 ? "There are no cycles." : laps / 2 + " Cycles; the longest has length " + longest + ".";
    }

    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        for (int number = 1; in.nextInt() > 0; number++) {
            String[] rows = new String[in.nextInt()];
            for (int y = 0; y < rows.length; y++) rows[y] = in.next();
            System.out.print("Maze #" + number + ":\n" + solve(rows) + "\n\n");
        }
    }
}
