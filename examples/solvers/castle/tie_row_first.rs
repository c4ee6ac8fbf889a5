// Scans row by row, so it prefers the southmost wall to the westmost wall.
//
// stress: castle-usaco
// verdict: wrong-answer
// smallest: 2x2

mod parts;

fn main() {
    let castle = parts::Castle::read();
    let rooms = castle.find_rooms();
    let mut walls = castle.list_walls(&rooms);
    walls.sort_by_key(|wall| castle.height - wall.y);
    rooms.write_answer(walls);
}
