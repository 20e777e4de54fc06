//! What the engine asks of a whole game before it starts one.

use modlang_base::{Diagnostic, Severity};

use crate::eval::{Kind, Value};
use crate::load::Loading;
use crate::rules;

/// The `subtype` of a terrain type that fills cells.
const CELL: Value = Value::Number(0);

pub(super) fn faults(loading: &Loading) -> impl Iterator<Item = Diagnostic> + use<> {
    let is_whole = !loading.trail.is_incomplete;
    [lacking_types(loading), excess_side(loading)].into_iter().flatten().filter(move |_| is_whole)
}

fn lacking_types(Loading { game, trail, .. }: &Loading) -> Option<Diagnostic> {
    let title = trail.title.as_ref()?;
    let lacking = [Kind::Unit, Kind::Terrain].into_iter().find(|&kind| game.types(kind).is_empty());
    if let Some(kind) = lacking {
        let message =
            format!("this game has no {kind} type, so the engine cannot start it by itself");
        return Some(title.finding(&rules::UNPLAYABLE, message).with_severity(Severity::Note));
    }
    if game.property(Kind::Terrain, "subtype")?.contains(&&CELL) {
        return None;
    }
    let place =
        game.definition(game.types(Kind::Terrain).first()?.name.as_bytes()).unwrap_or(title);
    let found = place.finding(&rules::UNPLAYABLE, "no terrain type of this game can fill a cell");
    Some(found.with_help("add one whose `subtype` is `cell`, the default"))
}

fn excess_side(Loading { game, trail, .. }: &Loading) -> Option<Diagnostic> {
    let most = game.global("sides-max")?.as_number()?;
    let (_, place) = trail.sides.get_index(most.try_into().ok()?)?;
    let message =
        format!("this game has {} sides, and its `sides-max` is {most}", trail.sides.len());
    Some(place.finding(&rules::UNPLAYABLE, message).with_label("the first one too many"))
}
