//! A report for a terminal, and in Markdown.

use anstyle::{AnsiColor, Style};

use super::Report;
use super::failures::FailureDescription;
use super::jobs::Gap;
use super::outline::Section;
use crate::format::TextTable;
use crate::record::ReplayCommand;

/// The number of tests in one block of a matrix in a terminal.
const MATRIX_BLOCK_WIDTH: usize = 12;

impl Report {
    /// The tables, the failures, and last the result, with ANSI colours.
    pub fn terminal(&self) -> String {
        const TITLE: Style = Style::new().bold();
        let [green, red, yellow] =
            [AnsiColor::Green, AnsiColor::Red, AnsiColor::Yellow].map(|it| it.on_default().bold());
        let (outline, mut paragraphs) = (self.get_outline(), Vec::new());
        for section in outline.comparison_sections.iter().chain(&outline.program_sections).chain(&outline.case_sections)
        {
            let table = if section.is_matrix { format_in_blocks(&section.table) } else { section.table.to_string() };
            paragraphs.extend([format!("{TITLE}{}{TITLE:#}\n{table}", section.title), section.remarks.join("\n")]);
        }
        for FailureDescription { label, location, text, excerpts, replay, .. } in self.iterate_failures() {
            let excerpts: String =
                excerpts.iter().map(|(caption, text)| format!("  {caption}:\n{}\n", indent(text))).collect();
            paragraphs.push(format!("{red}{label}:{red:#} {location}: {text}\n{excerpts}  replay: {replay}"));
        }
        paragraphs.extend(self.failures.format_unlisted());

        let gaps = outline.gaps.iter().map(|Gap { text, rerun, .. }| {
            let rerun = rerun.as_ref().map(|command| format!("\n  rerun: {command}")).unwrap_or_default();
            format!("{red}incomplete:{red:#} {text}{rerun}")
        });
        let warnings = outline.warnings.iter().map(|warning| format!("{yellow}warning:{yellow:#} {warning}"));
        let style = if self.is_success() { green } else { red };
        let headline = format!("{style}{}{style:#}", outline.headline);
        paragraphs.push(join_lines(gaps.chain(warnings).chain(outline.notes.iter().cloned()).chain([headline])));
        join_paragraphs(paragraphs)
    }

    /// The result, then the tables and the failures, for a README or a pull request.
    pub fn markdown(&self) -> String {
        let outline = self.get_outline();
        let notes: String = outline.notes.iter().map(|note| format!(" {}", escape_markdown(note))).collect();
        let mut paragraphs = vec![format!("**{}**{notes}", escape_markdown(&outline.headline))];
        // A command is one line that starts with a letter, so it cannot close its fence.
        let fence = |command: &ReplayCommand| format!("```sh\n{command}\n```");
        for Gap { text, rerun, .. } in &outline.gaps {
            paragraphs.push(format!("**Incomplete:** {}", escape_markdown(text)));
            paragraphs.extend(rerun.iter().map(fence));
        }
        paragraphs
            .extend(outline.warnings.iter().map(|warning| format!("> **Warning:** {}", escape_markdown(warning))));
        paragraphs
            .extend(outline.comparison_sections.iter().chain(&outline.program_sections).map(format_markdown_section));
        paragraphs.extend((self.faults() > 0).then(|| "### Failures".into()));
        for FailureDescription { label, location, text, excerpts, replay, .. } in self.iterate_failures() {
            paragraphs.push(format!("**{label}** at {}: {}", escape_markdown(location), escape_markdown(&text)));
            // No content can end an indented code block.
            paragraphs.extend(excerpts.iter().map(|(caption, text)| format!("*{caption}*\n\n{}", indent(text))));
            paragraphs.push(fence(&replay));
        }
        paragraphs.extend(self.failures.format_unlisted());
        paragraphs.extend(outline.case_sections.iter().map(format_markdown_section));
        join_paragraphs(paragraphs)
    }

    pub(super) fn iterate_failures(&self) -> impl Iterator<Item = FailureDescription<'_>> {
        self.failures.iterate_descriptions(&self.programs.solvers)
    }

    pub(super) fn is_success(&self) -> bool {
        self.faults() == 0 && self.is_complete() && !self.get_outline().has_regression
    }
}

/// Formats `matrix` as several tables, which repeat its first column.
fn format_in_blocks(matrix: &TextTable) -> String {
    let format_block = |start: usize| {
        let select =
            |row: &Vec<String>| row[..1].iter().chain(row[start..].iter().take(MATRIX_BLOCK_WIDTH)).cloned().collect();
        let (header, rows) = (select(&matrix.header), matrix.rows.iter().map(select).collect());
        TextTable { text_column_count: 1, header, rows }.to_string()
    };
    (1..matrix.header.len()).step_by(MATRIX_BLOCK_WIDTH).map(format_block).collect::<Vec<_>>().join("\n\n")
}

fn format_markdown_section(Section { title, table, remarks, .. }: &Section) -> String {
    let remarks: String = remarks.iter().map(|remark| format!("\n\nNote: {}", escape_markdown(remark))).collect();
    format!("### {}\n\n{}{remarks}", escape_markdown(title), format_markdown_table(table))
}

fn indent(text: &str) -> String {
    join_lines(text.lines().map(|line| format!("    {line}")))
}

fn join_lines(lines: impl Iterator<Item = String>) -> String {
    lines.collect::<Vec<_>>().join("\n")
}

fn join_paragraphs(mut paragraphs: Vec<String>) -> String {
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs.join("\n\n") + "\n"
}

fn format_markdown_table(TextTable { text_column_count, header, rows }: &TextTable) -> String {
    let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
    let rule =
        (0..header.len()).map(|column| if column < *text_column_count { "---" } else { "---:" }.into()).collect();
    let rows = rows.iter().map(|row| line(row.iter().map(|cell| escape_markdown(cell)).collect()));
    join_lines([line(header.iter().map(|name| escape_markdown(name)).collect()), line(rule)].into_iter().chain(rows))
}

/// Escapes whatever would start markup, a link or a formula in the middle of a line.
fn escape_markdown(text: &str) -> String {
    let mut output = String::new();
    for c in text.chars() {
        match c {
            '<' => output.push_str("&lt;"),
            '>' => output.push_str("&gt;"),
            '&' => output.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' | '@' => output.extend(['\\', c]),
            _ => output.push(c),
        }
    }
    output.replace("://", "\\://").replace("www.", "www\\.")
}
