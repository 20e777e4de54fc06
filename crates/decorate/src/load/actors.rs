//! What linking does for ZDoom alone: built-in parents, the order of classes, members and mixins.

use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Severity, names};

use super::class::{ClassKind, LabelDefinition};
use super::gather::Definition;
use super::hints::unproven;
use super::link::Linker;
use super::model::{Parent, PlacedBody};
use crate::engine::{BuiltInActor, PROPERTIES};
use crate::read::Name;
use crate::read::body::{Body, Form};
use crate::resolve::state::Target;
use crate::syntax::ast::Dialect;
use crate::syntax::number::integer;
use crate::{limits, rules};

impl Linker<'_> {
    /// Finds the parent of an actor for which none stands earlier in the mod.
    pub fn find_actors_parent(&mut self, index: usize, definitions: &[Definition]) {
        let definition = &definitions[index];
        let section = &definition.section;
        let class = &self.loaded.classes[index];
        let namesake = BuiltInActor::named(&class.name.text, self.loaded.port);
        if let Some(actor) = namesake.filter(|actor| {
            section.body.is_some() && !actor.is_optional && actor.ports.cover(self.loaded.port)
        }) {
            let message = format!("the engine has a class {} already", quoted(actor.name));
            let found = rules::DUPLICATE_CLASS.at(class.name.span, message);
            self.tell(
                definition,
                found.with_help(format!("choose another name, and add `replaces {}`", actor.name)),
            );
        }
        let class = &mut self.loaded.classes[index];
        // The engine's own archive, given as the base, defines the built-in actors again.
        class.built_in = namesake.filter(|_| definition.from_base);
        let Some(name) = section.parent.as_ref().filter(|_| !class.name.is("Actor")) else {
            return self.inherit_from_root(index, definition);
        };
        if class.parent != Parent::None {
            return;
        }
        let later =
            self.class_for(definition, ClassKind::Actor, name).filter(|&parent| parent != index);
        let is_compiled_together =
            |&parent: &usize| section.is_zscript() && definitions[parent].section.is_zscript();
        let built_in = BuiltInActor::named(&name.text, self.loaded.port)
            .filter(|_| !later.as_ref().is_some_and(is_compiled_together));
        let class = &mut self.loaded.classes[index];
        match (built_in, later) {
            (Some(actor), _) => class.built_in = class.built_in.or(Some(actor)),
            (None, Some(parent)) => {
                class.parent = Parent::Class(parent);
                if !is_compiled_together(&parent)
                    && definition.is_rooted
                    && definitions[parent].is_rooted
                {
                    self.tell(definition, late_parent(name, definition, &definitions[parent]));
                }
            }
            (None, None) => {
                class.parent = Parent::Unknown;
                self.unknown_parent(name, definition);
            }
        }
    }

    /// Gives a class its members and its defaults that bear on labels, before its states are placed.
    pub fn take_in_body(
        &mut self,
        class: usize,
        definition: &Definition,
        extensions: &[Definition],
    ) {
        let Some(body) = &definition.section.body else { return };
        let view = self.loaded.class_at(class);
        let inherited = view.parent().and_then(|parent| parent.data().built_in);
        let data = &mut self.loaded.classes[class];
        data.built_in = data.built_in.or(inherited);
        // Each part is linked alone, so one may name the labels of another.
        data.is_open |= extensions.iter().any(|part| !part.section.blocks.is_empty());
        let members = bodies(definition, extensions).flat_map(|body| &body.members);
        data.members.extend(members.map(|(kind, name)| ((*kind, name.key()), name.text.clone())));
        let is_item = self.loaded.class_at(class).descends_from("Inventory");
        self.loaded.classes[class].skips_super = !is_item && body.property("Skip_Super").is_some();
        self.apply_state_properties(class, definition, body);
    }

    /// Gives a class the mixins that it and its extensions name. They are among `classes`.
    pub fn mix_in(&mut self, class: usize, classes: &[Definition], extensions: &[Definition]) {
        let names = bodies(&classes[class], extensions).flat_map(|body| &body.mixins);
        let mixins =
            names.filter_map(|name| self.class_for(&classes[class], ClassKind::Actor, name));
        let mixins: Vec<_> = mixins.take(limits::INHERITANCE_DEPTH).collect();
        let data = &mut self.loaded.classes[class];
        data.is_open |= mixins.iter().any(|&mixin| !classes[mixin].section.blocks.is_empty());
        data.mixins = mixins;
    }

    /// Keeps a body of the mod's own for the lints, once its states are placed.
    pub fn keep_body(&mut self, class: usize, definition: &Definition, placed: Option<usize>) {
        if let Some(body) = definition.section.body.clone().filter(|_| !definition.from_base) {
            let Definition { entry, is_rooted, .. } = *definition;
            self.loaded.bodies.push(PlacedBody {
                class,
                file: definition.file.clone(),
                body,
                placed,
                entry,
                is_rooted,
            });
        }
    }

    fn inherit_from_root(&mut self, index: usize, definition: &Definition) {
        let supplied = self.loaded.class_named(ClassKind::Actor, "Actor").map(|root| root.index);
        let class = &mut self.loaded.classes[index];
        match definition.section.body.as_ref().map(|body| body.form) {
            Some(Form::Mixin | Form::Extension) => {
                (class.parent, class.built_in) = (Parent::Unknown, None)
            }
            _ => {
                class.built_in = class.built_in.or(BuiltInActor::root());
                class.parent = supplied
                    .filter(|&root| root != index && self.loaded.has_base)
                    .map_or(Parent::None, Parent::Class);
            }
        }
    }

    fn unknown_parent(&mut self, name: &Name, definition: &Definition) {
        let section = &definition.section;
        // ZScript also has classes that are no actors, and those are not listed.
        let has_defaults = section
            .body
            .as_ref()
            .is_some_and(|body| !body.flags.is_empty() || !body.properties.is_empty());
        let is_actor = !section.is_zscript() || has_defaults || !section.blocks.is_empty();
        let is_other = self.loaded.other_classes.contains(&name.key());
        if !is_actor || is_other || definition.from_base || !self.unknown_parents.insert(name.key())
        {
            return;
        }
        let loaded = &self.loaded;
        let near = self.hints.nearest(&name.text, || {
            loaded
                .actor_names()
                .filter(|own| !section.name.as_ref().is_some_and(|child| child.is(own)))
        });
        let shown = quoted(&name.text);
        let found = if definition.is_rooted && !loaded.has_gaps {
            rules::UNKNOWN_CLASS
                .at(name.span, format!("nothing defines {shown}"))
                .with_severity(if loaded.port.is_some() {
                    Severity::Error
                } else {
                    Severity::Warning
                })
                .with_label("the engine refuses to start")
                .with_help("if another mod has it, supply that one with `--mod`")
                .with_near_name(near.as_ref())
        } else {
            let message = format!("{shown} is not in this mod, so its labels are not known");
            unproven(rules::UNKNOWN_CLASS.at(name.span, message), near.clone())
        };
        self.loaded.is_add_on |=
            definition.is_rooted && names::within(2, &name.text, near).is_none();
        self.tell(definition, found);
    }

    /// `See parent Spawn + 1` and `See 0`, from before there were state blocks.
    fn apply_state_properties(&mut self, class: usize, definition: &Definition, body: &Body) {
        let is_state =
            |name: &Name| PROPERTIES.get(&name.text).iter().any(|property| property.shape == "Q");
        for setting in body.properties.iter().filter(|setting| is_state(&setting.name)) {
            let target = setting.words.first().map_or(Target::Null, |label| {
                let found = self.loaded.class_at(class).goto(&format!("Super::{}", label.text));
                let offset =
                    setting.words.get(1).and_then(|offset| integer(&offset.text)).unwrap_or(0);
                let target = found.target().unwrap_or(Target::Null);
                let moved =
                    target.state().and_then(|state| self.loaded.offset(state, offset.into()));
                moved.map_or(target, Target::State)
            });
            let Name { text: name, span } = setting.name.clone();
            let key = Dialect::ZDoom.label_key(&name);
            let label = LabelDefinition { name, target, file: definition.file.clone(), span };
            self.loaded.classes[class].labels.insert(key, label);
        }
    }
}

fn bodies<'d>(
    class: &'d Definition,
    extensions: &'d [Definition],
) -> impl Iterator<Item = &'d Body> {
    extensions.iter().chain([class]).filter_map(|part| part.section.body.as_deref())
}

fn late_parent(name: &Name, child: &Definition, parent: &Definition) -> Diagnostic {
    let shown = quoted(&name.text);
    let (message, help) = if child.section.is_zscript() {
        (
            format!("{shown} is in DECORATE, which is read after all ZScript"),
            "write the parent in ZScript too",
        )
    } else {
        (format!("{shown} is defined only later"), "put the parent, or its `#include`, first")
    };
    let span = parent.section.name.as_ref().map_or(parent.section.span, |name| name.span);
    (rules::UNKNOWN_CLASS.at(name.span, message).with_label("the engine refuses to start"))
        .with_related_in(&parent.file, span, "defined here")
        .with_help(help)
}
