//! Text columns survive a round trip and stay text in a spreadsheet.

use super::*;

/// Returns the field as the `csv` crate reads it.
fn write_field<'a>(value: &impl Field<'a>) -> String {
    let mut out = Vec::new();
    value.write(&mut out);
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(&out[..]);
    reader.records().next().unwrap().unwrap()[0].to_owned()
}

#[test]
fn prefixes_text_that_a_spreadsheet_would_convert() {
    for (text, expected) in [
        ("1.10", "'1.10"),
        ("3/4", "'3/4"),
        ("1e5", "'1e5"),
        ("-1", "'-1"),
        ("True", "'True"),
        ("=a,\"b\"", "'=a,\"b\""),
        (" a", "' a"),
        ("01.in", "01.in"),
        ("'quoted'", "'quoted'"),
    ] {
        assert_eq!(write_field(&Cow::from(text)), expected);
        assert_eq!(Cow::parse(expected.as_bytes()).unwrap(), text);
    }
}

#[test]
fn parses_no_break_spaces_as_spaces() {
    assert_eq!(Cow::parse("AMD\u{a0}EPYC\u{a0}".as_bytes()).unwrap(), "AMD EPYC");
}

#[test]
fn excerpt_is_one_line_and_keeps_backslashes() {
    let excerpt = Excerpt::new(b"puts(\"\\n\");\r\n\\\n\x1b\n");
    assert_eq!(excerpt.to_string(), "puts(\"\\n\");\n\\\n\\u{1b}\n");
    let field = write_field(&excerpt);
    assert!(!field.contains('\n'));
    assert_eq!(Excerpt::parse(field.as_bytes()).unwrap(), excerpt);
}

#[test]
fn excerpts_start_shortly_before_the_difference() {
    let [expected, actual] = ["x", "y"].map(|line| format!("{}{line}\n{}", "a\n".repeat(100), "b\n".repeat(100)));
    let excerpts = Excerpt::around_difference([expected.as_bytes(), actual.as_bytes()]);
    assert_eq!(excerpts[1].to_string(), format!("… (from line 97)\na\na\na\na\ny\n{}…", "b\n".repeat(15)));
    assert!(excerpts[0].to_string().contains("a\nx\nb"));
}

#[test]
fn hash_of_decimal_digits_is_not_a_number() {
    let hash = ShortHash::from(0x0123_4e56_7800_0000);
    assert_eq!([write_field(&hash), hash.to_string()], ["h01234e5678"; 2]);
    assert_eq!(ShortHash::parse(b"h01234e5678"), Ok(hash));
    assert!(ShortHash::parse(b"h01234e567").is_err());
}
