// Follows each corridor as a ray of light.
//
// stress: slash
// verdict: ok

mod parts;

fn main() {
    parts::answer_each(|maze| parts::format_sentence(&parts::find_loops(maze)));
}
