// Fills by recursion with a large frame, which overflows a stack of 1 MiB only in a very long corridor.
//
// stress: castle-usaco --stack-limit 1MiB
// verdict: runtime-error

mod parts;

fn fill(castle: &parts::Castle, rooms: &mut parts::Rooms, index: usize) {
    let mut to_visit = [None; 25];
    to_visit.iter_mut().zip(castle.list_neighbours(index)).for_each(|(slot, next)| *slot = Some(next));
    if rooms.visit(index) {
        std::hint::black_box(&to_visit).iter().flatten().for_each(|&next| fill(castle, rooms, next));
    }
}

fn main() {
    let castle = parts::Castle::read();
    let rooms = castle.find_rooms_with(|rooms, start| fill(&castle, rooms, start));
    rooms.write_answer(castle.list_walls(&rooms));
}
