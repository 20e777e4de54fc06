//! Definitions to classes, in the engine's order: frames, classes, frame blocks, then deltas.

use modlang_base::Diagnostic;
use modlang_base::report::Report;
use modlang_base::text::quoted;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Game;
use super::class::{ClassKind, LabelDefinition};
use super::gather::{Definition, Gathered};
use super::hints::{Hints, unproven};
use super::inherit::class_of;
use super::lookup::Lookup;
use super::model::{ClassData, Labels, Mod, Parent};
use crate::read::body::Form;
use crate::read::{Name, Section, SectionKind};
use crate::resolve::label::NativeLabel;
use crate::resolve::room::Room;
use crate::resolve::state::Target;
use crate::rules;
use crate::syntax::ast::Dialect;

pub(super) struct Linker<'r> {
    pub loaded: Mod,
    /// For each global frame, whether it is flagged `+decorate`.
    pub fillable: Vec<bool>,
    /// The classes by the entry that led to them, which a parent or a delta is first looked for in.
    pub local_names: FxHashMap<(usize, ClassKind, String), usize>,
    /// The keys of the parents that have been reported as unknown.
    pub unknown_parents: FxHashSet<String>,
    pub room: Room,
    pub hints: Hints,
    pub report: &'r mut Report,
}

pub(super) fn link(gathered: Gathered, report: &mut Report) -> Mod {
    let Gathered {
        dialect,
        game,
        mut definitions,
        files,
        has_base,
        has_gaps,
        asks_for_game,
        port,
        constants,
        other_classes,
    } = gathered;
    let has_doom_offsets = dialect == Dialect::Eternity && game == Game::Doom;
    let loaded = Mod {
        dialect,
        files,
        has_doom_offsets,
        has_base,
        has_gaps,
        asks_for_game,
        port,
        constants,
        other_classes,
        ..Mod::default()
    };
    let mut linker = Linker {
        loaded,
        fillable: Vec::new(),
        local_names: FxHashMap::default(),
        unknown_parents: FxHashSet::default(),
        room: Room::new(),
        hints: Hints::new(),
        report,
    };

    // All ZScript is compiled before any DECORATE.
    definitions.sort_by_key(|definition| !definition.section.is_zscript());
    let mut extensions = take_extensions(&mut definitions);
    let [mut frames, mut classes, mut frame_blocks, mut deltas] = Default::default();
    for definition in definitions {
        let list: &mut Vec<Definition> = match definition.section.kind {
            SectionKind::Frame => &mut frames,
            SectionKind::Thing | SectionKind::Weapon | SectionKind::Actor => &mut classes,
            SectionKind::FrameBlock => &mut frame_blocks,
            _ => &mut deltas,
        };
        list.push(definition);
    }
    linker.define_frames(&frames);
    let classes = linker.name_classes(classes);
    for class in linker.order_classes(&classes) {
        let definition = &classes[class];
        let own = extensions.remove(&linker.loaded.classes[class].name.key()).unwrap_or_default();
        linker.mix_in(class, &classes, &own);
        linker.take_in_body(class, definition, &own);
        std::iter::once(definition).chain(&own).for_each(|part| linker.define(class, part));
    }
    for block in &frame_blocks {
        let class = linker.add_class(class_of(block));
        linker.define(class, block);
    }
    deltas.iter().for_each(|delta| linker.apply_delta(delta));
    linker.loaded
}

impl Linker<'_> {
    /// Reports a finding in a definition, unless it is the base's affair.
    pub fn tell(&mut self, definition: &Definition, found: Diagnostic) {
        if !definition.from_base {
            self.report.push(found.in_file(&definition.file));
        }
    }

    /// Where a definition's labels go.
    pub fn labels_of(&mut self, class: usize, definition: &Definition) -> &mut Labels {
        let class = &mut self.loaded.classes[class];
        match definition.section.kind {
            SectionKind::ThingDelta | SectionKind::WeaponDelta => &mut class.patches,
            _ => &mut class.labels,
        }
    }

    /// The error or note for a global frame that is named but is not there.
    pub fn unknown_frame(&mut self, name: &Name, is_certain: bool) -> Diagnostic {
        let frames = self.loaded.frames.values().map(|frame| frame.name.as_str());
        let near = self.hints.nearest(&name.text, || frames);
        let shown = quoted(&name.text);
        if is_certain {
            rules::UNKNOWN_FRAME
                .at(name.span, format!("there is no frame {shown}"))
                .with_near_name(near)
        } else {
            unproven(
                rules::UNKNOWN_FRAME.at(name.span, format!("the frame {shown} is not in this mod")),
                near,
            )
        }
    }

    fn add_class(&mut self, class: ClassData) -> usize {
        self.loaded.classes.push(class);
        self.loaded.classes.len() - 1
    }

    fn define(&mut self, class: usize, definition: &Definition) {
        let classes = &mut self.loaded.classes;
        classes[class].is_open |= match classes[class].parent {
            _ if classes[class].skips_super => false,
            Parent::None => false,
            Parent::Class(parent) => classes[parent].is_open,
            Parent::Unknown => true,
        };
        let is_weapon = classes[class].kind == ClassKind::Weapon;
        for (label, value) in state_fields(&definition.section, is_weapon) {
            let target = self.field_target(class, definition, value);
            let (key, file) = (label.to_ascii_lowercase(), definition.file.clone());
            let label = LabelDefinition { name: label, target, file, span: value.span };
            self.labels_of(class, definition).insert(key, label);
        }
        let next = self.loaded.placed.len();
        self.place(class, definition);
        self.keep_body(class, definition, (next < self.loaded.placed.len()).then_some(next));
    }

    fn field_target(&mut self, class: usize, definition: &Definition, value: &Name) -> Target {
        let found = self.loaded.class_at(class).frame_or_label(&value.text);
        // Another class's label may not be defined yet, and the thing's own come after its fields.
        let may_be_a_label = value.text.contains("::") || !definition.section.blocks.is_empty();
        let target = found.target().unwrap_or(Target::Unknown);
        let is_certain = matches!(found, Lookup::Missing) && !may_be_a_label;
        if target == Target::Unknown && !definition.from_base {
            let unknown = self.unknown_frame(value, is_certain);
            self.tell(definition, unknown);
        }
        target
    }

    fn apply_delta(&mut self, delta: &Definition) {
        match (delta.section.kind, &delta.section.name) {
            (SectionKind::FrameDelta, _) => self.apply_frame_delta(&delta.section),
            (SectionKind::GameProperties, _) => self.apply_game_flags(&delta.section),
            (_, Some(name)) => {
                let class = self.edited_class(delta, name);
                self.define(class, delta);
            }
            (_, None) => {
                let found = rules::UNKNOWN_CLASS.at(delta.section.span, "this delta has no `name`");
                self.tell(delta, found);
            }
        }
    }

    /// The class that a delta edits. One that is not here gets a stand-in, so that the block is checked.
    fn edited_class(&mut self, delta: &Definition, name: &Name) -> usize {
        let stand_in = ClassData { parent: Parent::Unknown, ..class_of(delta) };
        if let Some(class) = self.class_for(delta, stand_in.kind, name) {
            return class;
        }
        let unknown = self.unknown_class(stand_in.kind, name);
        self.tell(delta, unknown);
        self.loaded.class_names.insert((stand_in.kind, name.key()), self.loaded.classes.len());
        self.add_class(stand_in)
    }

    fn apply_game_flags(&mut self, properties: &Section) {
        for field in &properties.fields {
            if field.values.iter().any(|flags| flags.key().contains("doomweaponoffset")) {
                self.loaded.has_doom_offsets = field.name == "flags.add";
            }
        }
    }
}

/// Takes out each `extend class` whose class is here, and gives them by its key.
fn take_extensions(definitions: &mut Vec<Definition>) -> FxHashMap<String, Vec<Definition>> {
    let is_extension = |definition: &Definition| {
        definition.section.body.as_ref().is_some_and(|body| body.form == Form::Extension)
    };
    let key = |definition: &Definition| definition.section.name.as_ref().map(Name::key);
    let classes = definitions.iter().filter(|own| own.section.is_zscript() && !is_extension(own));
    let classes: FxHashSet<_> = classes.filter_map(key).collect();
    let mut extensions = FxHashMap::<_, Vec<_>>::default();
    let has_class = |own: &mut Definition| {
        is_extension(own) && key(own).is_some_and(|key| classes.contains(&key))
    };
    for extension in definitions.extract_if(.., has_class) {
        extensions.entry(key(&extension).unwrap_or_default()).or_default().push(extension);
    }
    extensions
}

/// The labels that fields such as `spawnstate` set, each with the frame that it names.
fn state_fields(section: &Section, is_weapon: bool) -> Vec<(String, &Name)> {
    let mut labels = Vec::new();
    for field in &section.fields {
        let mut natives =
            NativeLabel::ALL.iter().filter(|label| label.is_for_weapons() == is_weapon);
        if let Some(native) = natives.find(|label| label.field() == Some(field.name)) {
            labels.extend(field.values.first().map(|frame| (native.name().into(), frame)));
        } else if let Some(kind) = field.name.strip_prefix("dmg_") {
            let label = if kind.starts_with("pain") { "Pain" } else { "Death" };
            let pairs = field.values.chunks_exact(2);
            labels.extend(pairs.map(|pair| (format!("{label}.{}", pair[0].text), &pair[1])));
        }
    }
    labels
}
