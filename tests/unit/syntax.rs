//! The syntax of a solver argument.

use super::{find_shell_operator, split_keeping_backslashes, split_label};

#[test]
fn windows_splitting_keeps_backslashes() {
    let arguments = split_keeping_backslashes(r#"C:\tools\py.exe "D:\my solvers\" 'a\b' \\host\x.py"#).unwrap();
    assert_eq!(arguments, [r"C:\tools\py.exe", r"D:\my solvers\", r"a\b", r"\\host\x.py"]);
}

#[test]
fn finds_only_unquoted_shell_operators() {
    assert_eq!(find_shell_operator("./a <in"), Some('<'));
    assert_eq!(find_shell_operator("./a 'x'|./b"), Some('|'));
    assert_eq!(find_shell_operator(r#"sh -c './a | ./b' "it's > 1""#), None);
}

#[test]
fn label_is_a_first_word_that_ends_in_a_colon() {
    assert_eq!(split_label("fast: a.cpp -O3"), Some(("fast", "a.cpp -O3")));
    assert_eq!(split_label(r"C:\a.exe"), None);
    assert_eq!(split_label("sh -c 'echo a: b'"), None);
}
