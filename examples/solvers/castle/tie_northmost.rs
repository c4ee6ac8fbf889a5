// Scans each column from the top, so it prefers the northmost wall to the southmost wall.
//
// stress: castle-usaco
// verdict: wrong-answer
// smallest: 1x3

mod parts;

fn main() {
    let castle = parts::Castle::read();
    let rooms = castle.find_rooms();
    let mut walls = castle.list_walls(&rooms);
    walls.sort_by_key(|wall| (wall.x, wall.y));
    rooms.write_answer(walls);
}
