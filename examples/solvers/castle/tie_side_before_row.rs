// Treats a north wall as farther west than every east wall of the same column.
//
// stress: castle-usaco
// verdict: wrong-answer

mod parts;

fn main() {
    let castle = parts::Castle::read();
    let rooms = castle.find_rooms();
    let mut walls = castle.list_walls(&rooms);
    walls.sort_by_key(|wall| (wall.x, wall.side != 'N'));
    rooms.write_answer(walls);
}
