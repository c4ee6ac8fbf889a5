// Has a row buffer of 75 bytes, with no space for the terminating NUL.
//
// stress: slash
// verdict: runtime-error
// smallest: 75x1

mod parts;

fn main() {
    parts::answer_each(|maze| {
        let mut buffer = [0; 75];
        let copy = |row: &Vec<u8>| {
            buffer[..row.len()].copy_from_slice(row);
            buffer[row.len()] = 0;
            buffer.iter().copied().take_while(|&byte| byte != 0).collect()
        };
        parts::format_sentence(&parts::find_loops(&maze.iter().map(copy).collect()))
    });
}
