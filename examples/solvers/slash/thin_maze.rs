// Answers early for a maze of one row or one column, and there omits the blank line.
//
// stress: slash --cases 3000
// verdict: presentation-error
// smallest: 1x1

mod parts;

fn main() {
    for (number, maze) in (1..).zip(parts::read_mazes()) {
        println!("Maze #{number}:");
        if maze.len() == 1 || maze[0].len() == 1 {
            println!("There are no cycles.");
            continue;
        }
        println!("{}\n", parts::format_sentence(&parts::find_loops(&maze)));
    }
}
