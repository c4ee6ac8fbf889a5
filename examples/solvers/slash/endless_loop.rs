// Never terminates on a loop whose length equals the number of cells.
//
// stress: slash --time-limit 500ms
// verdict: time-limit
// smallest: 2x2

mod parts;

fn main() {
    parts::answer_each(|maze| {
        let loops = parts::find_loops(maze);
        while std::hint::black_box(loops.contains(&(maze.len() * maze[0].len()))) {}
        parts::format_sentence(&loops)
    });
}
