// Skips the last column because it has no inner east walls, so it finds no wall in a castle of one column.
//
// stress: castle-usaco
// verdict: runtime-error
// smallest: 1x2

mod parts;

fn main() {
    let castle = parts::Castle::read();
    let rooms = castle.find_rooms();
    let mut walls = castle.list_walls(&rooms);
    walls.retain(|wall| wall.x < castle.width - 1);
    rooms.write_answer(walls);
}
