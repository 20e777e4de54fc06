//! Lints on a spawner: its class, its settings and its properties.

use modlang_base::report::Report;
use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Edit, Fix, Severity, names};

use super::slots::Writes;
use super::{Findings, Subject, moves, values};
use crate::load::table::Entry;
use crate::{Class, Flag, Game, Kind, Property, Spawner, classes, rules, schema};

/// More names of classes than any game has.
const COMPARED_NAMES: usize = 500;

pub(super) fn check(game: &Game, spawner: &Spawner, findings: &mut Findings) {
    let Some(class) = spawner.class else { return findings.push(unknown_class(game, spawner)) };
    findings.extend(
        spawner.settings.entries().iter().filter_map(|entry| setting(spawner, class, entry)),
    );
    findings.extend(never_spawns(spawner));
    findings.extend(spawner.properties.iter().filter_map(|it| property(class, it)));
    operator_strings(spawner, findings);
}

fn unknown_class(game: &Game, spawner: &Spawner) -> Diagnostic {
    let name = spawner.class_name();
    if let Some(class) = Class::named(name.as_str()).filter(|class| class.name() != name.as_str()) {
        let message = format!("this game's list of aliases lacks {}", quoted(name.as_str()));
        let help =
            format!("the list replaces the engine's; add the alias, or write `{}`", class.name());
        let found = name.finding(&rules::UNKNOWN_CLASS, message);
        return found.with_label("the engine drops the spawner").with_help(help);
    }
    let near = names::nearest(name.as_str().trim(), game.aliases.names().take(COMPARED_NAMES));
    if spawner.settings.text("class").is_none() {
        let written = quoted(name.as_str());
        let message = if Class::named(name.as_str()).is_some() {
            format!("this spawner has no `class`, and the engine lower-cases its name {written}")
        } else {
            format!("this spawner has no `class`, and its name {written} is not one")
        };
        let help =
            near.map_or("add `class`".into(), |near| format!("add `class`, perhaps `{near}`"));
        let found = name.finding(&rules::UNKNOWN_CLASS, message);
        return found.with_label("the engine drops the spawner").with_help(help);
    }
    let message = format!("the engine has no class {}", quoted(name.as_str()));
    let found = rules::UNKNOWN_CLASS.at(name.whole(), message).with_label("it drops the spawner");
    name.locate(match near {
        Some(near) if near.eq_ignore_ascii_case(name.as_str().trim()) => found
            .with_help("in the name of a class, case and blanks matter")
            .with_fix(Fix::safe(format!("write `{near}`"), [Edit::replace(name.whole(), near)])),
        _ => found.with_near_name(near),
    })
}

fn setting(spawner: &Spawner, class: &Class, entry: &Entry) -> Option<Diagnostic> {
    let name = entry.name.as_str();
    match entry.value.text() {
        Some(_) if name == "class" => None,
        Some(value) if name == "count" => values::plain_number(name, value),
        Some(value) if Flag::named(name).is_some() => values::flag(name, value),
        _ => Some(ignored(spawner, class, entry)),
    }
}

fn ignored(spawner: &Spawner, class: &Class, entry: &Entry) -> Diagnostic {
    let message = format!("the engine ignores {} in a spawner", quoted(entry.key.as_str()));
    let found = rules::IGNORED_KEY.at(entry.key.whole(), message);
    if class.property(&entry.name).is_some() {
        let found = entry.key.locate(found.with_help("it belongs in `properties`"));
        return moves::into_properties(spawner, entry)
            .into_iter()
            .fold(found, Diagnostic::with_fix);
    }
    entry.key.locate(match names::nearest(&entry.name, schema::spawner_keys()) {
        Some(near) if near == entry.name => found.with_help("its value is of the wrong type"),
        near => found.with_near_name(near),
    })
}

fn never_spawns(spawner: &Spawner) -> Option<Diagnostic> {
    let count = spawner.settings.text("count").filter(|count| count.number().is_some());
    if let Some(count) = count.filter(|_| spawner.count == 0) {
        let found = count.finding(&rules::NEVER_SPAWNS, "this spawner runs 0 times");
        // Authors switch spawners off this way.
        let is_meant = count.number() == Some(0.0);
        return Some(if is_meant { found.with_severity(Severity::Note) } else { found });
    }
    spawner.flags.is_empty().then(|| {
        let flags: Vec<_> = Flag::ALL.iter().map(|flag| flag.name()).collect();
        (spawner.name.finding(&rules::NEVER_SPAWNS, "no flag is set, so this spawner never fires"))
            .with_help(format!("set at least one of {}", flags.join(", ")))
    })
}

fn property(class: &Class, property: &Property) -> Option<Diagnostic> {
    match (property.kind, &property.value) {
        (None, _) => Some(unknown_property(class, property)),
        (Some(kind), None) => {
            let message =
                format!("{} is a table, which the engine drops", quoted(property.name.as_str()));
            let found = property.name.finding(&rules::TABLE_VALUE, message);
            let found = found.with_help("a value is a string, such as \"1, 0.5, 0\" for a vector");
            let fix = moves::list_to_string(&property.name, kind != Kind::ColorMap);
            Some(fix.into_iter().fold(found, Diagnostic::with_fix))
        }
        (Some(Kind::ColorMap), Some(value)) => values::color_map(value),
        _ => None,
    }
}

fn unknown_property(class: &Class, property: &Property) -> Diagnostic {
    let name = property.name.as_str();
    let message = format!("{} has no property {}", class.name(), quoted(name));
    let found = rules::UNKNOWN_PROPERTY.at(property.name.whole(), message);
    let near = names::nearest(name, class.properties().map(|(name, _)| name));
    let owners = classes().iter().filter(|other| other.property(name).is_some());
    let owners: Vec<_> = owners.map(Class::name).collect();
    property.name.locate(if schema::spawner_keys().any(|key| key.eq_ignore_ascii_case(name)) {
        found.with_help("move it out of `properties`, into the spawner")
    } else if owners.is_empty() {
        // A name with a dot is no key in Lua without brackets.
        found.with_near_name(near.filter(|near| !near.contains('.')))
    } else {
        found.with_help(format!("it is a property of {}", owners.join(", ")))
    })
}

fn operator_strings(spawner: &Spawner, findings: &mut Findings) {
    let strings = spawner.properties.iter().filter_map(|property| {
        Some((property.value.as_ref()?, property.kind?.numeric()?.1, property.parse()?))
    });
    let strings: Vec<_> = strings.collect();
    for (position, (value, store, parsed)) in strings.iter().enumerate() {
        let uses_slots = value.as_str().contains(['a', 'x', 'q']);
        let others =
            strings.iter().enumerate().filter(|(other, _)| uses_slots && *other != position);
        let (text, count) = (value.as_str(), Some(spawner.count));
        let mut report = Report::new();
        let string = Subject { text, expression: &parsed.tree, store: *store, count };
        string.check(Writes::of(others.map(|(_, (_, _, parsed))| &parsed.tree)), &mut report);
        let all = parsed.diagnostics.iter().cloned().chain(report.into_diagnostics());
        findings.extend(all.map(|found| value.locate(found)));
    }
}
