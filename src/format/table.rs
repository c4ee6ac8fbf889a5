//! Tables of text.

use std::fmt;

use comfy_table::{CellAlignment, Table, presets};

/// Creates a borderless table whose first `text_column_count` columns are left-aligned, and the rest right-aligned.
pub(crate) fn create_table<const N: usize>(text_column_count: usize, header: [&str; N]) -> Table {
    TextTable::new(text_column_count, header).to_table()
}

/// A table that is independent of the output format. `Display` renders it for a terminal.
#[derive(Clone, Debug)]
pub(crate) struct TextTable {
    /// The number of left-aligned columns, which precede the numeric ones.
    pub text_column_count: usize,
    pub header: Vec<String>,
    /// Unescaped text, a cell for each column.
    pub rows: Vec<Vec<String>>,
}

impl TextTable {
    pub fn new<const N: usize>(text_column_count: usize, header: [&str; N]) -> Self {
        Self { text_column_count, header: header.map(String::from).into(), rows: Vec::new() }
    }

    /// Removes the columns that are empty in every row.
    pub fn without_empty_columns(mut self) -> Self {
        for column in (0..self.header.len()).rev() {
            if self.rows.iter().all(|row| row.get(column).is_some_and(String::is_empty)) {
                self.rows.iter_mut().chain([&mut self.header]).for_each(|row| drop(row.remove(column)));
                self.text_column_count -= usize::from(column < self.text_column_count);
            }
        }
        self
    }

    fn to_table(&self) -> Table {
        let mut table = Table::new();
        table.load_style(presets::NOTHING).set_header(&self.header).add_rows(&self.rows);
        for (index, column) in table.column_iter_mut().enumerate() {
            let alignment = if index < self.text_column_count { CellAlignment::Left } else { CellAlignment::Right };
            column.set_padding((0, 2)).set_cell_alignment(alignment);
        }
        table
    }
}

impl fmt::Display for TextTable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.to_table().trim_fmt())
    }
}
