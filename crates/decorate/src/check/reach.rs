//! States that nothing leads to, and a last state that leads nowhere.

use std::ops::Range;

use modlang_base::text::{counted, quoted};
use modlang_base::{Diagnostic, Severity, names};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Checker;
use super::family::Families;
use crate::load::class::{Class, ClassKind};
use crate::load::model::{Mod, Placed};
use crate::read::Name;
use crate::read::body::MemberKind;
use crate::resolve::action::{Action, Destination};
use crate::resolve::catalog::Moves;
use crate::resolve::label::NativeLabel;
use crate::resolve::state::{Link, State, Target};
use crate::rules;
use crate::syntax::ast::{Dialect, Tics};

/// For each state, whether it can be entered.
pub(super) struct Reached {
    /// From the labels that the engine enters.
    by_engine: Vec<bool>,
    /// From any label, as a script could.
    by_label: Vec<bool>,
    /// From another state.
    by_state: Vec<bool>,
    /// The labels, by their first state, among whose frames an offset lands.
    tables: FxHashSet<usize>,
}

struct Walk<'a, 'm> {
    within: &'m Mod,
    families: &'a Families<'m>,
    /// The states of the labels that no argument has named yet, by key and then by family.
    unnamed: FxHashMap<&'m str, FxHashMap<usize, Vec<usize>>>,
    /// The label that each state's `goto` counts from.
    goto_bases: FxHashMap<usize, usize>,
    /// The blocks in which an offset is worked out as the game runs.
    computed: FxHashSet<usize>,
    seen: Vec<bool>,
    /// Whether a state that was seen leads to this one.
    has_way_in: Vec<bool>,
    to_visit: Vec<usize>,
}

pub(super) fn reached<'m>(within: &'m Mod, families: &Families<'m>) -> Reached {
    let gotos = within.placed.iter().flat_map(|placed| &placed.gotos);
    let goto_bases = gotos.filter_map(|goto| goto.from.zip(goto.base.state())).collect();
    let (unnamed, computed, to_visit) = Default::default();
    let seen = vec![false; within.states.len()];
    let mut walk = Walk {
        within,
        families,
        unnamed,
        goto_bases,
        computed,
        has_way_in: seen.clone(),
        seen,
        to_visit,
    };
    // DeHackEd and the engine's own code can enter any global frame.
    walk.to_visit.extend(0..within.frames.len());
    for (index, class) in within.classes.iter().enumerate() {
        let family = families.of(index);
        for (key, label) in class.labels.iter().chain(&class.patches) {
            let states = if within.dialect.is_native(key)
                || within.class_at(index).built_in_label(key).is_some()
            {
                &mut walk.to_visit
            } else {
                walk.unnamed.entry(key).or_default().entry(family).or_default()
            };
            states.extend(label.target.state());
        }
    }
    for placed in &within.bodies {
        placed.body.strings.iter().for_each(|string| walk.name(string, None));
    }
    walk.finish();
    let by_engine = walk.seen.clone();
    let labels = within.placed.iter().flat_map(|placed| &placed.labels);
    walk.to_visit.extend(labels.filter_map(|label| label.1));
    walk.finish();
    Reached { by_engine, by_label: walk.seen, by_state: walk.has_way_in, tables: tables(within) }
}

fn tables(within: &Mod) -> FxHashSet<usize> {
    let gotos = within.placed.iter().flat_map(|placed| &placed.gotos);
    let by_goto = gotos.filter_map(|goto| Some((goto.base.state()?, goto.offset)));
    let by_jump = within.states.iter().enumerate().flat_map(|(index, state)| {
        let jumps = state.action.iter().flat_map(|action| &action.jumps);
        jumps.filter_map(move |jump| {
            if let Destination::Offset(offset) = jump.to { Some((index, offset)) } else { None }
        })
    });
    let landings = by_goto.chain(by_jump).filter_map(|(base, offset)| {
        let (from, to) = (within.homes[base]?, within.homes[within.offset(base, offset.into())?]?);
        let passes_an_end = to.run_start > from.run_start || within.states[base].always_jumps();
        passes_an_end.then_some(to.label_start)
    });
    landings.collect()
}

impl Walk<'_, '_> {
    fn finish(&mut self) {
        while let Some(index) = self.to_visit.pop() {
            if std::mem::replace(&mut self.seen[index], true) {
                continue;
            }
            let (state, waiting) = (&self.within.states[index], self.to_visit.len());
            if goes_on(state) || state.always_jumps() && self.may_not_jump(index) {
                self.to_visit.extend(state.next.state());
                self.to_visit.extend(self.goto_bases.get(&index));
            }
            if let Some(action) = &state.action {
                self.follow(index, action);
            }
            self.to_visit[waiting..].iter().for_each(|&next| self.has_way_in[next] = true);
        }
    }

    /// Whether a jump that is always taken may find no label, or stands where things spawn.
    fn may_not_jump(&self, state: usize) -> bool {
        let Some(placed) = self.within.placed_of(state) else { return true };
        let class = self.within.class_at(placed.class);
        skips_action(class, state)
            || class.jumps(state).any(|(_, to)| matches!(to.target(), None | Some(Target::Unknown)))
    }

    fn follow(&mut self, state: usize, action: &Action) {
        let within = self.within;
        let home = within.homes[state].map(|home| home.placed);
        let class = home.map(|home| within.class_at(within.placed[home].class));
        let family = class.map(|class| self.families.of(class.index));
        for jump in &action.jumps {
            self.to_visit.extend(class.and_then(|class| class.jump(state, jump).target()?.state()));
            if let Some(name) = jump.to.name() {
                self.name(name, family.filter(|_| jump.moves != Moves::Other));
            } else if let (Destination::Computed, Some(home)) = (&jump.to, home)
                && self.computed.insert(home)
            {
                self.to_visit.extend(within.placed[home].states.clone());
            }
        }
        // An action that is not listed may take a label too.
        if within.dialect.action(&action.name).is_none() {
            action.args.iter().for_each(|argument| self.name(argument, family));
        }
    }

    /// Enters each label of this name in a family, or else in every family.
    fn name(&mut self, label: &str, family: Option<usize>) {
        let key = self.within.dialect.label_key(label);
        let Some(families) = self.unnamed.get_mut(key.as_str()) else { return };
        match family {
            Some(family) => self.to_visit.extend(families.remove(&family).unwrap_or_default()),
            None => self.to_visit.extend(std::mem::take(families).into_values().flatten()),
        }
    }
}

/// Whether a thing that spawns in this state does so without running its action.
fn skips_action(class: Class<'_>, state: usize) -> bool {
    let spawn = class.label("Spawn").map(|spawn| spawn.target);
    spawn == Some(Target::State(state)) && !class.within.states[state].no_delay
}

/// Whether a state can pass on to its `next`.
fn goes_on(state: &State) -> bool {
    let sets_tics = |action: &Action| action.name.ends_with("SetTics") || action.is_function();
    let stays = state.tics == Tics::Fixed(-1) && !state.action.as_deref().is_some_and(sets_tics);
    !stays && !state.always_jumps()
}

impl Checker<'_> {
    pub fn check_reach(&mut self, index: usize, reached: &Reached) {
        let within = self.within;
        let placed = &within.placed[index];
        if placed.fills_frames || placed.states.is_empty() {
            return;
        }
        let class = within.class_at(placed.class);
        let mut start = placed.states.start;
        for stretch in reached.by_label[placed.states.clone()].chunk_by(|a, b| a == b) {
            let range = start..start + stretch.len();
            if !stretch[0] && !is_in_table(within, range.clone(), &reached.tables) {
                self.tell(placed, dead(class, range));
            }
            start += stretch.len();
        }
        let mut told = None;
        for (label, state) in &placed.labels {
            // A label that was defined again, or removed, has a finding of its own.
            let counts = class.label(&label.text).is_some_and(|own| own.span == label.span);
            if counts && state.is_some_and(|state| !reached.by_engine[state]) && told != *state {
                told = *state;
                let found = self.unused(class, label);
                self.tell(placed, found);
            }
        }
        if let Some(found) = skipped_action(class, placed, reached) {
            self.tell(placed, found);
        }
        if reached.by_label[placed.states.end - 1]
            && let Some(found) = runs_off_the_end(within, placed)
        {
            self.tell(placed, found);
        }
    }

    fn unused(&self, class: Class<'_>, label: &Name) -> Diagnostic {
        let fits = |native: &&NativeLabel| native.is_for_weapons() == class.is_weapon();
        let natives = NativeLabel::ALL.iter().filter(fits).map(|native| native.name());
        // `Death2` is a second death, not a slip.
        let is_numbered = label.text.ends_with(|last: char| last.is_ascii_digit());
        let near = names::within(1, &label.text, natives).filter(|near| {
            let is_own = class.data().labels.contains_key(&self.within.dialect.label_key(near));
            !is_numbered && !is_own
        });
        let is_certain = self.within.dialect == Dialect::Eternity
            && !class.data().is_open
            && !self.within.has_gaps;
        let severity =
            if is_certain || near.is_some() { Severity::Warning } else { Severity::Note };
        rules::UNREACHABLE
            .at(label.span, format!("nothing leads to the label {}", quoted(&label.text)))
            .with_severity(severity)
            .with_help("the engine does not enter it, and no state that it reaches does")
            .with_near_name(near)
    }
}

/// Whether ZDoom states are the unused entries of a table, which offsets or code choose from.
fn is_in_table(within: &Mod, range: Range<usize>, tables: &FxHashSet<usize>) -> bool {
    let Some(home) = within.homes[range.start].filter(|_| within.dialect == Dialect::ZDoom) else {
        return false;
    };
    let is_still = |state: &State| state.tics == Tics::Fixed(-1) && state.action.is_none();
    let are_stills = within.states[range.start.saturating_sub(1)..range.end].iter().all(is_still);
    // The chaingun and the plasma rifle add to the state of their flash.
    let is_flash = within.placed[home.placed]
        .label_of(home.label_start)
        .is_some_and(|label| label.is("Flash"));
    let has_offset_flash =
        || within.class_at(within.placed[home.placed].class).descends_from("Weapon");
    tables.contains(&home.label_start)
        || are_stills && range.len() > 1
        || is_flash && has_offset_flash() && range.len() == 1
}

/// The finding for states that not even a label leads to.
fn dead(class: Class<'_>, range: Range<usize>) -> Diagnostic {
    let within = class.within;
    let states = &within.states[range.clone()];
    let span = states[0].span.cover(states[states.len() - 1].span);
    let is_padding = |state: &State| state.tics == Tics::Fixed(0) && state.action.is_none();
    // ZScript can count from any state, and a frame after a sure jump is a common safeguard.
    let has_code = class.kind() == ClassKind::Actor
        && (class.has_unknown_ancestor() || class.declared(MemberKind::Function).next().is_some());
    let is_safeguard = within.dialect == Dialect::ZDoom
        && within.states[..range.start].last().is_some_and(State::always_jumps)
        && states.len() == 1;
    let severity = if states.iter().all(is_padding) || has_code || is_safeguard {
        Severity::Note
    } else {
        Severity::Warning
    };
    let message = format!("{} here can never be reached", counted(states.len(), "state"));
    let found = rules::UNREACHABLE.at(span, message).with_severity(severity);
    let is_same_block = |above: &usize| {
        within.homes[*above].map(|at| at.placed) == within.homes[range.start].map(|at| at.placed)
    };
    match range.start.checked_sub(1).filter(is_same_block).map(|above| &within.states[above]) {
        Some(above) if above.link != Link::FallsThrough => {
            found.with_help("a keyword ends the frames above, and no label or offset leads here")
        }
        Some(above) if above.always_jumps() => found.with_related(above.span, "this always jumps"),
        Some(above) => found.with_related(above.span, "this frame stays for ever"),
        None => found.with_help("put a label above the first frame"),
    }
}

/// The finding for an action on the first `Spawn` state, if nothing else enters that state.
fn skipped_action(class: Class<'_>, placed: &Placed, reached: &Reached) -> Option<Diagnostic> {
    let first =
        class.label("Spawn")?.target.state().filter(|first| placed.states.contains(first))?;
    let action = class.within.states[first].action.as_ref()?;
    let has_one_label = placed.labels.iter().filter(|label| label.1 == Some(first)).count() == 1;
    // A monster that loses its target goes back to `Spawn`.
    let comes_back = reached.by_state[first] || class.label("See").is_some();
    let help = match class.within.dialect {
        Dialect::Eternity => "put a frame of 0 tics above this one",
        Dialect::ZDoom => "add the flag `nodelay`, or put a frame of 0 tics above this one",
    };
    let next = class.within.states.get(first + 1).and_then(|next| next.action.as_ref());
    let is_repeated = next.is_some_and(|next| next.span == action.span);
    (skips_action(class, first) && !is_repeated && has_one_label && !comes_back).then(|| {
        rules::SPAWN_ACTION
            .at(action.span, "the action of the first `Spawn` state is not run on spawning")
            .with_help(help)
    })
}

fn runs_off_the_end(within: &Mod, placed: &Placed) -> Option<Diagnostic> {
    let last = &within.states[placed.states.end - 1];
    let outcome = match within.classes[placed.class].kind {
        ClassKind::Actor => "the actor goes back to its first state",
        ClassKind::Weapon => "the weapon's sprite disappears",
        _ => "the thing is removed",
    };
    (last.link == Link::FallsThrough && goes_on(last)).then(|| {
        rules::RUNS_OFF_END
            .at(last.span, format!("no keyword follows the last frame, so {outcome}"))
            .with_help("end it with `stop`, `loop`, `wait` or `goto`")
    })
}
