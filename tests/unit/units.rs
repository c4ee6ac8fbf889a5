//! Durations and sizes as judges write them.

use std::time::Duration;

use super::{format_size, parse_duration, parse_size};

#[test]
fn size_units_are_binary_in_every_spelling() {
    for (text, kib) in [
        ("256MB", 256 << 10),
        ("256 megabytes", 256 << 10),
        ("256MiB", 256 << 10),
        ("256m", 256 << 10),
        ("65536kB", 65536),
        ("10000K", 10000),
        ("1.5 GB", 1536 << 10),
        ("2048B", 2),
    ] {
        assert_eq!(parse_size(text).unwrap(), kib << 10, "{text}");
        assert_eq!(parse_size(&format_size(kib << 10)).unwrap(), kib << 10, "{text}");
    }
    for text in ["65536", "MB", "-1MB", "1000B", "2PB", "64 bits", "1e9MB", "1,5GB", ""] {
        assert!(parse_size(text).is_err(), "{text}");
    }
}

#[test]
fn duration_units_ignore_case_and_reject_a_bare_capital_m() {
    for (text, millis) in [("1000MS", 1000), ("1000 ms", 1000), ("3.000 seconds", 3000), ("2S", 2000), ("1m", 60_000)] {
        assert_eq!(parse_duration(text).unwrap(), Duration::from_millis(millis), "{text}");
    }
    assert!(parse_duration("1M").unwrap_err().to_string().contains("ambiguous"));
    assert!(["1", "0s", "2years"].into_iter().all(|text| parse_duration(text).is_err()));
}
