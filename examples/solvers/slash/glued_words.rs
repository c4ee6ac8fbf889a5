// Has a separate branch for a single loop, which prints `1Cycles` without the space.
//
// stress: slash
// verdict: wrong-answer
// smallest: 2x2

mod parts;

fn main() {
    parts::answer_each(|maze| match parts::find_loops(maze)[..] {
        [length] => format!("1Cycles; the longest has length {length}."),
        ref loops => parts::format_sentence(loops),
    });
}
