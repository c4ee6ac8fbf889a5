//! Number formatting and escaping.

use super::*;

#[test]
fn rounds_to_three_significant_digits() {
    assert_eq!([0.4321, 9.996, 1234.5].map(format_significant), ["0.432", "10.0", "1234"]);
    assert_eq!([format_duration(999.7), format_memory(3604)], ["1.00 µs", "3.52 MiB"]);
}

#[test]
fn escapes_terminal_sequences_and_formulas() {
    assert_eq!(escape_control_characters("a\u{1b}[2Jb\n"), "a\\u{1b}[2Jb\\n");
    assert_eq!(escape_formula("=1+1"), "'=1+1");
    assert_eq!(["'=1+1", "'quoted'"].map(strip_formula_prefix), ["=1+1", "'quoted'"]);
}

#[test]
fn pushes_numbers_as_display_does() {
    let near_powers = (1..20).flat_map(|exponent| [10u64.pow(exponent) - 1, 10u64.pow(exponent)]);
    for number in (0..10_000).flat_map(|quad| [quad, quad * 101]).chain(near_powers) {
        let mut out = b"x".to_vec();
        push_number(&mut out, number);
        assert_eq!(out, format!("x{number}").as_bytes());
    }
}
