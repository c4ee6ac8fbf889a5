// Reports the length of the first loop instead of the maximum, which is the same in the sample.
//
// stress: slash
// verdict: wrong-answer

mod parts;

fn main() {
    parts::answer_each(|maze| {
        let loops = parts::find_loops(maze);
        parts::format_sentence(&loops.iter().map(|_| loops[0]).collect::<Vec<_>>())
    });
}
