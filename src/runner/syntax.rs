//! The syntax of a solver argument: `[LABEL: ]PROGRAM [ARGUMENT...]`, with a shell's quotes but no other shell syntax.

/// Splits `text` into arguments as a shell does. Returns `None` if a quote is unterminated.
pub(crate) fn split_arguments(text: &str) -> Option<Vec<String>> {
    if cfg!(windows) { split_keeping_backslashes(text) } else { shlex::split(text) }
}

/// On Windows a backslash separates directories and escapes nothing. NUL, which no argument contains, stands in for it.
fn split_keeping_backslashes(text: &str) -> Option<Vec<String>> {
    Some(shlex::split(&text.replace('\\', "\0"))?.iter().map(|argument| argument.replace('\0', "\\")).collect())
}

/// Splits `LABEL: REST` into its parts. The label has no whitespace or quotes, and a space follows its colon.
pub(crate) fn split_label(text: &str) -> Option<(&str, &str)> {
    let (label, rest) = text.split_once(": ")?;
    let is_label = !label.is_empty() && !label.contains(|c: char| c.is_whitespace() || "'\"".contains(c));
    is_label.then_some((label, rest.trim_start()))
}

/// Returns the first unquoted redirection, pipe or command separator in `text`.
pub(super) fn find_shell_operator(text: &str) -> Option<char> {
    let (mut characters, mut open_quote) = (text.chars(), None);
    while let Some(c) = characters.next() {
        match (open_quote, c) {
            (None | Some('"'), '\\') if !cfg!(windows) => _ = characters.next(),
            (None, '<' | '>' | '|' | '&' | ';') => return Some(c),
            (None, '\'' | '"') => open_quote = Some(c),
            _ if open_quote == Some(c) => open_quote = None,
            _ => {}
        }
    }
    None
}

/// Whether `argument` has the form `VARIABLE=VALUE`.
pub(super) fn is_assignment(argument: &str) -> bool {
    let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c == '_' || c.is_ascii_alphanumeric());
    argument.split_once('=').is_some_and(|(name, _)| is_name(name))
}

#[cfg(test)]
#[path = "../../tests/unit/syntax.rs"]
mod tests;
