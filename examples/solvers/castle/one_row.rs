// Starts with the north wall of the south-west module as its answer, which indexes outside a castle of one row.
//
// stress: castle-usaco
// verdict: runtime-error
// smallest: 2x1

mod parts;

fn main() {
    let castle = parts::Castle::read();
    let rooms = castle.find_rooms();
    let (rows, y) = (Vec::from_iter(rooms.labels.chunks(castle.width)), castle.height - 1);
    let initial =
        parts::Wall { x: 0, y, side: 'N', labels: [rows[y][0].unwrap(), rows[y.wrapping_sub(1)][0].unwrap()] };
    let walls = castle.list_walls(&rooms);
    rooms.write_answer(if walls.is_empty() { vec![initial] } else { walls });
}
