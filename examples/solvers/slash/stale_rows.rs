// Reuses one buffer without clearing it and ignores the width, so a maze keeps columns of a wider one before it.
//
// stress: slash
// verdict: wrong-answer

mod parts;

fn main() {
    let mut buffer: parts::Maze = vec![Vec::new(); 75];
    parts::answer_each(|maze| {
        let width = buffer[0].len().max(maze[0].len());
        for (stored, row) in buffer.iter_mut().zip(maze) {
            stored.resize(width, b'/');
            stored[..row.len()].copy_from_slice(row);
        }
        parts::format_sentence(&parts::find_loops(&buffer[..maze.len()].into()))
    });
}
