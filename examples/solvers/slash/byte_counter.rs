// Counts mazes in one byte, so the 256th is `Maze #0`.
//
// stress: slash
// verdict: wrong-answer
// smallest: 256 cases of 256 cells

mod parts;

fn main() {
    let mut number = 0u8;
    for maze in parts::read_mazes() {
        number = number.wrapping_add(1);
        println!("Maze #{number}:\n{}\n", parts::format_sentence(&parts::find_loops(&maze)));
    }
}
