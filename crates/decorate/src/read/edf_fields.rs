//! The fields that Eternity's things, weapons and frames have. Any other stops the engine.

use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Severity, names};

use super::SectionKind;
use crate::rules;
use crate::syntax::token::Token;

const THING: &str = "acs_spawndata activatesound activesound activestate addflags aimshift \
    alphavelocity attacksound basictype bloodbehavior bloodcolor bloodtype.crush bloodtype.impact \
    bloodtype.normal bloodtype.rip bulletzoffset cflags collectionspawn compatname correct_height \
    crashstate crunchstate damage damagefactor damagefactor.remove damagemod deactivatesound \
    deathsound deathstate defaultsprite dehackednum dmg_deathstates dmg_deathstates.add \
    dmg_deathstates.remove dmg_painstates dmg_painstates.add dmg_painstates.remove dmgspecial \
    doomednum dropitem dropitem.remove droptype fastspeed firstdecoratestate flags flags2 flags3 \
    flags4 flags5 gibhealth healstate height inactivestate inherits itemrespawnat mass meleerange \
    meleestate missileheight missilestate missiletype mod name nukespecial obituary_melee \
    obituary_normal painchance painsound painstate particlefx pickupeffect radius raisestate \
    reactiontime remflags respawnchance respawntime ripsound seesound seestate skinsprite \
    spawnhealth spawnstate speed states topdamage topdamagemask trail.sparsity trail.spawnchance \
    trail.type trail.zoffset tranmap translation translucency xdeathstate xscale yscale";

const WEAPON: &str = "addflags ammotype ammotype2 ammouse ammouse2 attackstate attackstate2 \
    dehackednum downstate firstdecoratestate flags flashstate flashstate2 fullscreenoffset \
    hapticrecoil haptictime holdstate holdstate2 inherits mod name nextincycle previncycle \
    readysound readystate recoil reloadstate remflags selectionorder sisterweapon slotnumber \
    slotselectionorder states upsound upstate userstate1 userstate2 userstate3 userstate4 zoomstate";

const FRAME: &str = "action args cmp dehackednum fullbright misc1 misc2 name nextframe \
    particle_event sprite spriteframe tics";

/// What authors bring along from ZDoom, and what Eternity calls it.
const FROM_ZDOOM: [(&str, &str); 6] = [
    ("health", "spawnhealth"),
    ("hitpoints", "spawnhealth"),
    ("scale", "xscale"),
    ("alpha", "translucency"),
    ("obituary", "obituary_normal"),
    ("hitobituary", "obituary_melee"),
];

/// Whether `word`, where a field may start, is followed by a value. A flag such as `-decorate` or
/// `cleardropitems` is not.
pub(super) fn takes_value(kind: SectionKind, word: &str) -> bool {
    let is_switch = word.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("clear"));
    fields(kind).is_some() && word.starts_with(char::is_alphabetic) && !is_switch
}

/// The finding for `word`, which stands where a field of this `kind` of section starts, if it is none.
pub(super) fn unknown(kind: SectionKind, word: Token<'_>, file: &str) -> Option<Diagnostic> {
    let known = fields(kind)?.split(' ');
    if known.clone().any(|field| word.is_word(field)) {
        return None;
    }
    let renamed = FROM_ZDOOM.iter().find(|(zdoom, _)| word.is_word(zdoom)).map(|names| names.1);
    let renamed = renamed.filter(|name| known.clone().any(|field| field == *name));
    let near =
        renamed.or_else(|| names::within((word.text.len() / 4).clamp(1, 2), word.text, known));
    let starts_line =
        file[..word.span.start()].trim_end_matches([' ', '\t']).ends_with(['\n', '{', ';']);
    let found = rules::UNKNOWN_FIELD
        .at(word.span, format!("Eternity has no field {} here", quoted(word.text)));
    // A newer engine may have a further field, or one more of a numbered series.
    let is_slip = near.is_some() && !word.text.ends_with(|last: char| last.is_ascii_digit());
    if is_slip {
        Some(found.with_label("the engine refuses to start").with_near_name(near))
    } else {
        let help = "unless it is new, the engine refuses to start";
        starts_line.then(|| found.with_severity(Severity::Warning).with_help(help))
    }
}

fn fields(kind: SectionKind) -> Option<&'static str> {
    match kind {
        SectionKind::Thing | SectionKind::ThingDelta => Some(THING),
        SectionKind::Weapon | SectionKind::WeaponDelta => Some(WEAPON),
        SectionKind::Frame | SectionKind::FrameDelta => Some(FRAME),
        _ => None,
    }
}
