//! Every rule's bad example fires, and its good one does not.

use modlang::Rule;

use crate::sandbox::{Run, Sandbox};

#[test]
fn examples_show_their_rules() {
    let mut failures = Vec::new();
    for rule in modlang_check::rules() {
        let (code, example) = (rule.code().to_owned(), rule.example());
        let bad = check(rule, example.bad, &["--select", rule.code()]);
        if !bad.codes().contains(&code) {
            failures.push(format!(
                "{code}: the bad example gives {:?}",
                check(rule, example.bad, &[]).codes()
            ));
        }
        let good = check(rule, example.good, &[]);
        if good.status != 0
            || check(rule, example.good, &["--select", rule.code()]).codes().contains(&code)
        {
            failures.push(format!("{code}: the good example gives {:?}", good.codes()));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn codes_are_unique_and_pages_explain() {
    let rules = modlang_check::rules();
    for pair in rules.windows(2) {
        assert_ne!(pair[0].code(), pair[1].code());
    }
    for rule in rules {
        assert!(rule.page().contains("\n\n"), "{rule:?} has only a summary");
    }
}

/// Checks the example's mod, or runs it if it is a script test. A `modlang.toml` among the files beside it can name a game or a base.
fn check(rule: &Rule, text: &str, flags: &[&str]) -> Run {
    let sandbox = Sandbox::new();
    for &(path, text) in [(rule.example().path, text)].iter().chain(rule.example().beside) {
        sandbox.write(path, spelt_out(text));
    }
    if rule.example().path.starts_with("tests/") {
        return sandbox.run(&["clausewitz", "test", "--json", rule.example().path, "--mod", "."]);
    }
    sandbox.run(&[&["check", "--json"], flags].concat())
}

/// The bytes that an example's notation stands for.
fn spelt_out(text: &str) -> Vec<u8> {
    if let Some(rest) = text.strip_prefix("⟨UTF-16⟩") {
        return "\u{feff}"
            .encode_utf16()
            .chain(rest.encode_utf16())
            .flat_map(u16::to_le_bytes)
            .collect();
    }
    let mut open = vec![Vec::new()];
    for character in text.chars() {
        let bytes = match character {
            '⟨' => {
                open.push(Vec::new());
                continue;
            }
            '⟩' => bracketed(&open.pop().unwrap()),
            _ => character.to_string().into_bytes(),
        };
        open.last_mut().unwrap().extend(bytes);
    }
    open.concat()
}

fn bracketed(inside: &[u8]) -> Vec<u8> {
    let text = String::from_utf8_lossy(inside);
    match text.strip_prefix("byte ") {
        Some(hex) => vec![u8::from_str_radix(hex, 16).unwrap()],
        None => {
            let (count, _) = text.split_once('×').unwrap();
            inside[count.len() + '×'.len_utf8()..].repeat(count.parse().unwrap())
        }
    }
}
