// Counts columns from 1 in an array of 50. The stray write lands in unused memory, so only a sanitizer sees it.
//
// stress: castle --sanitize
// verdict: runtime-error
// smallest: 50x1

#include <algorithm>
#include <iostream>

int room[52][50], area[2501];

int find(int id) { return area[id] < 0 ? find(-area[id]) : id; }

void join(int a, int b) {
    if ((a = find(a)) != (b = find(b))) area[a] += area[b], area[b] = -a;
}

int main() {
    int height, width, ids = 0;
    std::cin >> height >> width;
    for (int y = 1; y <= height; ++y) {
        for (int x = 1, walls; x <= width && std::cin >> walls; ++x) {
            area[room[y][x] = ++ids] = 1;
            if (!(walls & 1)) join(room[y][x - 1], ids);
            if (!(walls & 2)) join(room[y - 1][x], ids);
        }
    }
    std::cout << std::count_if(area, area + 2501, [](int size) { return size > 0; }) << '\n'
              << *std::max_element(area, area + 2501) << '\n';
}
