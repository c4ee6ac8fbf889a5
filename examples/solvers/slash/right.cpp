// Joins the four sides of each cell with disjoint sets. A join within one set closes a loop.
//
// stress: slash
// verdict: ok

#include <algorithm>
#include <iostream>
#include <numeric>
#include <string>
#include <vector>

int main() {
    int width, height;
    for (int number = 1; std::cin >> width >> height && width > 0; ++number) {
        // Each cell owns its north and west sides.
        auto north = [&](int x, int y) { return 2 * (y * (width + 1) + x); };
        std::vector<int> parent(north(0, height + 1)), size(parent.size(), 1);
        std::iota(parent.begin(), parent.end(), 0);
        auto find = [&](int side) {
            while (parent[side] != side) side = parent[side] = parent[parent[side]];
            return side;
        };
        int loops = 0, longest = 0;
        auto join = [&](int a, int b) {
            a = find(a), b = find(b);
            if (a == b) ++loops, longest = std::max(longest, size[a]);
            else parent[b] = a, size[a] += size[b];
        };
        for (int y = 0; y < height; ++y) {
            std::string row;
            std::cin >> row;
            for (int x = 0; x < width; ++x) {
                int west = north(x, y) + 1, east = north(x + 1, y) + 1;
                join(north(x, y), row[x] == '/' ? west : east);
                join(north(x, y + 1), row[x] == '/' ? east : west);
            }
        }
        std::cout << "Maze #" << number << ":\n";
        if (loops == 0) std::cout << "There are no cycles.\n\n";
        else std::cout << loops << " Cycles; the longest has length " << longest << ".\n\n";
    }
}
