//! Escaping that keeps users' text inert in terminals and spreadsheets.

use std::borrow::Cow;

/// Escapes every character that could control a terminal, break a line or reorder it.
pub(crate) fn escape_control_characters(text: &str) -> Cow<'_, str> {
    let is_control = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_control) {
        return text.into();
    }
    let mut escaped = String::new();
    for c in text.chars() {
        if is_control(c) { escaped.extend(c.escape_default()) } else { escaped.push(c) }
    }
    escaped.into()
}

/// Escapes control characters, and prefixes `'` if a spreadsheet would evaluate `text` as a formula.
pub(crate) fn escape_formula(text: &str) -> Cow<'_, str> {
    let text = escape_control_characters(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}").into() } else { text }
}

/// Removes the `'` that [`escape_formula`] added to `field`.
pub(crate) fn strip_formula_prefix(field: &str) -> &str {
    field.strip_prefix('\'').filter(|text| escape_formula(text) == field).unwrap_or(field)
}
