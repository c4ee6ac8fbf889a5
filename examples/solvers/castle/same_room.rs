// Does not check that a wall separates two rooms, so a wall inside a room doubles that room's area.
//
// stress: castle-usaco
// verdict: wrong-answer

mod parts;

fn main() {
    let castle = parts::Castle::read();
    let rooms = castle.find_rooms();
    let mut walls = castle.list_sides_with(|x, y| castle.get_label(&rooms, x, y));
    walls.retain(|wall| castle.modules[wall.y * castle.width + wall.x] & if wall.side == 'N' { 2 } else { 4 } != 0);
    rooms.write_answer(walls);
}
