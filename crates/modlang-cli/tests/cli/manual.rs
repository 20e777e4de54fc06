//! The commands in the README and the manual print what is shown there.
//!
//! Each `$ modlang` line of a `console` block runs in a copy of `examples/`, one copy to a page; the
//! README's run one folder up. Standard error comes before standard output, and `…` matches any lines.

use std::fs;
use std::path::Path;

use crate::sandbox::{Sandbox, repository};

#[test]
fn commands_print_what_the_manual_shows() {
    let pages = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let (mut ran, mut failures) = (0, Vec::new());
    for page in pages.chain([repository().join("README.md")]).filter(|page| page.is_file()) {
        let sandbox = Sandbox::new();
        copy(
            &repository().join("examples"),
            &sandbox,
            if page.ends_with("README.md") { "examples" } else { "." },
        );
        for (command, shown) in commands(&String::from_utf8_lossy(&fs::read(&page).unwrap())) {
            let words = shlex::split(command).unwrap();
            let run = sandbox.run(&words.iter().map(String::as_str).collect::<Vec<_>>());
            let printed = run.stderr + &run.stdout;
            ran += 1;
            if !matches(&shown, &printed.trim_end().lines().map(str::trim_end).collect::<Vec<_>>())
            {
                failures.push(format!("{}\n$ modlang {command}\n{printed}", page.display()));
            }
        }
    }
    assert!(ran > 0 && failures.is_empty(), "{}", failures.join("\n"));
}

/// The arguments of each command on a page, and the lines shown under it.
fn commands(page: &str) -> Vec<(&str, Vec<&str>)> {
    let blocks = page.split("```console\n").skip(1).filter_map(|rest| rest.split("\n```").next());
    let transcripts = blocks.flat_map(|block| block.split("$ modlang ").skip(1));
    transcripts
        .map(|transcript| {
            let mut lines = transcript.trim_end().lines().map(str::trim_end);
            (lines.next().unwrap(), lines.collect())
        })
        .collect()
}

fn matches(shown: &[&str], printed: &[&str]) -> bool {
    match shown.split_first() {
        None => printed.is_empty(),
        Some((&"…", rest)) => {
            (0..=printed.len()).any(|skipped| matches(rest, &printed[skipped..]))
        }
        Some((line, rest)) => printed.first() == Some(line) && matches(rest, &printed[1..]),
    }
}

fn copy(folder: &Path, sandbox: &Sandbox, to: &str) {
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let to = format!("{to}/{}", entry.file_name().display());
        if entry.path().is_dir() {
            copy(&entry.path(), sandbox, &to);
        } else {
            sandbox.write(&to, fs::read(entry.path()).unwrap());
        }
    }
}
