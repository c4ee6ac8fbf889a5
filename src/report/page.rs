//! A report as one HTML page, with no script and nothing to fetch.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use maud::{DOCTYPE, Html, html};

use super::Report;
use super::charts::Chart;
use super::failures::FailureDescription;
use super::outline::Section;
use crate::draw;
use crate::input::Reader;
use crate::model::Problem;
use crate::puzzles::Puzzle;
use crate::record::CaseId;
use crate::with_puzzle;

const MAX_PICTURE_COUNT: usize = 6;
/// A larger picture would be illegible, and most of the page's bytes.
const MAX_DRAWN_CELLS: usize = 10_000;

impl Report {
    /// The whole report, with its charts and pictures. To draw a case from a file, it reads the file that the id names.
    pub fn html(&self) -> String {
        let (outline, charts) = (self.get_outline(), self.charts());
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                    title { "mazebench: " (outline.headline) }
                    style { (Html::from_already_escaped_const(include_str!("page.css"))) }
                }
                body {
                    header {
                        p.brand { span aria-hidden="true" { "/\\" } " mazebench report" }
                        h1.bad[!self.is_success()] { (outline.headline) }
                        @for note in &outline.notes { p.quiet { (note) } }
                        @for gap in &outline.gaps {
                            div.warning.gap {
                                strong { "Incomplete: " } (gap.text)
                                @if let Some(command) = &gap.rerun { pre.command { (command) } }
                            }
                        }
                        @for warning in &outline.warnings { div.warning { strong { "Warning: " } (warning) } }
                    }
                    main {
                        @for (section, chart) in outline.comparison_sections.iter().zip(&charts) {
                            (render_section(section, Some(chart)))
                        }
                        @for section in &outline.program_sections { (render_section(section, None)) }
                        (self.render_failures())
                        @for section in &outline.case_sections { (render_section(section, None)) }
                        (render_charts(&charts[outline.comparison_sections.len()..]))
                    }
                }
            }
        };
        page.into_string() + "\n"
    }

    fn render_failures(&self) -> Html {
        let mut picture_count = 0;
        let mut draw = |failure: &FailureDescription| {
            let id = failure.case.as_ref().filter(|_| picture_count < MAX_PICTURE_COUNT)?;
            draw_case(failure.problem, id).inspect(|_| picture_count += 1)
        };
        html! {
            @if self.faults() > 0 {
                section {
                    h2 { "Failures" }
                    @for failure in self.iterate_failures() {
                        article.card.failure {
                            div {
                                p { span.badge { (failure.label) } " " span.quiet { (failure.location) } }
                                p { (failure.text) }
                                div.excerpts {
                                    // A parser drops the first line feed of a `pre` element.
                                    @for (caption, text) in failure.excerpts { figure { figcaption { (caption) } pre { "\n" (text) } } }
                                }
                                pre.command { (failure.replay) }
                            }
                            @if let Some((image, caption)) = draw(&failure) {
                                figure { (image) figcaption { (caption) } }
                            }
                        }
                    }
                    @if let Some(sentence) = self.failures.format_unlisted() { p { (sentence) } }
                }
            }
        }
    }
}

fn render_section(Section { title, table, remarks, is_matrix }: &Section, chart: Option<&Chart>) -> Html {
    let is_numeric = |column: usize| column >= table.text_column_count;
    // Only cells that hold a result are coloured, never a user's name for something.
    let get_class = |column: usize, cell: &str| match cell {
        _ if !(*is_matrix && column > 0 || ["verdict", "result"].contains(&table.header[column].as_str())) => None,
        "ok" | "faster" => Some("good"),
        "unresolved" | "unchecked" | "?" | "-" => None,
        _ => Some("bad"),
    };
    html! {
        section {
            h2 { (title) }
            div.comparison[chart.is_some()] {
                div.card.scrolls tabindex="0" {
                    table.matrix[*is_matrix] {
                        thead { tr {
                            @for (column, name) in table.header.iter().enumerate() { th.numeric[is_numeric(column)] { (name) } }
                        } }
                        tbody {
                            @for row in &table.rows {
                                tr.continued[row[0].is_empty()] {
                                    @for (column, cell) in row.iter().enumerate() {
                                        @let class = get_class(column, cell);
                                        td.numeric[is_numeric(column)].good[class == Some("good")].bad[class == Some("bad")] { (cell) }
                                    }
                                }
                            }
                        }
                    }
                }
                @if let Some(chart) = chart { (render_chart(chart)) }
            }
            @if let Some(chart) = chart { p.quiet { (chart.topic.description) } }
            @for remark in remarks { p.quiet { (remark) } }
        }
    }
}

/// Renders a section for each topic.
fn render_charts(charts: &[Chart]) -> Html {
    html! {
        @for charts in charts.chunk_by(|a, b| a.topic == b.topic) {
            section {
                h2 { (charts[0].topic.title) }
                p.quiet { (charts[0].topic.description) }
                div.charts { @for chart in charts { (render_chart(chart)) } }
            }
        }
    }
}

fn render_chart(chart: &Chart) -> Html {
    html! { figure.card id=(chart.name) { (Html::from_already_escaped(chart.svg.clone())) } }
}

/// Returns the image and the caption of a case, if it is available and small enough.
fn draw_case(problem: &'static Problem, id: &CaseId) -> Option<(Html, String)> {
    with_puzzle!(problem.kind, P => {
        let grid = load_case::<P>(problem, id)?;
        Some((Html::from_already_escaped(draw::svg(problem, &grid).ok()?), draw::caption(problem, &grid)))
    })
}

/// Generates or reads the case. Returns `None` if it is unavailable or too large to draw.
fn load_case<P: Puzzle>(problem: &'static Problem, id: &CaseId) -> Option<P> {
    const MAX_BYTE_COUNT: u64 = 16 << 20;
    match id {
        CaseId::Generated(id) => Some(id.to_case().filter(|_| id.size.cells() <= MAX_DRAWN_CELLS)?.make()),
        CaseId::File(id) => {
            // Opening a pipe or a device could block indefinitely.
            let file = File::open(Some(Path::new(id.path())).filter(|path| path.is_file())?).ok()?;
            let grid = Reader::<P>::new(problem, file.take(MAX_BYTE_COUNT)).nth((id.number - 1) as usize)?.ok()?;
            (grid.fingerprint() == id.hash && grid.size().cells() <= MAX_DRAWN_CELLS).then_some(grid)
        }
        CaseId::Sample => None,
    }
}
