//! Durations and sizes on the command line, as judges write them.

use std::time::Duration;

use anyhow::{Context, ensure};

/// Parses a duration with a unit in any case, such as `1000MS`, `1.5 seconds` or `1m30s`.
pub fn parse_duration(text: &str) -> anyhow::Result<Duration> {
    const YEAR: Duration = Duration::from_hours(365 * 24);
    let mut units = text.split(|c: char| !c.is_alphabetic());
    ensure!(units.all(|unit| unit != "M"), "the unit M is ambiguous: write ms or min");
    let duration = humantime::parse_duration(&text.to_lowercase())?;
    ensure!(!duration.is_zero() && duration <= YEAR, "the duration must be positive and at most one year");
    Ok(duration)
}

/// Formats `duration` so that [`parse_duration`] returns it.
pub fn format_duration(duration: Duration) -> String {
    humantime::format_duration(duration).to_string().replace(' ', "")
}

/// Parses a size such as `256MB`, `65536 kB` or `10000K`. All units are binary, as at judges. The unit is required,
/// because judges state limits in bytes, kilobytes and megabytes alike.
pub fn parse_size(text: &str) -> anyhow::Result<u64> {
    const PREFIXES: [(&str, &str); 6] =
        [("", ""), ("k", "kilo"), ("m", "mega"), ("g", "giga"), ("t", "tera"), ("p", "peta")];
    let text = text.trim().to_lowercase();
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let prefix = ["bytes", "byte", "b"].iter().find_map(|suffix| unit.strip_suffix(suffix)).unwrap_or(unit);
    let is_match =
        |&(short, long): &(&str, &str)| prefix == long || prefix.strip_suffix('i').unwrap_or(prefix) == short;
    let exponent = PREFIXES.iter().position(is_match).filter(|_| !unit.is_empty());
    let (number, exponent) =
        number.trim().parse::<f64>().ok().zip(exponent).context("a size has a unit, as in 64MiB")?;
    let bytes = (number * 1024_f64.powi(exponent as i32)) as u64;
    ensure!((1 << 10..=1 << 50).contains(&bytes), "the size must be between 1KiB and 1PiB");
    Ok(bytes)
}

/// Formats `bytes` so that [`parse_size`] returns it.
pub fn format_size(bytes: u64) -> String {
    let mut units = [(30, "GiB"), (20, "MiB"), (10, "KiB")].into_iter();
    let (shift, unit) = units.find(|&(shift, _)| bytes.trailing_zeros() >= shift).unwrap_or((0, "B"));
    format!("{}{unit}", bytes >> shift)
}

#[cfg(test)]
#[path = "../../../tests/unit/units.rs"]
mod tests;
