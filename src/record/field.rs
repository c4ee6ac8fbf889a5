//! The types of columns: how each is written, and how it is parsed after a spreadsheet has saved it again.

use std::io::Write;

use super::RunOutcome;
use crate::format::push_number;
use crate::generate::Density;
use crate::model::{Problem, Verdict, Wall};

pub(super) trait Field<'a>: Sized {
    /// Parses a trimmed field. The error describes the expected value.
    fn parse(bytes: &'a [u8]) -> Result<Self, &'static str>;

    /// Appends the field, quoted if necessary.
    fn write(&self, out: &mut Vec<u8>);
}

impl<'a, T: Field<'a>> Field<'a> for Option<T> {
    #[inline]
    fn parse(bytes: &'a [u8]) -> Result<Self, &'static str> {
        (!bytes.is_empty()).then(|| T::parse(bytes)).transpose()
    }

    fn write(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|value| value.write(out));
    }
}

impl Field<'_> for u64 {
    /// Accepts `12.0` and `12,00` as 12. `12.000` may mean 12000, and `1.2E+10` has lost digits, so both are errors.
    #[inline]
    fn parse(bytes: &[u8]) -> Result<Self, &'static str> {
        let ([digits @ .., b'.' | b',', b'0'] | [digits @ .., b'.' | b',', b'0', b'0'] | digits) = bytes;
        let append = |number: u64, byte: &u8| byte.is_ascii_digit().then(|| 10 * number + u64::from(byte - b'0'));
        // 19 digits cannot overflow.
        let number = (1..=19).contains(&digits.len()).then(|| digits.iter().try_fold(0, append)).flatten();
        number.ok_or("a plain integer; if a spreadsheet reformatted it, save the column with the number format 0")
    }

    fn write(&self, out: &mut Vec<u8>) {
        push_number(out, *self);
    }
}

impl Field<'_> for u32 {
    #[inline]
    fn parse(bytes: &[u8]) -> Result<Self, &'static str> {
        u64::parse(bytes)?.try_into().map_err(|_| "in the range 0 to 4294967295")
    }

    fn write(&self, out: &mut Vec<u8>) {
        push_number(out, (*self).into());
    }
}

/// Implements [`Field`] for a type whose `Display` output needs no quotes.
macro_rules! impl_field {
    ($type:ty, $expected:literal, |$bytes:ident| $parse:expr) => {
        impl Field<'_> for $type {
            fn parse($bytes: &[u8]) -> Result<Self, &'static str> {
                $parse.ok_or($expected)
            }

            fn write(&self, out: &mut Vec<u8>) {
                write!(out, "{self}").expect("writing to a vector cannot fail");
            }
        }
    };
}

impl_field!(i32, "an exit status", |bytes| parse_decimal(bytes).map(|status| status as i32));
impl_field!(Density, "a number from 0 to 1", |bytes| parse_decimal(bytes).and_then(|value| value.try_into().ok()));
impl_field!(&'static Problem, "a problem", |bytes| find_by_name(Problem::ALL, |problem| problem.name, bytes));
impl_field!(Verdict, "a verdict", |bytes| find_by_name(Verdict::ALL, Verdict::name, bytes));
impl_field!(RunOutcome, "a verdict", |bytes| {
    let not_run = bytes.eq_ignore_ascii_case(RunOutcome::NotRun.name().as_bytes()).then_some(RunOutcome::NotRun);
    not_run.or(Verdict::parse(bytes).ok().map(RunOutcome::Verdict))
});
impl_field!(Wall, "a wall such as 4 1 E", |bytes| {
    let text = bytes.to_ascii_uppercase();
    let tokens: Vec<_> = text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty()).collect();
    tokens.try_into().ok().and_then(Wall::from_tokens).filter(|wall| wall.row > 0 && wall.column > 0)
});

/// Parses a number whose decimal mark is a point or a comma.
fn parse_decimal(bytes: &[u8]) -> Option<f64> {
    let text = str::from_utf8(bytes).ok()?;
    text.parse().or_else(|_| text.replace(',', ".").parse()).ok()
}

fn find_by_name<T: Copy, const N: usize>(all: [T; N], get_name: fn(T) -> &'static str, name: &[u8]) -> Option<T> {
    all.into_iter().find(|&value| name.eq_ignore_ascii_case(get_name(value).as_bytes()))
}
