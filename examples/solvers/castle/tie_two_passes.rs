// Scans all north walls before any east wall, so the side outranks the position.
//
// stress: castle-usaco
// verdict: wrong-answer
// smallest: 2x2

mod parts;

fn main() {
    let castle = parts::Castle::read();
    let rooms = castle.find_rooms();
    let mut walls = castle.list_walls(&rooms);
    walls.sort_by_key(|wall| wall.side != 'N');
    rooms.write_answer(walls);
}
