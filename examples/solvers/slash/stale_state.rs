// Does not reset the maximum length between mazes, so it fails only on an input of several mazes.
//
// stress: slash
// verdict: wrong-answer
// smallest: 3x3 + 2x2

mod parts;

fn main() {
    let mut longest = 0;
    parts::answer_each(|maze| {
        let loops = parts::find_loops(maze);
        longest = loops.iter().copied().fold(longest, usize::max);
        parts::format_sentence(&vec![longest; loops.len()])
    });
}
