//! The docs that are text: each game's logs, and the Markdown of Hearts of Iron IV.

use super::ScriptDocs;
use super::entry::{Entry, Section};
use crate::Game;

const SEPARATOR: &str = "--------------------";
const SAVED_SCOPES: &str = "Event Targets Saved from Code:";

/// How many lines of a log are searched for its title.
const TITLE_LINES: usize = 8;

pub(super) fn read(file_name: &str, text: &str, docs: &mut ScriptDocs) {
    let mut head = text.lines().map(str::trim).filter(|line| !line.is_empty()).take(TITLE_LINES);
    let title = head.clone().next().unwrap_or_default();
    let lists_modifiers = |line: &str| {
        line == "Printing Modifier Definitions:" || line.ends_with("modifier types ---")
    };
    if head.clone().any(lists_modifiers) {
        modifiers(text, docs);
    } else if head.any(|line| line.ends_with(" DOCUMENTATION ==")) {
        stellaris(text, docs);
    } else if let Some(section) = newer_section(title) {
        let (entries, saved) = text.split_once(SAVED_SCOPES).unwrap_or((text, ""));
        for name in saved.split_whitespace().filter(|&name| name != SEPARATOR) {
            docs.saved_scopes.insert(name.to_ascii_lowercase(), ());
        }
        if title.starts_with('#') {
            headings(section, entries, docs);
        } else {
            separated(section, entries, docs);
        }
    } else if let Some(section) = hoi4_section(file_name, title) {
        hoi4(section, text, docs);
    }
}

fn newer_section(title: &str) -> Option<Section> {
    match title.trim_matches(['#', ' ', ':']).strip_suffix(" Documentation")? {
        "Trigger" => Some(Section::Triggers),
        "Effect" => Some(Section::Effects),
        "Event Target" => Some(Section::Links),
        "On Action" => Some(Section::OnActions),
        _ => None,
    }
}

fn hoi4_section(file_name: &str, title: &str) -> Option<Section> {
    let sections = [
        ("triggers", Section::Triggers),
        ("effects", Section::Effects),
        ("modifiers", Section::Modifiers),
    ];
    let subjects = [title.strip_prefix("# "), file_name.strip_suffix("_documentation.md")];
    let is_subject =
        |name: &str| subjects.iter().flatten().any(|own| own.eq_ignore_ascii_case(name));
    sections.into_iter().find(|(name, _)| is_subject(name)).map(|(_, section)| section)
}

/// An entry is `name - description`, any lines of usage, and `Supported Scopes:` with blanks between.
fn stellaris(text: &str, docs: &mut ScriptDocs) {
    docs.game = Some(Game::Stellaris);
    let mut section = None;
    let mut entry: Option<Entry<'_>> = None;
    let mut lines = text.lines().map(str::trim_end).peekable();
    while let Some(line) = lines.next() {
        if let Some(title) = line.strip_suffix(" DOCUMENTATION ==") {
            section = match title.rsplit(' ').next() {
                Some("TRIGGER") => Some(Section::Triggers),
                Some("EFFECT") => Some(Section::Effects),
                Some("SCOPE") => Some(Section::Links),
                _ => None,
            };
            entry = None;
        } else if let Some(scopes) = line.strip_prefix("Supported Scopes:") {
            let output = lines.peek().and_then(|next| next.strip_prefix("Output Scope:"));
            if let (Some(section), Some(mut entry)) = (section, entry.take()) {
                entry.scopes = scopes.split_whitespace().collect();
                entry.outputs.extend(output.map(str::trim));
                docs.add(section, entry);
            }
        } else if let Some(entry) = &mut entry {
            entry.text.push(line);
        } else if line.contains(" -") {
            entry = Entry::headed(line);
        }
    }
}

/// Entries between lines of dashes.
fn separated(section: Section, text: &str, docs: &mut ScriptDocs) {
    for part in text.split(SEPARATOR).skip(1) {
        let mut lines = part.trim_start().lines().map(str::trim_end);
        let Some(mut entry) = lines.next().and_then(Entry::headed) else { continue };
        lines.for_each(|line| entry.add_line(line));
        docs.add(section, entry);
    }
}

/// Entries under Markdown headings.
fn headings(section: Section, text: &str, docs: &mut ScriptDocs) {
    let heading = if section == Section::Links { "\n### " } else { "\n## " };
    for part in text.split(heading).skip(1) {
        let mut lines = part.lines().map(str::trim_end).filter(|&line| line != SEPARATOR);
        let Some(mut entry) = lines.next().and_then(Entry::named) else { continue };
        lines.for_each(|line| entry.add_line(line));
        docs.add(section, entry);
    }
}

/// Like [`headings`], but with indexes between the entries, and with targets that are no iterator's scope.
fn hoi4(section: Section, text: &str, docs: &mut ScriptDocs) {
    let mark = if section == Section::Modifiers { "* Categories:" } else { "* Supported Scopes:" };
    for part in text.split("\n## ").skip(1).filter(|part| part.contains(mark)) {
        let mut lines = part.lines().map(str::trim_end).filter(|line| !line.starts_with("```"));
        let Some(mut entry) = lines.next().and_then(Entry::named) else { continue };
        lines.for_each(|line| entry.add_line(line));
        entry.outputs.clear();
        docs.game = Some(Game::Hoi4);
        docs.add(section, entry);
    }
}

/// `- name, Category:`, `Tag: name`, or `name:` before indented lines.
fn modifiers(text: &str, docs: &mut ScriptDocs) {
    for line in text.lines().map(str::trim_end) {
        let listed = line.strip_prefix("- ").or(line.strip_prefix("Tag: "));
        let name = listed.and_then(|rest| rest.split(',').next()).or(line.strip_suffix(':'));
        if let Some(entry) = name.and_then(Entry::named) {
            docs.add(Section::Modifiers, entry);
        }
    }
}
