//! Finding the public class and the main class of a Java source.

use super::parse_outline;

#[test]
fn finds_public_class_and_main_class() {
    let main = "public static void main(String[] a) {}";
    for (source, public_class, class) in [
        (format!("class castle {{ {main} }}"), "Main", "castle"),
        (format!("package a.b; public final class P705 {{ {main} }}"), "P705", "a.b.P705"),
        (format!("/* public class No {{ */ class A {{ char c = '{{'; }} class B {{ {main} }}"), "Main", "B"),
        (format!("public class A {{ String s = \"\\\"}}\"; static class B {{ {main} }} }}"), "A", "A$B"),
        (format!("class Test {{ {main} }} // }}\npublic class Real {{ {main} }}"), "Real", "Real"),
        ("\"\\".into(), "Main", "Main"),
    ] {
        let outline = parse_outline(&source);
        assert_eq!((outline.public_class(), outline.main_class()), (public_class, class), "{source}");
    }
}
