// Reads the east neighbour from a 50x50 array without a bounds check. At width 50 that is the start of the next row.
//
// stress: castle-usaco
// verdict: wrong-answer

mod parts;

fn main() {
    let castle = parts::Castle::read();
    let rooms = castle.find_rooms();
    let mut labels = [None; 50 * 50];
    for (index, &label) in rooms.labels.iter().enumerate() {
        labels[index / castle.width * 50 + index % castle.width] = label;
    }
    let mut walls = castle.list_sides_with(|x, y| *labels.get(y.checked_mul(50)? + x)?);
    walls.retain(|wall| wall.labels[0] != wall.labels[1]);
    rooms.write_answer(walls);
}
