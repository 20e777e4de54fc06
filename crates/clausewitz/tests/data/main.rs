//! Script as data: saves, serde, queries, edits, formatting and repair, through the public face.

mod editing;
mod properties;
mod real;
mod repair;
mod saves;
mod typed;

use clausewitz::json::Tree;
use clausewitz::{Options, format_with, parse_with};

fn tree(text: &[u8], options: &Options) -> String {
    serde_json::to_string(&Tree::new(parse_with(text, options).tree.root())).unwrap()
}

/// Formats `text` unless it has errors, and checks that only blanks changed and that once is enough.
fn assert_formatting_is_faithful(text: &[u8], options: &Options) -> bool {
    let Ok(once) = format_with(text, options) else { return false };
    let shown =
        || format!("{:?}\n{:?}", String::from_utf8_lossy(text), String::from_utf8_lossy(&once));
    let ink = |text: &[u8]| {
        text.iter().copied().filter(|byte| !b" \t\n\x0b\x0c\r".contains(byte)).collect::<Vec<_>>()
    };
    let comments = |text: &[u8]| {
        let lines = text.split(|&byte| byte == b'\n');
        let tails =
            lines.filter_map(|line| Some(&line[line.iter().rposition(|&byte| byte == b'#')?..]));
        tails
            .filter(|tail| !tail.contains(&b'"'))
            .map(|tail| tail.trim_ascii_end().to_vec())
            .collect::<Vec<_>>()
    };
    assert!(tree(&once, options) == tree(text, options), "the tree changed: {}", shown());
    assert!(ink(&once) == ink(text), "more than blanks changed: {}", shown());
    assert!(comments(&once) == comments(text), "a comment changed: {}", shown());
    assert!(format_with(&once, options).as_ref() == Ok(&once), "twice differs: {}", shown());
    true
}
