// Reads `castle.in` and writes `castle.out`, as at the judge.
//
// stress: castle-usaco
// verdict: ok

mod parts;

fn main() {
    let castle = parts::Castle::read();
    let rooms = castle.find_rooms();
    let walls = castle.list_walls(&rooms);
    rooms.write_answer(walls);
}
