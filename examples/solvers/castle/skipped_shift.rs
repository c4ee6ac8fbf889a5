// Shifts the wall mask at the end of the loop body, which the `continue` for a side on the border skips.
//
// stress: castle-usaco
// verdict: wrong-answer

mod parts;

fn main() {
    let castle = parts::Castle::read();
    let rooms = castle.find_rooms_with(|rooms, start| {
        let mut stack = vec![start];
        rooms.visit(start);
        while let Some(index) = stack.pop() {
            let (x, y) = (index % castle.width, index / castle.width);
            let is_border = [x == 0, y == 0, x == castle.width - 1, y == castle.height - 1];
            let mut mask = castle.modules[index];
            for (next, is_outside) in castle.list_adjacent(index).into_iter().zip(is_border) {
                if is_outside {
                    continue;
                }
                if mask & 1 == 0 && rooms.visit(next) {
                    stack.push(next);
                }
                mask >>= 1;
            }
        }
    });
    rooms.write_answer(castle.list_walls(&rooms));
}
