// Reads neighbours past the border from an array of zeros, where 0 is also the label of the first room.
//
// stress: castle-usaco
// verdict: wrong-answer

mod parts;

fn main() {
    let castle = parts::Castle::read();
    let rooms = castle.find_rooms();
    let mut walls = castle.list_sides_with(|x, y| castle.get_label(&rooms, x, y).or(Some(0)));
    walls.retain(|wall| wall.labels[0] != wall.labels[1]);
    rooms.write_answer(walls);
}
