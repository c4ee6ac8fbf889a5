//! The command templates of the language table, such as `-o {program} {source}`.

use std::collections::BTreeMap;
use std::ffi::OsString;

/// Every placeholder. `options` expands to any number of arguments, and each other to part of one.
const PLACEHOLDER_NAMES: [&str; 17] = [
    "bin",
    "build",
    "cache",
    "compiler",
    "dependencies",
    "guarded_stack_kib",
    "heap_kib",
    "heap_mib",
    "main_class",
    "options",
    "program",
    "public_class",
    "siblings",
    "solver_modules",
    "source",
    "stack_kib",
    "support",
];

/// A list of arguments with placeholders, parsed from shell-quoted text.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[serde(try_from = "String")]
pub(in crate::runner) struct Template(Vec<String>);

/// The values of placeholders. One without a value expands to nothing.
#[derive(Clone, Debug, Default)]
pub(in crate::runner) struct Placeholders(BTreeMap<&'static str, OsString>);

impl Placeholders {
    pub fn with(mut self, name: &'static str, value: impl Into<OsString>) -> Self {
        debug_assert!(PLACEHOLDER_NAMES.contains(&name));
        self.0.insert(name, value.into());
        self
    }

    fn expand(&self, argument: &str) -> OsString {
        let mut expanded = OsString::new();
        for (literal, name) in split_placeholders(argument) {
            expanded.push(literal);
            expanded.extend(name.and_then(|name| self.0.get(name)).map(OsString::as_os_str));
        }
        expanded
    }
}

impl TryFrom<String> for Template {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let is_unknown = |name: &&str| !PLACEHOLDER_NAMES.contains(name);
        if let Some(name) = split_placeholders(&text).filter_map(|(_, name)| name).find(is_unknown) {
            return Err(format!(
                "unknown placeholder {{{name}}}; the placeholders are {}",
                PLACEHOLDER_NAMES.join(", ")
            ));
        }
        crate::runner::syntax::split_arguments(&text).map(Self).ok_or(format!("unterminated quote in {text:?}"))
    }
}

impl Template {
    /// The arguments before expansion.
    pub fn arguments(&self) -> &[String] {
        &self.0
    }

    pub fn uses_placeholder(&self, name: &str) -> bool {
        self.0.iter().flat_map(|argument| split_placeholders(argument)).any(|(_, used)| used == Some(name))
    }

    /// Whether one of `options` sets a flag that this template sets with `FLAG=VALUE`.
    pub fn conflicts_with(&self, options: &[OsString]) -> bool {
        self.0.iter().any(|argument| is_overridden(argument, options))
    }

    pub fn expand(&self, placeholders: &Placeholders) -> Vec<OsString> {
        self.expand_with_options(placeholders, &[])
    }

    /// Expands the template to one value, as for an environment variable.
    pub fn expand_to_value(&self, placeholders: &Placeholders) -> OsString {
        self.expand(placeholders).join(" ".as_ref())
    }

    /// Omits each `FLAG=VALUE` whose flag is among `options`, since some compilers reject a repeated flag.
    pub fn expand_with_options(&self, placeholders: &Placeholders, options: &[OsString]) -> Vec<OsString> {
        let expand = |argument: &String| match argument.as_str() {
            "{options}" => options.to_vec(),
            _ if is_overridden(argument, options) => Vec::new(),
            _ => vec![placeholders.expand(argument)],
        };
        self.0.iter().flat_map(expand).collect()
    }
}

fn is_overridden(argument: &str, options: &[OsString]) -> bool {
    let Some((flag, _)) = argument.split_once('=').filter(|_| !argument.contains('{')) else { return false };
    options.iter().any(|option| option.to_string_lossy().split('=').next() == Some(flag))
}

/// Splits `text` into literals, each with the name of the placeholder that follows it. Braces around anything but an
/// identifier are literal.
fn split_placeholders(text: &str) -> impl Iterator<Item = (&str, Option<&str>)> {
    let is_identifier = |name: &str| !name.is_empty() && name.chars().all(|c| c == '_' || c.is_ascii_lowercase());
    text.split_inclusive('}').map(move |piece| match piece.strip_suffix('}').and_then(|rest| rest.rsplit_once('{')) {
        Some((literal, name)) if is_identifier(name) => (literal, Some(name)),
        _ => (piece, None),
    })
}
