//! Naming the classes, and putting parents before children.

use modlang_base::Diagnostic;
use modlang_base::text::quoted;
use rustc_hash::FxHashMap;

use super::class::ClassKind;
use super::gather::Definition;
use super::hints::unproven;
use super::link::Linker;
use super::model::{ClassData, Labels, Parent};
use crate::read::{Name, SectionKind};
use crate::syntax::ast::Dialect;
use crate::{limits, rules};

impl Linker<'_> {
    /// Makes a class of each definition, and gives those that count, each at its class's index.
    pub fn name_classes(&mut self, definitions: Vec<Definition>) -> Vec<Definition> {
        let mut kept: Vec<Definition> = Vec::new();
        for definition in definitions {
            let mut class = class_of(&definition);
            // In ZDoom a parent stands before its child, and may have the child's own name.
            if let (Dialect::ZDoom, Some(parent)) = (self.loaded.dialect, &class.written_parent)
                && let Some(parent) = self.loaded.class_named(class.kind, &parent.text)
            {
                class.parent = Parent::Class(parent.index);
            }
            let key = (class.kind, class.name.key());
            let local = (definition.entry, class.kind, class.name.key());
            let in_base = self.loaded.class_names.get(&key).filter(|&&class| kept[class].from_base);
            let earlier = self.local_names.get(&local).or(in_base).copied();
            if let Some(earlier) = earlier.filter(|&earlier| !kept[earlier].from_base) {
                self.tell(&definition, duplicate(&class, &self.loaded.classes[earlier]));
            }
            let replaced = earlier.filter(|_| self.loaded.dialect == Dialect::Eternity);
            self.local_names.insert(local, replaced.unwrap_or(kept.len()));
            match replaced {
                Some(earlier) => {
                    (self.loaded.classes[earlier], kept[earlier]) = (class, definition)
                }
                None => {
                    self.loaded.class_names.insert(key, kept.len());
                    self.loaded.classes.push(class);
                    kept.push(definition);
                }
            }
        }
        kept
    }

    /// Finds each class's parent, and gives the classes with parents first.
    pub fn order_classes(&mut self, definitions: &[Definition]) -> Vec<usize> {
        for (index, definition) in definitions.iter().enumerate() {
            match self.loaded.dialect {
                Dialect::Eternity => self.find_parent(index, definition),
                Dialect::ZDoom => self.find_actors_parent(index, definitions),
            }
        }
        let mut order = Vec::with_capacity(definitions.len());
        let mut depths = vec![None; definitions.len()];
        let mut visited = vec![false; definitions.len()];
        for start in 0..definitions.len() {
            let unvisited = |class: &usize| !std::mem::replace(&mut visited[*class], true);
            let lineage = self.loaded.class_at(start).lineage().map(|class| class.index);
            let path: Vec<_> = lineage.take_while(unvisited).collect();
            for &class in path.iter().rev() {
                depths[class] = Some(self.depth(class, &definitions[class], &depths));
                order.push(class);
            }
        }
        order
    }

    /// The class that a definition means by `name`.
    pub fn class_for(
        &self,
        definition: &Definition,
        kind: ClassKind,
        name: &Name,
    ) -> Option<usize> {
        let local = self.local_names.get(&(definition.entry, kind, name.key()));
        local.or_else(|| self.loaded.class_names.get(&(kind, name.key()))).copied()
    }

    /// The error or note for a class that is named but is not there.
    pub fn unknown_class(&mut self, kind: ClassKind, name: &Name) -> Diagnostic {
        let loaded = &self.loaded;
        let near = self.hints.nearest(&name.text, || loaded.classes().map(|class| class.name()));
        let near = near.filter(|near| loaded.class_named(kind, near).is_some());
        let shown = quoted(&name.text);
        if loaded.dialect == Dialect::Eternity && loaded.has_base && !loaded.has_gaps {
            return rules::UNKNOWN_CLASS
                .at(name.span, format!("nothing defines {shown}"))
                .with_near_name(near);
        }
        let message = format!("{shown} is not in this mod, so its labels are not known");
        unproven(rules::UNKNOWN_CLASS.at(name.span, message), near)
    }

    fn find_parent(&mut self, index: usize, definition: &Definition) {
        let class = &self.loaded.classes[index];

        let written = definition.section.parent.as_ref();
        let Some(name) = written.filter(|name| class.parent == Parent::None && !name.is("Mobj"))
        else {
            return;
        };
        let found = self.class_for(definition, class.kind, name);
        if found.is_none()
            && !definition.from_base
            && (self.unknown_parents.insert(name.key()) || self.loaded.has_base)
        {
            let unknown = self.unknown_class(class.kind, name);
            self.tell(definition, unknown);
        }
        self.loaded.classes[index].parent = found.map_or(Parent::Unknown, Parent::Class);
    }

    /// How many ancestors a class has. One that closes a cycle or passes the limit loses its parent.
    fn depth(&mut self, class: usize, definition: &Definition, depths: &[Option<usize>]) -> usize {
        let data = &self.loaded.classes[class];
        let Parent::Class(parent) = data.parent else { return 0 };
        let name = data.written_parent.as_ref().unwrap_or(&data.name);
        let fault = match depths[parent] {
            Some(depth) if depth < limits::INHERITANCE_DEPTH => return depth + 1,
            Some(_) => rules::limit(name.span, limits::INHERITANCE_DEPTH, "ancestors"),
            None => rules::INHERITANCE_CYCLE
                .at(name.span, format!("{} inherits from itself", quoted(&data.name.text))),
        };
        self.tell(definition, fault);
        self.loaded.classes[class].parent = Parent::Unknown;
        0
    }
}

/// The class that a definition makes, or that a delta stands in for, still without labels.
pub(super) fn class_of(definition: &Definition) -> ClassData {
    let section = &definition.section;
    let kind = match section.kind {
        SectionKind::Thing | SectionKind::ThingDelta => ClassKind::Thing,
        SectionKind::Weapon | SectionKind::WeaponDelta => ClassKind::Weapon,
        SectionKind::Actor => ClassKind::Actor,
        _ => ClassKind::FrameBlock,
    };
    ClassData {
        name: section.name.clone().unwrap_or_else(|| Name::new("frameblock", section.span)),
        kind,
        file: definition.file.clone(),
        written_parent: section.parent.clone(),
        parent: Parent::None,
        labels: Labels::default(),
        patches: Labels::default(),
        placed: Vec::new(),
        is_open: kind == ClassKind::FrameBlock,
        built_in: None,
        skips_super: false,
        members: FxHashMap::default(),
        mixins: Vec::new(),
    }
}

fn duplicate(class: &ClassData, earlier: &ClassData) -> Diagnostic {
    let outcome = match class.kind {
        ClassKind::Actor => "ZDoom renames this one",
        _ => "the first definition is lost",
    };
    rules::DUPLICATE_CLASS
        .at(class.name.span, format!("{} is defined twice, so {outcome}", quoted(&class.name.text)))
        .with_related_in(&earlier.file, earlier.name.span, "first defined here")
        .with_help("rename one of them")
}
