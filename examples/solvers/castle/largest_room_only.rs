// Assumes that the best wall belongs to a largest room, although two smaller rooms can give more.
//
// stress: castle-usaco
// verdict: wrong-answer

mod parts;

fn main() {
    let castle = parts::Castle::read();
    let rooms = castle.find_rooms();
    let largest = *rooms.areas.iter().max().unwrap();
    let mut walls = castle.list_walls(&rooms);
    walls.retain(|wall| wall.labels.iter().any(|&label| rooms.areas[label] == largest));
    rooms.write_answer(walls);
}
