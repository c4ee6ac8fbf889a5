// Puts a blank line between answers, where the judge expects one after each.
//
// stress: slash --cases 3000
// verdict: presentation-error
// smallest: 1x1

mod parts;

fn main() {
    let answer = |(number, maze)| format!("Maze #{number}:\n{}\n", parts::format_sentence(&parts::find_loops(&maze)));
    let answers: Vec<_> = (1..).zip(parts::read_mazes()).map(answer).collect();
    print!("{}", answers.join("\n"));
}
