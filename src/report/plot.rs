//! Line and bar charts as SVG, with no background and mid-tone colours, so that one image suits any theme.

use maud::{Html, html};

use super::axis::Axis;

pub(super) const COLOURS: [&str; 8] =
    ["#2f81e8", "#e0850b", "#1fa47a", "#d9538f", "#8f6fe8", "#8a9a1f", "#1fa8c9", "#b06a4f"];
const GREY: &str = "#737d8c";
/// Narrow enough for the text to be legible on a phone.
const WIDTH: i32 = 440;
const LINE_HEIGHT: i32 = 20;
/// An estimate, because the browser chooses the font.
const CHARACTER_WIDTH: i32 = 7;

pub(super) struct Bar {
    /// Consecutive bars with the same group share a row.
    pub group: String,
    /// An index into the legend.
    pub series: usize,
    /// The start of the bar, its dot and its end.
    pub values: [f64; 3],
    pub label: String,
}

/// Draws a line through each list of points, in the order of `legend`.
pub(super) fn draw_lines(title: &str, legend: &[String], [x, y]: [Axis; 2], lines: &[Vec<(f64, f64)>]) -> Html {
    let (x_range, y_range) = ([56, WIDTH - 24], [220, 8]);
    let body = html! {
        (draw_x_axis(&x, x_range, y_range[0]))
        @for (tick, top) in y.ticks.iter().map(|&tick| (tick, y.to_pixel(tick, y_range))) {
            line x1=(x_range[0]) x2=(x_range[1]) y1=(top) y2=(top) stroke=(GREY) opacity="0.25" {}
            text x=(x_range[0] - 6) y=(top + 4) text-anchor="end" { (y.format_tick(tick)) }
        }
        @for (points, colour) in lines.iter().zip(COLOURS) {
            @let pixels = points.iter().map(|point| (x.to_pixel(point.0, x_range), y.to_pixel(point.1, y_range)));
            polyline points={ @for (x, y) in pixels.clone() { (x) "," (y) " " } } fill="none" stroke=(colour) stroke-width="2" {}
            @for (x, y) in pixels { circle cx=(x) cy=(y) r="3" fill=(colour) {} }
        }
    };
    draw_image(title, legend, y_range[0], body)
}

pub(super) fn draw_bars(title: &str, legend: &[String], x: &Axis, bars: &[Bar]) -> Html {
    const GAP: i32 = 10;
    let max_length = |get_text: fn(&Bar) -> &str| bars.iter().map(|bar| get_text(bar).chars().count().min(24)).max();
    let [left, right] = [max_length(|bar| &bar.group), max_length(|bar| &bar.label)].map(|it| it.unwrap_or(0) as i32);
    let x_range = [CHARACTER_WIDTH * left + 2 * GAP, WIDTH - CHARACTER_WIDTH * right - 24];
    let (pitch, mut top) = (if right > 0 { 15 } else { 10 }, 0);
    let draw_row = |(index, bars): (usize, &[Bar])| {
        let height = pitch * bars.len() as i32 + GAP;
        top += height;
        html! {
            @if index % 2 == 0 { rect y=(top - height) width=(WIDTH) height=(height) fill=(GREY) opacity="0.08" {} }
            text x="6" y=(top - height / 2 + 4) { (abbreviate(&bars[0].group, 24)) }
            @for (bar, y) in bars.iter().zip((top - height + (GAP + pitch) / 2..).step_by(pitch as usize)) {
                @let ([start, dot, end], colour) = (bar.values.map(|it| x.to_pixel(it, x_range)), COLOURS[bar.series]);
                rect x=(start) y=(y - 3) width=(end - start) height="6" rx="2" fill=(colour) opacity="0.5" {}
                circle cx=(dot) cy=(y) r="4" fill=(colour) {}
                @if right > 0 { text x=(WIDTH - 6) y=(y + 4) text-anchor="end" { (bar.label) } }
            }
        }
    };
    let rows: Vec<_> = bars.chunk_by(|a, b| a.group == b.group).enumerate().map(draw_row).collect();
    draw_image(title, legend, top, html! { (draw_x_axis(x, x_range, top)) @for row in rows { (row) } })
}

fn draw_x_axis(axis: &Axis, range: [i32; 2], bottom: i32) -> Html {
    html! {
        @for (tick, x) in axis.ticks.iter().map(|&tick| (tick, axis.to_pixel(tick, range))) {
            line x1=(x) x2=(x) y2=(bottom) stroke=(GREY) opacity=(if axis.centre == Some(tick) { "1" } else { "0.25" }) {}
            text x=(x) y=(bottom + 16) text-anchor="middle" { (axis.format_tick(tick)) }
        }
    }
}

/// Puts `title` and `legend` above `body`, whose tick labels start at `body_height`.
fn draw_image(title: &str, legend: &[String], body_height: i32, body: Html) -> Html {
    let (mut x, mut y) = (WIDTH, 15);
    let draw_entry = |(name, colour): (&String, &str)| {
        let name = abbreviate(name, 56);
        let width = CHARACTER_WIDTH * (name.chars().count() as i32 + 4);
        (x, y) = if x + width > WIDTH { (width, y + LINE_HEIGHT) } else { (x + width, y) };
        html! { circle cx=(x - width + 10) cy=(y - 4) r="4" fill=(colour) {} text x=(x - width + 19) y=(y) { (name) } }
    };
    let entries: Vec<_> = legend.iter().zip(COLOURS).map(draw_entry).collect();
    let height = y + body_height + 2 * LINE_HEIGHT;
    html! {
        svg xmlns="http://www.w3.org/2000/svg" width=(WIDTH) height=(height) viewBox={ "0 0 " (WIDTH) " " (height) }
            font-family="sans-serif" font-size="12" fill=(GREY) {
            text x="6" y="15" font-size="14" font-weight="bold" { (abbreviate(title, 50)) }
            @for entry in entries { (entry) }
            g transform={ "translate(0 " (y + 14) ")" } { (body) }
        }
    }
}

/// Removes the middle of `text`, because paths differ at the end and workloads at the start.
fn abbreviate(text: &str, max_length: usize) -> String {
    let mut characters: Vec<_> = text.chars().collect();
    if characters.len() > max_length {
        characters.splice(max_length / 2 - 1..characters.len() - max_length / 2, ['…']);
    }
    characters.into_iter().collect()
}
