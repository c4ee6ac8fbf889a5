//! The macro that derives a row kind's header, writer and parser from one list of typed columns.

use csv::ByteRecord;

use super::CsvErrorKind;
use super::field::Field;

/// Defines a struct with a field for each column, named as in the header.
///
/// A file must have the `required` columns. An `optional` column is `None` where it is empty or absent, so adding one
/// keeps stored files readable.
macro_rules! define_row {
    (
        $(#[$attribute:meta])*
        struct $name:ident<$a:lifetime> {
            required { $($required:ident: $required_type:ty,)* }
            optional { $($optional:ident: $optional_type:ty,)* }
        }
    ) => {
        $(#[$attribute])*
        pub(crate) struct $name<$a> {
            $(pub $required: $required_type,)*
            $(pub $optional: Option<$optional_type>,)*
        }

        impl<$a> $name<$a> {
            #[allow(dead_code, reason = "the job columns are all optional")]
            pub const REQUIRED_COLUMNS: [&'static str; <[&str]>::len(&[$(stringify!($required)),*])] =
                [$(stringify!($required)),*];
            pub const COLUMNS: &'static [&'static str] = &[$(stringify!($required),)* $(stringify!($optional),)*];

            /// Appends the fields in the order of `COLUMNS`, and a line feed.
            pub fn write(&self, out: &mut Vec<u8>) {
                use super::field::Field;
                $(self.$required.write(out); out.push(b',');)*
                $(self.$optional.write(out); out.push(b',');)*
                out.pop();
                out.push(b'\n');
            }

            /// Parses `record`, in which `indices` locates each of `COLUMNS`.
            pub(super) fn parse(
                record: &$a csv::ByteRecord,
                indices: &[Option<usize>],
            ) -> Result<Self, super::CsvErrorKind> {
                use super::schema::parse_field;
                let mut indices = indices.iter().copied();
                Ok(Self {
                    $($required: parse_field(stringify!($required), record, indices.next().flatten())?,)*
                    $($optional: parse_field(stringify!($optional), record, indices.next().flatten())?,)*
                })
            }
        }
    };
}
pub(super) use define_row;

/// Forced inlining keeps each value in registers instead of returning it beside the large error type.
#[inline(always)]
pub(super) fn parse_field<'a, T: Field<'a>>(
    column: &'static str,
    record: &'a ByteRecord,
    index: Option<usize>,
) -> Result<T, CsvErrorKind> {
    let bytes = index.and_then(|index| record.get(index)).unwrap_or_default().trim_ascii();
    T::parse(bytes).map_err(|expected| create_error(column, bytes, expected))
}

#[cold]
fn create_error(column: &'static str, bytes: &[u8], expected: &'static str) -> CsvErrorKind {
    CsvErrorKind::invalid_value(column, String::from_utf8_lossy(bytes), expected)
}
