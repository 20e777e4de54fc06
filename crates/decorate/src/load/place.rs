//! Putting one section's blocks into the mod's table, and binding their gotos.

use modlang_base::report::Report;
use modlang_base::text::{counted, quoted};
use modlang_base::{Diagnostic, Severity};
use rustc_hash::FxHashMap;

use super::class::{ClassKind, LabelDefinition};
use super::gather::Definition;
use super::hints::unproven;
use super::link::Linker;
use super::lookup::Lookup;
use super::model::{Home, Placed, PlacedGoto};
use crate::read::Name;
use crate::resolve::draft::{Base, Draft, DraftLabel, Meaning};
use crate::resolve::state::{Link, State, Target};
use crate::rules;
use crate::syntax::ast::Dialect;
use crate::syntax::text::BlockText;

/// A section whose blocks are being placed.
struct Job<'d> {
    class: usize,
    definition: &'d Definition,
    draft: Draft<'d>,
    /// The index that the draft's first state gets.
    first: usize,
    /// The field that puts the states into global frames.
    first_frame: Option<&'d Name>,
}

impl Linker<'_> {
    pub fn place(&mut self, class: usize, definition: &Definition) {
        let section = &definition.section;
        let blocks = match (self.loaded.dialect, &section.blocks[..]) {
            (_, []) => return,
            _ if self.room.is_spent() => {
                self.loaded.classes[class].is_open = true;
                return;
            }
            (Dialect::Eternity, [.., last]) => std::slice::from_ref(last),
            (Dialect::ZDoom, all) => all,
        };
        let first_frame = section.value("firstdecoratestate").or(section.value("firststate"));
        let (draft, is_sound) = self.draft(definition, blocks, first_frame.is_some());
        let mut job =
            Job { class, definition, draft, first: self.loaded.states.len(), first_frame };
        let mut placed = Placed {
            class,
            file: definition.file.clone(),
            span: section.span,
            from_base: definition.from_base,
            blocks: if self.room.is_spent() { Vec::new() } else { blocks.to_vec() },
            states: 0..0,
            fills_frames: first_frame.is_some(),
            labels: job.draft.labels.iter().map(|label| (Name::of(label.name), None)).collect(),
            first_labels: FxHashMap::default(),
            gotos: Vec::new(),
        };
        if is_sound {
            job.first = self.first_frame(&job).unwrap_or(job.first);
            self.add_states(&mut job, &mut placed);
            self.install_labels(&job, &[]);
            let landed = self.bind_gotos(&job, &mut placed);
            self.install_labels(&job, &landed);
            self.remove_labels(&job);
        } else {
            // The owner keeps what it inherited, but one mistake should not be reported all over.
            self.loaded.classes[class].is_open = true;
        }
        let index = self.loaded.placed.len();
        let in_file = self.loaded.placed_in.entry(definition.file.name().into()).or_default();
        in_file.insert(section.span.start(), index);
        self.loaded.classes[class].placed.push(index);
        self.loaded.placed.push(placed);
    }

    /// The blocks' states, and whether the engine accepts them.
    fn draft<'d>(
        &mut self,
        definition: &Definition,
        blocks: &'d [BlockText],
        fills_frames: bool,
    ) -> (Draft<'d>, bool) {
        let mut draft = Draft::new(self.loaded.dialect, self.room);
        let mut report = Report::new();
        let mut is_whole = true;
        for text in blocks {
            if draft.room.is_spent() {
                break;
            }
            let block = report.absorb(text.parse());
            is_whole &= !block.is_broken();
            draft.push(&block, &mut report);
        }
        draft.close();
        self.room = draft.room;
        is_whole &= !self.room.is_spent();
        for (index, goto) in draft.gotos.iter().enumerate() {
            if fills_frames && goto.after_label {
                let message = "in global frames, a `goto` cannot follow a label";
                let found = rules::MISSING_FRAME.at(goto.span, message);
                report.push(found.with_help("put a frame of 0 tics between them"));
            } else if is_whole && !fills_frames {
                report.extend(draft.overrun(goto, draft.landing(index)));
            }
        }
        let is_sound = is_whole && !report.diagnostics().iter().any(Diagnostic::is_error);
        for found in report.into_diagnostics() {
            self.tell(definition, blocks[0].finish(found));
        }
        (draft, is_sound)
    }

    /// The global frame at which the states go, if they are to go there and can.
    fn first_frame(&mut self, job: &Job<'_>) -> Option<usize> {
        let name = job.first_frame?;
        let Some(first) = self.loaded.frames.get_index_of(&name.key()) else {
            let is_certain = matches!(self.loaded.frame(&name.text), Lookup::Missing);
            let unknown = self.unknown_frame(name, is_certain);
            self.tell(job.definition, unknown);
            return None;
        };
        let frames = self.fillable.get(first..first + job.draft.states.len());
        let closed = frames.map(|frames| frames.iter().filter(|&&fillable| !fillable).count());
        let fault = match closed {
            Some(0) => return Some(first),
            Some(closed) => {
                let closed = counted(closed, "frame");
                let message =
                    format!("the block covers {closed} without `+decorate`, left unfilled");
                rules::GLOBAL_FRAMES.at(name.span, message).with_severity(Severity::Warning)
            }
            None => {
                let (states, left) = (job.draft.states.len(), self.fillable.len() - first);
                let message =
                    format!("the block has {states} states, but the frames end after {left}");
                rules::GLOBAL_FRAMES.at(name.span, message)
            }
        };
        self.tell(job.definition, fault);
        closed.map(|_| first)
    }

    fn add_states(&mut self, job: &mut Job<'_>, placed: &mut Placed) {
        let (first, count) = (job.first, job.draft.states.len());
        placed.states = first..first + count;
        for (index, label) in job.draft.labels.iter().enumerate() {
            if let Meaning::State(own) = label.meaning {
                placed.first_labels.entry(first + own).or_insert(index);
                placed.labels[index].1 = Some(first + own);
            }
        }
        let mut home =
            Home { placed: self.loaded.placed.len(), label_start: first, run_start: first };
        for (index, mut state) in (first..).zip(std::mem::take(&mut job.draft.states)) {
            state.next = match state.next {
                Target::State(next) => Target::State(first + next),
                Target::Null if placed.fills_frames && state.link == Link::FallsThrough => {
                    if index + 1 < self.fillable.len() {
                        Target::State(index + 1)
                    } else {
                        Target::Unknown
                    }
                }
                other => other,
            };
            if placed.first_labels.contains_key(&index) {
                home.label_start = index;
            }
            let ends_run = state.link != Link::FallsThrough;
            self.set_state(index, state, home);
            home.run_start = if ends_run { index + 1 } else { home.run_start };
        }
    }

    fn set_state(&mut self, index: usize, state: State, home: Home) {
        match self.fillable.get(index) {
            Some(true) => {
                (self.loaded.states[index], self.loaded.homes[index]) = (state, Some(home))
            }
            Some(false) => {}
            None => {
                self.loaded.states.push(state);
                self.loaded.homes.push(Some(home));
            }
        }
    }

    /// Installs the labels that count. An alias waits until its `goto` has `landed`.
    fn install_labels(&mut self, job: &Job<'_>, landed: &[Target]) {
        for (key, &winner) in &job.draft.winners {
            let label = job.draft.labels[winner];
            let target = match label.meaning {
                Meaning::State(state) => Target::State(job.first + state),
                Meaning::Removed => Target::Null,
                Meaning::Dangling => Target::Unknown,
                Meaning::Alias(goto) => landed.get(goto).copied().unwrap_or(Target::Unknown),
            };
            self.labels_of(job.class, job.definition)
                .insert(key.clone(), job.define(label, target));
        }
    }

    /// Eternity removes labels last of all, and none from weapons.
    fn remove_labels(&mut self, job: &Job<'_>) {
        if self.loaded.classes[job.class].kind == ClassKind::Thing {
            for &label in job.draft.labels.iter().filter(|label| label.meaning == Meaning::Removed)
            {
                let key = Dialect::Eternity.label_key(label.name.text);
                self.labels_of(job.class, job.definition)
                    .insert(key, job.define(label, Target::Null));
            }
        }
    }

    /// Points each state that ends in a `goto` at its target, and gives every goto's.
    fn bind_gotos(&mut self, job: &Job<'_>, placed: &mut Placed) -> Vec<Target> {
        let mut landed = Vec::with_capacity(job.draft.gotos.len());
        for (index, written) in job.draft.gotos.iter().enumerate() {
            let (label, landing) = (Name::of(written.goto.label), job.draft.landing(index));
            let base = match landing.base {
                Base::Inside(state) => Target::State(job.first + state),
                Base::Outside(named) if named == index => {
                    self.outside(job, &label, written.goto.offset)
                }
                Base::Outside(named) => {
                    let found = self
                        .loaded
                        .class_at(job.class)
                        .goto(job.draft.gotos[named].goto.label.text);
                    found.target().unwrap_or(Target::Null)
                }
                Base::Endless => {
                    let message = "this `goto` leads from label to label and never to a frame";
                    self.tell(job.definition, rules::GOTO_TARGET.at(label.span, message));
                    Target::Null
                }
            };
            let target = base.state().map_or(base, |base| {
                self.loaded.offset(base, landing.offset).map_or(Target::Unknown, Target::State)
            });
            let from = written.from.map(|from| job.first + from);
            if let Some(from) = from.filter(|&from| self.fillable.get(from) != Some(&false)) {
                self.loaded.states[from].next = target;
            }
            landed.push(target);
            let offset = landing.offset.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
            placed.gotos.push(PlacedGoto { from, label, offset, span: written.span, base });
        }
        landed
    }

    /// The state of a label that the blocks do not define.
    fn outside(&mut self, job: &Job<'_>, label: &Name, offset: i32) -> Target {
        let class = self.loaded.class_at(job.class);
        let found = class.goto(&label.text);
        let target = found.target().unwrap_or(Target::Null);
        if job.definition.from_base
            || matches!(found, Lookup::Label(_) | Lookup::BuiltIn(_) | Lookup::Unnamed(_))
        {
            return target;
        }
        let near = class.near_label(&label.text, &mut self.hints);
        let (shown, owner) = (quoted(&label.text), quoted(class.name()));
        let at = |message| rules::GOTO_TARGET.at(label.span, message);
        let is_removed = class.definition(&self.loaded.dialect.label_key(&label.text)).is_some();
        let fault = match found {
            Lookup::Unknown
                if label.text.contains("::") || self.loaded.dialect.is_native(&label.text) =>
            {
                return target;
            }
            Lookup::Unknown => {
                unproven(at(format!("{shown} is not here, but may be inherited")), near)
            }
            Lookup::BadScope => at(format!("{shown} does not name an ancestor of {owner}"))
                .with_help("before `::`, write `Super` or a class that this one inherits from"),
            _ if is_removed && offset != 0 && self.loaded.dialect == Dialect::ZDoom => {
                at(format!("`stop` has removed the label {shown}, so no offset can count from it"))
                    .with_label("the engine refuses to start")
            }
            _ if is_removed => {
                at(format!("`stop` has removed the label {shown}, so this removes the thing"))
                    .with_severity(Severity::Warning)
            }
            _ => at(format!("{owner} has no label {shown}"))
                .with_label("the thing is removed when it gets here")
                .with_near_name(near),
        };
        self.tell(job.definition, job.definition.section.blocks[0].finish(fault));
        target
    }
}

impl Job<'_> {
    fn define(&self, label: DraftLabel<'_>, target: Target) -> LabelDefinition {
        let (name, file) = (label.name.text.into(), self.definition.file.clone());
        LabelDefinition { name, target, file, span: label.name.inner_span() }
    }
}
