// Numbers rooms from 1 in an array of 2,500, which overflows only if every module of a 50x50 castle is a room.
//
// stress: castle-usaco
// verdict: runtime-error
// smallest: 50x50

mod parts;

fn main() {
    let castle = parts::Castle::read();
    let rooms = castle.find_rooms();
    let mut areas = [0; 2500];
    rooms.labels.iter().flatten().for_each(|label| areas[label + 1] += 1);
    let rooms = parts::Rooms { areas: areas[1..=rooms.areas.len()].into(), ..rooms };
    let walls = castle.list_walls(&rooms);
    rooms.write_answer(walls);
}
