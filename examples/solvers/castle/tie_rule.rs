// Of two equally good walls of one module, prefers the east wall to the north wall.
//
// stress: castle-usaco
// verdict: wrong-answer
// smallest: 2x2

mod parts;

fn main() {
    let castle = parts::Castle::read();
    let rooms = castle.find_rooms();
    let mut walls = castle.list_walls(&rooms);
    walls.sort_by_key(|wall| (wall.x, castle.height - wall.y, wall.side));
    rooms.write_answer(walls);
}
