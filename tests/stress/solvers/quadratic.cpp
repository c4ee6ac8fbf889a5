// stress: slash --time-limit 1s
// verdict: time-limit
// prints: one time limit covers 20 cases
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

// Follows the path from every cell in every direction, so a loop of length n takes 2n² steps.
int main() {
    const int dx[] = {0, 1, 0, -1}, dy[] = {-1, 0, 1, 0};
    int width, height;
    for (int number = 1; std::cin >> width >> height && width > 0; number++) {
        std::vector<std::string> rows(height);
        for (auto& row : rows) std::cin >> row;
        int directed_loop_count = 0, max_length = 0;
        for (int start = 0; start < 4 * width * height; start++) {
            int x = start / 4 % width, y = start / 4 / width, direction = start % 4;
            for (int length = 1, min_state = start;; length++) {
                direction = rows[y][x] == '/' ? direction ^ 1 : 3 - direction;
                x += dx[direction], y += dy[direction];
                if (x < 0 || y < 0 || x >= width || y >= height) break;
                int state = 4 * (y * width + x) + direction;
                min_state = std::min(min_state, state);
                if (state == start) {
                    directed_loop_count += min_state == start;
                    max_length = std::max(max_length, length);
                    break;
                }
            }
        }
        std::cout << "Maze #" << number << ":\n";
        if (max_length == 0) std::cout << "There are no cycles.\n\n";
        else std::cout << directed_loop_count / 2 << " Cycles; the longest has length " << max_length << ".\n\n";
    }
}
