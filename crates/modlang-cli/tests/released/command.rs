//! The released rule codes, flags and JSON fields.

use std::collections::BTreeSet;
use std::process::Command;

use serde_json::Value;

/// Runs a command line in `examples/`, and gives its standard output.
fn run(line: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_modlang"));
    command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples"));
    String::from_utf8(command.args(shlex::split(line).unwrap()).output().unwrap().stdout).unwrap()
}

/// Each paragraph of a list: the command on its first line, and the words after it.
fn paragraphs(list: &str) -> impl Iterator<Item = (&str, impl Iterator<Item = &str>)> {
    let split = list.split("\n\n").map(|paragraph| paragraph.split_once('\n').unwrap());
    split.map(|(head, rest)| (head.strip_prefix("modlang").unwrap(), rest.split_whitespace()))
}

#[test]
fn every_rule_code_is_kept() {
    let codes: BTreeSet<_> = modlang_check::rules().iter().map(|rule| rule.code()).collect();
    let released = include_str!("rules.txt").lines();
    assert_eq!(Vec::from_iter(released.filter(|code| !codes.contains(code))), [""; 0]);
}

#[test]
fn every_flag_is_kept() {
    for (command, flags) in paragraphs(include_str!("flags.txt")) {
        let help = run(&format!("{command} --help"));
        let is_in_flag = |character: char| character == '-' || character.is_alphanumeric();
        let words: BTreeSet<_> = help.split(|character| !is_in_flag(character)).collect();
        assert_eq!(Vec::from_iter(flags.filter(|it| !words.contains(it))), [""; 0], "{command}");
    }
}

#[test]
fn every_json_field_is_kept() {
    for (command, released) in paragraphs(include_str!("fields.txt")) {
        let reply = serde_json::from_str(&run(&format!("{command} --json"))).expect(command);
        let missing = released.filter(|path| !has(&reply, path));
        assert_eq!(Vec::from_iter(missing), [""; 0], "{command}");
    }
}

/// Whether keys joined by dots lead anywhere. In a list, any item will do.
fn has(value: &Value, path: &str) -> bool {
    match (value, path.split_once('.')) {
        (Value::Array(items), _) => items.iter().any(|item| has(item, path)),
        (_, Some((key, rest))) => value.get(key).is_some_and(|inner| has(inner, rest)),
        (_, None) => value.get(path).is_some(),
    }
}
