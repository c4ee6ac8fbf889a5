// Compares `x` with the height and `y` with the width in its border test, which is right only in a square maze.
//
// stress: slash
// verdict: wrong-answer

mod parts;

fn main() {
    parts::answer_each(|maze| {
        let image = parts::Image::draw(maze);
        let is_on_border = |&(x, y): &(usize, usize)| x == 0 || y == 0 || x == image.height - 1 || y == image.width - 1;
        let mut regions = image.fill_regions(|_| false);
        regions.retain(|pixels| !pixels.iter().any(is_on_border));
        parts::format_sentence(&regions.iter().map(|pixels| pixels.len() / 3).collect::<Vec<_>>())
    });
}
