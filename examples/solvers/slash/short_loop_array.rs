// Stores the loop lengths in an array of 1,000, while a maze can have 2,738 loops.
//
// stress: slash
// verdict: runtime-error

mod parts;

fn main() {
    parts::answer_each(|maze| {
        let (mut lengths, mut count) = ([0; 1000], 0);
        for length in parts::find_loops(maze) {
            lengths[count] = length;
            count += 1;
        }
        parts::format_sentence(&lengths[..count])
    });
}
