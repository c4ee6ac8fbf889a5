/* A correct solver for the problem `castle`, in the common subset of C and C++. */
#include <stdio.h>

static int height, width, walls[2500], is_visited[2500];

static int measure_room(int module) {
    if (is_visited[module]) return 0;
    is_visited[module] = 1;
    int area = 1, offsets[4] = {-1, -width, 1, width};
    for (int side = 0; side < 4; side++) {
        if (!(walls[module] >> side & 1)) area += measure_room(module + offsets[side]);
    }
    return area;
}

/* Reads a castle and prints its answer. Returns the number of rooms. */
static int solve_castle(void) {
    int room_count = 0, max_area = 0;
    if (scanf("%d %d", &height, &width) != 2) return 0;
    for (int module = 0; module < height * width; module++) {
        if (scanf("%d", &walls[module]) != 1) return 0;
    }
    for (int module = 0; module < height * width; module++) {
        int area = measure_room(module);
        room_count += area > 0;
        if (area > max_area) max_area = area;
    }
    printf("%d\n%d\n", room_count, max_area);
    return room_count;
}
