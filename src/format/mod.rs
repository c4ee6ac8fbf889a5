//! Number and table formatting, and escaping of users' text.

mod escape;
mod number;
#[cfg(any(feature = "report", feature = "stress"))]
mod table;

pub(crate) use escape::{escape_control_characters, escape_formula, strip_formula_prefix};
pub(crate) use number::{
    format_count, format_duration, format_memory, format_quantity, format_significant, push_number,
};
#[cfg(any(feature = "report", feature = "stress"))]
pub(crate) use table::{TextTable, create_table};

#[cfg(test)]
#[path = "../../tests/unit/format.rs"]
mod tests;
