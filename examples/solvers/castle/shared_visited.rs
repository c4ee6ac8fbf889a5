// Searches the surroundings of each room for neighbours, with one array of visited marks for all rooms. A module that
// one room has marked is hidden from the others, and so are some pairs of neighbours.
//
// stress: castle-usaco
// verdict: wrong-answer

mod parts;

use std::collections::HashSet;

fn main() {
    let castle = parts::Castle::read();
    let rooms = castle.find_rooms();
    let mut is_visited = vec![false; castle.modules.len()];
    let mut pairs = HashSet::new();
    for label in 0..rooms.areas.len() {
        for index in (0..castle.modules.len()).filter(|&index| rooms.labels[index] == Some(label)) {
            let (x, y) = (index % castle.width, index / castle.width);
            for (x, y) in [(x.wrapping_sub(1), y), (x, y.wrapping_sub(1)), (x + 1, y), (x, y + 1)] {
                if let Some(other) = castle.get_label(&rooms, x, y).filter(|&other| other != label)
                    && !std::mem::replace(&mut is_visited[y * castle.width + x], true)
                {
                    pairs.extend([[label, other], [other, label]]);
                }
            }
        }
    }
    let mut walls = castle.list_walls(&rooms);
    walls.retain(|wall| pairs.contains(&wall.labels));
    rooms.write_answer(walls);
}
