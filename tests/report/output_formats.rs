//! The page, Markdown and single charts.

use crate::{TestDirectory, create_run_directory, edit_row};

fn list_chart_names(page: &str) -> Vec<&str> {
    page.split(" id=\"").skip(1).map(|rest| rest.split('"').next().unwrap()).collect()
}

#[test]
fn the_page_has_only_the_charts_that_the_rows_can_fill() {
    let directory = TestDirectory::new();
    let runs = [
        ("run slash --case slash-every-2x2-n9", &[][..]),
        ("run castle --family hall --size 5x5 --cases 9", &["family-castle"]),
        ("run slash --cases 99 --size 1-12x1-12", &["size-slash", "family-slash", "density-slash"]),
        ("bench castle bitset --cases 4 --repeats 3", &["ranking-castle"]),
        ("bench slash --baseline flood bitset --cases 4 --repeats 3", &["ratio-slash", "ranking-slash"]),
    ];
    for (command, charts) in runs {
        directory.run(&format!("{command} --csv a.csv")).assert_exit_code(0);
        assert_eq!(
            list_chart_names(&directory.run("report a.csv --html -").assert_exit_code(0).stdout),
            charts,
            "{command}"
        );
    }
}

#[test]
fn prints_one_chart_as_standalone_svg() {
    let directory = create_run_directory();
    let image = directory.run("report run.csv --chart size-castle").assert_exit_code(0).stdout;
    assert!(image.starts_with("<svg") && image.contains("xmlns=") && image.ends_with("</svg>\n"));
    directory
        .run("report run.csv --chart ranking-slash")
        .assert_exit_code(2)
        .assert_stderr_contains("they give size-slash, size-castle");
}

#[test]
fn a_case_from_a_file_is_drawn_while_the_file_holds_it() {
    let directory = TestDirectory::new();
    directory.write("a.in", "2 2\n/\\\n\\/\n");
    directory.run("solve slash a.in --csv a.csv").assert_exit_code(0);
    directory.write("a.csv", edit_row(&directory.read("a.csv"), 2, &[("verdict", "wrong-answer")]));
    directory.run("report a.csv --html -").assert_exit_code(1).assert_stdout_contains("2x2 maze: 1 loop");
    directory.write("a.in", "2 2\n//\n//\n");
    assert!(!directory.run("report a.csv --html -").assert_exit_code(1).stdout.contains("<svg"));
}

#[test]
fn escapes_names_in_every_output_format() {
    let name = "<script>alert(1)</script>|[a](http://b)*`\u{1b}[2J";
    let directory = create_run_directory();
    let rows = edit_row(&directory.read("run.csv"), 2, &[("verdict", "wrong-answer")]);
    let rows = rows.replace("bitset", name).replace(",uniform,", &format!(",{name},"));
    let file = if cfg!(unix) { "<b>.csv" } else { "b.csv" };
    directory.write(file, rows);
    let report = |form| directory.run(&format!("report '{file}' {form}")).assert_exit_code(1).stdout;

    assert!(report("").contains("*`\\u{1b}[2J"));
    let markdown = report("--markdown");
    assert!(markdown.contains(r"| &lt;script&gt;alert(1)&lt;/script&gt;\|\[a\](http\://b)\*\`\\u{1b}\[2J |"));
    for text in [markdown, report("--html -"), report("--chart family-slash")] {
        assert!(text.contains("&lt;script") && !["<script", "<b>", "\u{1b}"].iter().any(|raw| text.contains(raw)));
    }
}

#[test]
fn the_page_never_replaces_an_input() {
    let directory = create_run_directory();
    let rows = directory.read("run.csv");
    directory.run("report run.csv --html ./run.csv").assert_exit_code(2).assert_stderr_contains("is an input");
    assert_eq!(directory.read("run.csv"), rows);
}

#[test]
fn family_chart_shows_time_per_cell() {
    // Every case takes 3 ns per cell, so the axis spans 2 to 5 ns although the times differ 10,000-fold.
    let format_row = |side: u32| {
        let nanos = 3 * side * side;
        format!("slash-rings-{side}x{side}-s1n0,slash,rings,{side},{side},,a,1,4,,,,,,,{nanos},,unchecked,v1,avx2,1\n")
    };
    let directory = TestDirectory::new();
    directory
        .write("a.csv", mazebench::record::CASE_COLUMNS.join(",") + "\n" + &[10, 100, 1000].map(format_row).concat());
    let image = directory.run("report a.csv --chart family-slash").assert_exit_code(0).stdout;
    assert!(image.contains(">2 ns<") && image.contains(">5 ns<") && !image.contains("µs"), "{image}");
}
