// Stops a fill when it reaches the border. The unvisited rest of that corridor then looks like a loop.
//
// stress: slash
// verdict: wrong-answer

mod parts;

fn main() {
    parts::answer_each(|maze| {
        let image = parts::Image::draw(maze);
        let mut regions = image.fill_regions(|pixel| image.is_on_border(pixel));
        regions.retain(|pixels| !pixels.iter().any(|&pixel| image.is_on_border(pixel)));
        parts::format_sentence(&regions.iter().map(|pixels| pixels.len() / 3).collect::<Vec<_>>())
    });
}
