// A recursive fill, within POJ's memory limit.
//
// stress: castle --memory-limit 10000KiB
// verdict: ok

#include <stdio.h>

enum { SIDE = 50, SEEN = 16 };

static int module[SIDE][SIDE];

static int fill(int x, int y) {
    int walls = module[y][x];
    if (walls & SEEN) return 0;
    module[y][x] |= SEEN;
    return 1 + (walls & 1 ? 0 : fill(x - 1, y)) + (walls & 2 ? 0 : fill(x, y - 1)) +
           (walls & 4 ? 0 : fill(x + 1, y)) + (walls & 8 ? 0 : fill(x, y + 1));
}

int main(void) {
    int height, width, rooms = 0, largest = 0;
    if (scanf("%d %d", &height, &width) != 2) return 1;
    for (int at = 0; at < width * height; at++)
        if (scanf("%d", &module[at / width][at % width]) != 1) return 1;
    for (int at = 0; at < width * height; at++) {
        int area = fill(at % width, at / width);
        rooms += area > 0;
        if (area > largest) largest = area;
    }
    printf("%d\n%d\n", rooms, largest);
    return 0;
}
