// Counts the pixels of a loop in 16 signed bits, which overflow only near the longest possible loop.
//
// stress: slash
// verdict: wrong-answer

mod parts;

fn main() {
    parts::answer_each(|maze| {
        let count_pixels = |length: usize| (3 * length) as i16;
        let lengths = parts::find_loops(maze).into_iter().map(|length| (count_pixels(length) / 3).max(0) as usize);
        parts::format_sentence(&lengths.collect::<Vec<_>>())
    });
}
