// Marks a module when it leaves the stack, not when it enters, so a module with two paths to it is counted twice.
//
// stress: castle-usaco
// verdict: wrong-answer
// smallest: 3x2

mod parts;

fn main() {
    let castle = parts::Castle::read();
    let rooms = castle.find_rooms_with(|rooms, start| {
        let mut stack = vec![start];
        while let Some(index) = stack.pop() {
            if !rooms.visit(index) {
                *rooms.areas.last_mut().unwrap() += 1;
            }
            stack.extend(castle.list_neighbours(index).into_iter().filter(|&next| rooms.labels[next].is_none()));
        }
    });
    rooms.write_answer(castle.list_walls(&rooms));
}
