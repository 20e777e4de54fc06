//! Playing a label, for `modlang decorate run` and `preview`.

use modlang::Parsed;
use modlang::base::text::{counted, quoted};
use modlang::decorate::rand_pcg::Pcg32;
use modlang::decorate::rand_pcg::rand_core::SeedableRng;
use modlang::decorate::{self, Class, Ending, RunOptions, Timeline};
use serde::Serialize;

use super::loaded::unknown;
use crate::Error;

/// What is shown in one tic.
#[derive(Serialize)]
struct TicJson<'t> {
    tic: usize,
    sprite: Option<&'t str>,
    frame: char,
    bright: bool,
    /// The state, as a `goto` would name it.
    state: Option<String>,
    /// The actions that ran as the tic began.
    actions: Vec<&'t str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    offset: Option<(i32, i32)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    glides_from: Option<(i32, i32)>,
}

/// Plays `class` from `label`.
pub fn play(
    class: Class<'_>,
    label: &str,
    options: &RunOptions,
    seed: u64,
) -> Result<Parsed<Timeline>, Error> {
    let missing = || match class.built_in_owner(label) {
        Some(owner) => Error::Usage(format!(
            "{} comes from the built-in `{owner}`; give the engine's own pk3 with --base to play it",
            quoted(label)
        )),
        None => unknown("label", label, class.labels().map(|known| known.name.as_str())),
    };
    class.play(label, options, &mut Pcg32::seed_from_u64(seed)).ok_or_else(missing)
}

/// What a `timeline` of the states `within` shows in each tic.
pub fn tics_json<'t>(
    within: &'t decorate::Mod,
    timeline: &'t Timeline,
    is_weapon: bool,
) -> impl Serialize + 't {
    let mut steps = timeline.steps.iter().peekable();
    let tics = timeline.pictures.iter().enumerate().map(|(tic, (state, picture))| {
        let entered = std::iter::from_fn(|| steps.next_if(|step| step.tic == tic));
        let acted = entered.filter(|step| step.acts).map(|step| &within.states()[step.state]);
        TicJson {
            tic,
            sprite: picture.sprite.as_ref().map(|sprite| sprite.as_str()),
            frame: picture.frame,
            bright: picture.bright,
            state: within.name_of(*state),
            actions: acted.filter_map(|state| Some(&*state.action.as_ref()?.name)).collect(),
            offset: is_weapon.then_some(picture.position),
            glides_from: Some(picture.glides_from).filter(|&from| from != picture.position),
        }
    });
    tics.collect::<Vec<_>>()
}

/// How long a timeline lasts, and how it ends.
pub fn summary(timeline: &Timeline) -> String {
    let ending = match timeline.ending {
        Ending::Removed => "then it is removed".into(),
        Ending::Rests => "and the last frame stays for ever".into(),
        Ending::Repeats(tic) => format!("then it repeats from tic {tic}"),
        Ending::Unknown => "then it goes to a state that is not in this mod".into(),
        Ending::Stalls => "then it is caught in states of 0 tics".into(),
        Ending::NeedsGame => "then it depends on an action that only the game can run".into(),
        _ => "and it goes on".into(),
    };
    let tics = counted(timeline.pictures.len(), "tic");
    format!("{tics} ({:.2} seconds), {ending}", timeline.seconds())
}

/// Where playing starts if nobody says: at Spawn, or a weapon's Ready, or else the first label.
pub fn first_label(class: Class<'_>) -> &str {
    let usual = if class.is_weapon() { ["Ready", "Spawn"] } else { ["Spawn", "Ready"] };
    let usual = usual.into_iter().filter_map(|name| class.label(name));
    usual.chain(class.labels()).next().map_or("Spawn", |label| &label.name)
}
