//! An actor's flags and properties.

use modlang_base::text::quoted;
use modlang_base::{Severity, names};

use super::ActorChecker;
use super::classes::Absence;
use crate::engine::{FLAGS, PROPERTIES, Parameter, Property};
use crate::read::Name;
use crate::read::body::{MemberKind, Setting};
use crate::rules;

/// The properties that take one of a few words.
const CHOICES: [(&str, &str); 4] = [
    ("BounceType", "None Doom Heretic Hexen DoomCompat HereticCompat HexenCompat Grenade Classic"),
    ("Game", "Doom Heretic Hexen Raven Strife Chex Any"),
    (
        "RenderStyle",
        "None Normal Fuzzy SoulTrans OptFuzzy Stencil Translucent Add Shaded TranslucentStencil Shadow \
        Subtract AddStencil AddShaded Multiply InverseMultiply ColorBlend Source ColorAdd",
    ),
    ("Weapon.BobStyle", "Normal Inverse Alpha InverseAlpha Smooth InverseSmooth Quake"),
];

/// The properties whose classes are only looked up as the game runs.
const LOOKED_UP_IN_PLAY: [&str; 9] = [
    "BloodType",
    "DropItem",
    "MissileType",
    "MorphProjectile.MonsterClass",
    "MorphProjectile.PlayerClass",
    "Player.MorphWeapon",
    "Player.StartItem",
    "Player.WeaponSlot",
    "PowerMorph.PlayerClass",
];

impl ActorChecker<'_, '_> {
    pub fn check_defaults(&mut self) {
        let body = &self.placed.body;
        for flag in &body.flags {
            self.check_flag(flag);
        }
        for setting in &body.properties {
            let rows = PROPERTIES.get(&setting.name.text);
            match rows.iter().find(|row| self.has(&row.member)) {
                Some(property) => self.check_values(property, setting),
                None if self
                    .class
                    .declares(MemberKind::Property, last_part(&setting.name.text)) => {}
                None => {
                    let elsewhere: Vec<_> = rows.iter().map(|row| &row.member).collect();
                    self.unknown(
                        MemberKind::Property,
                        &setting.name.text,
                        setting.name.span,
                        &elsewhere,
                    );
                }
            }
        }
    }

    fn check_flag(&mut self, flag: &Name) {
        let name = last_part(&flag.text);
        let prefix = flag.text.strip_suffix(name).and_then(|prefix| prefix.strip_suffix('.'));
        let rows = FLAGS
            .get(name)
            .iter()
            .filter(|row| prefix.is_none_or(|prefix| prefix.eq_ignore_ascii_case(row.class)));
        let rows: Vec<_> = rows.collect();
        if !rows.iter().any(|row| self.has(row)) && !self.class.declares(MemberKind::Flag, name) {
            self.unknown(MemberKind::Flag, &flag.text, flag.span, &rows);
        }
    }

    fn check_values(&mut self, property: &Property, setting: &Setting) {
        let is_optional = LOOKED_UP_IN_PLAY.iter().any(|name| setting.name.is(name));
        for word in &setting.words {
            match property.names {
                Parameter::Sound => {
                    self.checker.sounds.push((self.placed.file.clone(), word.clone()))
                }
                Parameter::Class("Powerup") => self.check_powerup(word),
                Parameter::Class(base) if is_optional => {
                    self.check_class(word, base, Absence::Silent)
                }
                Parameter::Class(base) => self.check_class(word, base, Absence::Fatal),
                _ => {}
            }
        }
        if let Some((name, choices)) = CHOICES.iter().find(|(name, _)| setting.name.is(name))
            && let Some(word) = setting.words.first()
            && !choices.split(' ').any(|choice| word.is(choice))
        {
            let found =
                rules::MALFORMED.at(word.span, format!("{} is no `{name}`", quoted(&word.text)));
            let found = found.with_help(format!("it is one of {}", choices.replace(' ', ", ")));
            let severity =
                if self.placed.body.is_zscript() { Severity::Warning } else { Severity::Error };
            self.tell(
                found
                    .with_severity(severity)
                    .with_near_name(names::nearest(&word.text, choices.split(' '))),
            );
        }
    }

    /// DECORATE may leave out the `Power` that a powerup's name starts with.
    fn check_powerup(&mut self, word: &Name) {
        let within = self.class.within;
        let is_powerup = |name: &str| {
            within
                .actor_named(name)
                .is_some_and(|class| class.descends_from("Powerup") != Some(false))
        };
        if !is_powerup(&word.text) && !is_powerup(&format!("Power{}", word.text)) {
            self.check_class(word, "Powerup", Absence::Fatal);
        }
    }
}

fn last_part(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name)
}
