// Labels the rooms breadth first, then looks across each wall.
//
// stress: castle-boj
// verdict: ok

package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	in := bufio.NewReader(os.Stdin)
	var width, height int
	fmt.Fscan(in, &width, &height)
	walls, room := make([]int, width*height), make([]int, width*height)
	for at := range walls {
		fmt.Fscan(in, &walls[at])
	}
	areas, largest, merged := []int{0}, 0, 0
	for start := range walls {
		if room[start] != 0 {
			continue
		}
		room[start] = len(areas)
		queue := []int{start}
		for done := 0; done < len(queue); done++ {
			for bit, step := range []int{-1, -width, 1, width} {
				if at := queue[done]; walls[at]>>bit&1 == 0 && room[at+step] == 0 {
					room[at+step] = len(areas)
					queue = append(queue, at+step)
				}
			}
		}
		areas = append(areas, len(queue))
		raise(&largest, len(queue))
	}
	for at, this := range room {
		if at%width > 0 && room[at-1] != this {
			raise(&merged, areas[this]+areas[room[at-1]])
		}
		if at >= width && room[at-width] != this {
			raise(&merged, areas[this]+areas[room[at-width]])
		}
	}
	fmt.Printf("%d\n%d\n%d\n", len(areas)-1, largest, merged)
}

func raise(best *int, value int) {
	if value > *best {
		*best = value
	}
}
