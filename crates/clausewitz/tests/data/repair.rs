//! The fixes for braces and quotes.

use clausewitz::parse;

const FARM: &str = "farm = {\r\n\tname = \"Big Farm\"\r\n\tallow = {\r\n\t\tis_ai = no\r\n\t\t# later\r\n\t}\r\n\tsize = { 1 2 }\r\n\ticon = \"farm\"\r\n}\r\nmine = {\r\n\tcost = {\r\n\t\tfood = 1\r\n\t}\r\n\ttier = 2\r\n}\r\n";

/// The line of each finding that has a fix, and the text after all the fixes.
fn repaired(text: &str) -> (Vec<usize>, String) {
    let mut found = parse(text.as_bytes()).diagnostics;
    found.retain(|found| found.fix.is_some());
    let lines = found.iter().map(|found| text[..found.span.start()].matches('\n').count() + 1);
    let edits = found.iter().flat_map(|found| &found.fix.as_ref().unwrap().edits);
    (
        lines.collect(),
        String::from_utf8(clausewitz::Edit::apply_all(text.as_bytes(), edits)).unwrap(),
    )
}

#[test]
fn one_fault_is_found_on_its_line_and_mended_byte_for_byte() {
    for (right, wrong, line) in [
        ("later\r\n\t}", "later", 4),
        ("1 2 }", "1 2", 7),
        ("allow = {", "allow =", 3),
        ("{ 1 2", "1 2", 7),
        ("is_ai = no", "is_ai = no }", 4),
        ("is_ai = no", "is_ai = { no", 4),
        ("\tsize", "\t}\r\n\tsize", 7),
        ("Farm\"", "Farm", 2),
        ("\"Big", "Big", 2),
    ] {
        assert_eq!(repaired(&FARM.replacen(right, wrong, 1)), (vec![line], FARM.into()), "{wrong}");
    }
}

#[test]
fn several_faults_are_each_found() {
    let broken = FARM.replace("later\r\n\t}", "later").replace("food = 1\r\n\t}", "food = 1");
    assert_eq!(repaired(&broken), (vec![4, 11], FARM.into()));
}
