//! Files that were saved again, damaged or cut off.

use mazebench::report::Report;
use proptest::prelude::*;

use crate::{TestDirectory, create_run_directory, edit_row};

fn map_rows(csv: &str, change: impl Fn(Vec<&str>) -> String) -> String {
    csv.lines().map(|row| change(row.split(',').collect()) + "\n").collect()
}

#[test]
fn resaved_file_gives_the_same_report() {
    let directory = TestDirectory::new();
    directory.run("run castle-usaco --cases 60 --size 1-9x1-9 --csv run.csv").assert_exit_code(0);
    let clean = directory.read("run.csv");
    let (header, rows) = clean.split_once('\n').unwrap();
    let semicolons = clean.replace(',', ";").replace(";0.", ";0,");
    let utf16 = format!("\u{feff}{}", clean.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants = [
        format!("\u{feff}sep=;\r\n{}", semicolons.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        format!("Results on the 13\" laptop\n{clean}"),
        clean.replacen("solve_ns", "\"solve\nns\"", 1),
        format!("\"my\r\nnotes\",{header}\n{}", map_rows(rows, |row| format!("13\" screen,{}", row.join(",")))),
        format!("{header}\n{}\n", rows.lines().rev().collect::<Vec<_>>().join("\n")),
        clean.trim_end().into(),
        format!("My results, by case\n,,,\n\n{}\n{rows}", header.to_uppercase().replace('_', " ")),
        clean.replace('\n', "\n,,,\n\n") + "\x1a",
        map_rows(&clean, |row| row.into_iter().rev().collect::<Vec<_>>().join(", ")),
        map_rows(&clean, |row| format!("\"{}\",", row.join("\",\""))),
        format!("notes,{header}\n{}", map_rows(rows, |row| format!("\"two\nlines, \"\"a\"\"\",{}", row.join(",")))),
        edit_row(&clean, 2, &[("width", &format!("{}.00", directory.read_rows("run.csv")[0]["width"]))]),
    ];
    let expected = directory.run("report run.csv --html -").assert_exit_code(0).stdout;
    for variant in variants.map(String::into_bytes).into_iter().chain([utf16]) {
        directory.write("saved.csv", &variant);
        let same = |files| directory.run(&format!("report {files} --html -")).assert_exit_code(0).stdout == expected;
        assert!(same("saved.csv") && same("run.csv saved.csv"), "{}", String::from_utf8_lossy(&variant));
    }
}

#[test]
fn reports_parse_errors_with_file_and_line() {
    let directory = create_run_directory();
    let clean = directory.read("run.csv");
    let field = |column, value: &str| edit_row(&clean, 7, &[(column, value)]);
    let damaged = [
        (clean.replacen("solve_ns", "time", 1), ":1: the header has no column solve_ns"),
        (format!("Title\n{}", clean.replacen("\n", ",Count\n", 1)), ":2: the header has two columns named count"),
        (field("solve_ns", "1.23E+05"), ":7: solve_ns is \"1.23E+05\", which is not a plain integer"),
        (field("solve_ns", "12.000"), ":7: solve_ns is \"12.000\""),
        (field("solve_ns", "\"1,234\""), ":7: solve_ns is \"1,234\""),
        (field("count", "-1"), ":7: count is \"-1\""),
        (field("count", "4294967296"), ":7: count is \"4294967296\", which is not in the range"),
        (field("width", "0"), ":7: width is \"0\""),
        (field("expected_count", ""), ":7: expected_count is empty"),
        (field("density", "125"), ":7: density is \"125\""),
        (field("density", "0,5"), ":7: the row has 32 fields"),
        (field("case", "#NAME?"), ":7: case is \"#NAME?\""),
        (field("case", "slash-every-2x2-n9 (odd)"), ":7: case is"),
        (field("verdict", "fine"), ":7: verdict is \"fine\""),
        (field("verdict", "fine").replace('\n', "\r\n\r\n"), ":13: verdict"),
        (field("verdict", "fine").replace('\n', "\r"), ":7: verdict"),
        (field("solver_hash", "1.2E+10"), ":7: solver_hash is \"1.2E+10\""),
        (field("shard", "2"), ":7: shard is \"2\""),
        (field("row", ""), ":7: row is empty"),
        (field("solver", &"a".repeat(2 << 20)), ":7: the row has an unterminated quote, or is longer"),
        (field("solver", "\"open"), ":7: the row has an unterminated quote"),
        (clean[..clean.len() - 30].into(), ":81: the row is truncated"),
        ("6 4\n".into(), ":1: no header"),
        (String::new(), ":1: the file is empty"),
    ];
    for (text, message) in damaged {
        directory.write("bad.csv", text);
        directory
            .run("report run.csv bad.csv --html page.html")
            .assert_exit_code(2)
            .assert_stderr_contains(&format!("bad.csv{message}"));
    }
    assert_eq!(directory.list_files("."), ["bad.csv", "run.csv"]);
}

#[test]
fn detects_truncation_inside_the_last_field() {
    let directory = TestDirectory::new();
    let format_row =
        |number| format!("slash-rings-1x1-s1n{number},slash,rings,1,1,,a,0,0,,,,,,,5,,unchecked,v1,avx2,12\n");
    let whole = mazebench::record::CASE_COLUMNS.join(",") + "\n" + &format_row(0) + &format_row(1);
    for kept in ["", "1"] {
        directory.write("cut.csv", format!("{}{kept}", whole.strip_suffix("12\n").unwrap()));
        directory
            .run("report cut.csv")
            .assert_exit_code(2)
            .assert_stderr_contains("cut.csv:3: the last row is truncated");
    }
    directory.write("cut.csv", &whole[..whole.find("2\nslash").unwrap()]);
    directory.run("report cut.csv").assert_exit_code(0).assert_stdout_contains("its last field may be truncated");
}

#[test]
fn counts_lines_across_buffers_and_quoted_line_ends() {
    let directory = TestDirectory::new();
    directory.run("run slash --cases 6000 --size 2x2 --csv run.csv").assert_exit_code(0);
    let last_is_wrong = edit_row(&directory.read("run.csv"), 6001, &[("count", "9")]);
    let (header, rows) = last_is_wrong.split_once('\n').unwrap();
    let rows = map_rows(rows, |row| format!("{},\"{}\nb\"", row.join(","), "a".repeat(800)));
    for line_end in ["\n", "\r\n", "\r"] {
        directory.write("long.csv", format!("{header},notes\n{rows}").replace('\n', line_end));
        directory
            .run("report long.csv")
            .assert_exit_code(1)
            .assert_stdout_contains("long.csv:12000: ")
            .assert_stdout_contains("1 failure in 6,000 cases");
    }
}

#[test]
fn no_value_in_any_field_causes_a_panic() {
    let directory = create_run_directory();
    directory.run("bench slash bitset flood --cases 4 --repeats 3 --csv bench.csv").assert_exit_code(0);
    let files = ["run.csv", "bench.csv"].map(|name| directory.read(name));
    let values = prop_oneof![Just("9".repeat(19)), Just("4294967295".into()), "[0-9]{0,5}", "[^,]{0,8}"];
    proptest!(ProptestConfig::with_cases(200), |(file in 0..2usize, line in 2..20usize, column in 0..32usize, value in values)| {
        let column = files[file].lines().next().unwrap().split(',').cycle().nth(column).unwrap();
        let mut report = Report::default();
        match report.read("a.csv", edit_row(&files[file], line, &[(column, &value)]).as_bytes()) {
            Ok(()) => prop_assert!(report.html().ends_with("</html>\n") && !report.terminal().contains("NaN")),
            Err(error) => prop_assert!(error.to_string().starts_with(char::is_numeric)),
        }
    });
}

#[test]
fn no_text_column_looks_like_a_number_or_a_date() {
    let directory = TestDirectory::new();
    directory.run("run --cases 9 --shard 3/4 --csv run.csv").assert_exit_code(0);
    directory
        .run("bench slash --baseline '1.10: flood' '3-4: bitset' --cases 4 --repeats 3 --csv bench.csv")
        .assert_exit_code(0);
    for row in [directory.read_rows("run.csv"), directory.read_rows("bench.csv")].concat() {
        for column in ["case", "solver", "solver_hash", "input_hash", "version", "execution", "job"] {
            assert!(row.get(column).is_none_or(|text| !text.starts_with(char::is_numeric)), "{row:?}");
        }
        assert!(["shard", "shard_count", "row"].iter().all(|column| row[*column].parse::<u32>().is_ok()));
    }
    directory.run("report bench.csv").assert_exit_code(0).assert_stdout_contains("3-4 against 1.10 (baseline)");
}
