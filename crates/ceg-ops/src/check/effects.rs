//! Lints on an effect as a whole: its own keys, its ground flash, and other definitions of its name.

use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Severity, names};

use super::{Findings, values};
use crate::load::table::{Entry, Table};
use crate::schema::GROUND_FLASH_KEYS;
use crate::{Effect, Flag, Game, Property, Spawner, Status, Text, rules};

const DEFAULT_EXPLOSIONS: &str = "usedefaultexplosions";

pub(super) fn check(game: &Game, effect: &Effect, findings: &mut Findings) {
    let kept = game.effect(effect.name.as_str()).filter(|_| effect.status == Status::Replaced);
    findings.extend(kept.map(|kept| duplicate(effect, kept)));
    findings.extend(effect.settings.entries().iter().filter_map(setting));
    if let Some((key, flash)) = &effect.ground_flash {
        match flash.entries().iter().find(|it| it.name == "class" || it.name == "properties") {
            Some(entry) => findings.push(flash_as_spawner(entry)),
            None => {
                findings.extend(flash.entries().iter().filter_map(flash_setting));
                findings.extend(invisible_flash(effect, key));
            }
        }
    }
}

fn duplicate(lost: &Effect, kept: &Effect) -> Diagnostic {
    let (name, path) = (quoted(lost.name.as_str()), quoted(kept.name.file().path()));
    let found = if are_the_same(lost, kept) {
        let message = format!("{name} is defined again, in the same way, in {path}");
        lost.name.finding(&rules::DUPLICATE_EFFECT, message).with_severity(Severity::Note)
    } else {
        let message =
            format!("{name} is defined differently in {path}, so this definition is lost");
        lost.name.finding(&rules::DUPLICATE_EFFECT, message)
    };
    (found.with_related_in(kept.name.file(), kept.name.span(), "the engine keeps this one"))
        .with_help("rename or remove one of them")
}

fn are_the_same(a: &Effect, b: &Effect) -> bool {
    let same_name = |a: &Text, b: &Text| a.as_str().eq_ignore_ascii_case(b.as_str());
    let same_property = |a: &Property, b: &Property| {
        same_name(&a.name, &b.name)
            && a.value.as_ref().map(Text::as_str) == b.value.as_ref().map(Text::as_str)
    };
    let same_spawner = |a: &Spawner, b: &Spawner| {
        same_name(&a.name, &b.name)
            && a.settings.says_the_same_as(&b.settings)
            && pair_up(&a.properties, &b.properties, same_property)
    };
    let same_flash = |(_, a): &(Text, Table), (_, b): &(Text, Table)| a.says_the_same_as(b);
    a.settings.says_the_same_as(&b.settings)
        && pair_up(a.ground_flash.as_slice(), b.ground_flash.as_slice(), same_flash)
        && pair_up(&a.spawners, &b.spawners, same_spawner)
}

fn pair_up<T>(a: &[T], b: &[T], are_equal: impl Fn(&T, &T) -> bool) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| are_equal(a, b))
}

fn setting(entry: &Entry) -> Option<Diagnostic> {
    if entry.name == DEFAULT_EXPLOSIONS {
        return values::flag(&entry.name, entry.value.text()?);
    }
    Some(ignored(entry, "an effect", [DEFAULT_EXPLOSIONS]))
}

fn flash_setting(entry: &Entry) -> Option<Diagnostic> {
    match entry.name.as_str() {
        "color" => {
            let has_operator = |color: &&Text| color.as_str().contains(['r', 'i', 'd']);
            let message = "the `color` of `groundflash` takes three plain numbers";
            Some(entry.value.text().filter(has_operator)?.finding(&rules::PLAIN_VALUE, message))
        }
        name if GROUND_FLASH_KEYS.contains(&name) => {
            values::plain_number(name, entry.value.text()?)
        }
        // Another revision of the engine reads the flags of any spawner here.
        name if Flag::named(name).is_some() => {
            Some(ignored(entry, "`groundflash`", []).with_severity(Severity::Note))
        }
        _ => Some(ignored(entry, "`groundflash`", GROUND_FLASH_KEYS)),
    }
}

fn ignored<const N: usize>(entry: &Entry, place: &str, known: [&str; N]) -> Diagnostic {
    let message = format!("the engine ignores {} in {place}", quoted(entry.key.as_str()));
    let found = rules::IGNORED_KEY.at(entry.key.whole(), message);
    entry.key.locate(found.with_near_name(names::nearest(&entry.name, known)))
}

fn flash_as_spawner(entry: &Entry) -> Diagnostic {
    let message =
        format!("`groundflash` is no spawner, so the engine ignores its `{}`", entry.name);
    (entry.key.finding(&rules::RESERVED_GROUNDFLASH, message))
        .with_help("give the spawner another name")
}

fn invisible_flash(effect: &Effect, key: &Text) -> Option<Diagnostic> {
    (!effect.shows_ground_flash()).then(|| {
        (key.finding(&rules::NEVER_SPAWNS, "this ground flash never shows"))
            .with_severity(Severity::Note)
            .with_help("it needs a `ttl` above 0 and a `flashsize` above 1")
    })
}
