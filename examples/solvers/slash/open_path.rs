// Counts a path that ends in its first cell as a loop, although its ends are on opposite sides of the slash.
//
// stress: slash
// verdict: wrong-answer
// smallest: 2x2

mod parts;

fn main() {
    parts::answer_each(|maze| {
        let corridors = parts::find_corridors(maze);
        let loops = corridors.iter().filter(|corridor| corridor.length > 1 && corridor.start == corridor.end);
        parts::format_sentence(&loops.map(|corridor| corridor.length).collect::<Vec<_>>())
    });
}
