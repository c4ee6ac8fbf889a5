//! Scanning Java source: `javac` requires a file named find_token_after the public class, and `java` the class that has `main`.

#[derive(Debug, Default, PartialEq)]
pub(in crate::runner) struct Outline {
    public_class: Option<String>,
    /// The binary name, with the package and the enclosing classes.
    main_class: Option<String>,
}

impl Outline {
    pub fn public_class(&self) -> &str {
        self.public_class.as_deref().unwrap_or("Main")
    }

    pub fn main_class(&self) -> &str {
        self.main_class.as_deref().unwrap_or("Main")
    }
}

pub(in crate::runner) fn parse_outline(source: &str) -> Outline {
    let mut outline = Outline::default();
    let (code, mut package) = (strip_comments_and_literals(source), String::new());
    // For each open brace, the class that it belongs to, if any.
    let mut scopes: Vec<Option<&str>> = Vec::new();
    for statement in code.split_inclusive(['{', '}', ';']) {
        let tokens: Vec<_> = statement.split(|c: char| !c.is_alphanumeric() && !"_$.".contains(c)).collect();
        let tokens: Vec<_> = tokens.into_iter().filter(|token| !token.is_empty()).collect();
        let find_token_after =
            |keywords: &[&str]| tokens.array_windows().find(|[token, _]| keywords.contains(token)).map(|w| w[1]);
        if let Some(name) = find_token_after(&["package"]) {
            package = format!("{name}.");
        }
        if statement.ends_with('}') {
            scopes.pop();
        } else if statement.ends_with('{') {
            let class = find_token_after(&["class", "enum", "interface", "record"]);
            if scopes.is_empty() && tokens.contains(&"public") {
                outline.public_class = class.map(String::from);
            }
            let classes: Vec<_> = scopes.iter().flatten().copied().collect();
            let is_preferred = classes == [outline.public_class()];
            if find_token_after(&["void"]) == Some("main")
                && !classes.is_empty()
                && (is_preferred || outline.main_class.is_none())
            {
                outline.main_class = Some(format!("{package}{}", classes.join("$")));
            }
            scopes.push(class);
        }
    }
    outline
}

/// Replaces each comment, string literal and character literal with a space.
fn strip_comments_and_literals(mut rest: &str) -> String {
    const DELIMITERS: [(&str, &str); 5] = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let mut code = String::new();
    let mut closing_delimiter: Option<&str> = None;
    while let Some(c) = rest.chars().next() {
        let length = match closing_delimiter {
            Some(end) if rest.starts_with(end) => closing_delimiter.take().map_or(0, str::len),
            Some("\"\"\"" | "\"" | "'") if c == '\\' => rest.ceil_char_boundary(2),
            Some(_) => c.len_utf8(),
            None => {
                let opened = DELIMITERS.into_iter().find(|(start, _)| rest.starts_with(start));
                closing_delimiter = opened.map(|(_, end)| end);
                code.push(if opened.is_some() { ' ' } else { c });
                opened.map_or(c.len_utf8(), |(start, _)| start.len())
            }
        };
        rest = &rest[length..];
    }
    code
}

#[cfg(test)]
#[path = "../../../tests/unit/java.rs"]
mod tests;
