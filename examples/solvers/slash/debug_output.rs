// Still prints each loop that it finds.
//
// stress: slash
// verdict: wrong-answer
// smallest: 2x2

mod parts;

fn main() {
    parts::answer_each(|maze| {
        let loops = parts::find_loops(maze);
        for length in &loops {
            println!("found {length}");
        }
        parts::format_sentence(&loops)
    });
}
