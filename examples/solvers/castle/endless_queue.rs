// Avoids only the previous module, not all visited ones, so its queue grows without end in a room with a cycle.
//
// stress: castle-usaco --memory-limit 32MiB
// verdict: memory-limit
// smallest: 3x2

mod parts;

fn main() {
    let castle = parts::Castle::read();
    let rooms = castle.find_rooms_with(|rooms, start| {
        let (mut queue, mut head) = (vec![(start, start)], 0);
        while let Some(&(previous, index)) = queue.get(head) {
            rooms.visit(index);
            let neighbours = castle.list_neighbours(index).into_iter();
            queue.extend(neighbours.filter(|&next| next != previous).map(|next| (index, next)));
            head += 1;
        }
    });
    rooms.write_answer(castle.list_walls(&rooms));
}
