//! `game-module`, `include`, and the modules that the engine loads by itself.

use std::ops::Range;

use modlang_base::{Diagnostic, Edit, Fix, Source, Span};

use super::Loader;
use super::library::{Script, comes_with_xconq, module_name};
use super::variants::{Setting, Variant};
use crate::eval::{Halt, Kind, Place, Run, Term, Text};
use crate::{limits, rules};

/// What looking for a module costs in steps.
const SEARCH_STEPS: usize = 200;

/// The properties of a module that loading depends on.
const LOADED_PROPERTIES: [&str; 3] = ["base-module", "default-base-module", "variants"];

#[derive(Default)]
pub(super) struct Loaded {
    /// Whether its last form has run.
    pub(super) finished: bool,
    pub(super) variants: Vec<Variant>,
}

/// One module loaded by another.
pub(crate) struct Inclusion {
    pub(crate) module: Source,
    /// The form or name that asked for it.
    pub(crate) place: Place,
    /// Which of the game's diagnostics arose while it loaded.
    pub(crate) diagnostics: Range<usize>,
}

/// Why a module is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    Include,
    Base,
    DefaultBase,
}

impl Loader<'_, '_> {
    pub(super) fn load_root(&mut self, variants: &[(String, i32)]) -> Run {
        let root = self.root.clone();
        self.run_file(&root)?;
        let start = Place::new(&root, Span::at(0));
        let given = variants.iter().map(|(id, value)| Setting {
            id: id.as_str().into(),
            place: start.clone(),
            value: (*value).into(),
        });
        self.apply_variants(&root, given.collect(), &start)
    }

    /// `(include name (variant value)...)`
    pub(super) fn include(&mut self, form: &Term) -> Run {
        let Some(module) = self.load_named(&form.item(1), Need::Include)? else { return Ok(()) };
        // A module that includes itself is passed over, variants and all.
        if self.modules.get(&module).is_some_and(|loaded| loaded.finished) {
            let given = self.settings_of(form.items_from(2))?;
            self.deeper(&form.place, |this| this.apply_variants(&module, given, &form.place))?;
        }
        Ok(())
    }

    /// `(game-module [name] (property value)...)`
    pub(super) fn game_module(&mut self, form: &Term) -> Run {
        let named = form.item(1).text().is_some();
        if named {
            self.compare_name(&form.item(1));
        }
        let mut base = None;
        for binding in form.items_from(1 + usize::from(named)) {
            let Some((property, value)) = self.property_binding(binding) else { break };
            match property.as_bytes() {
                b"base-module" => base = Some(value),
                b"variants" => self.declare_variants(binding)?,
                b"default-base-module" => {}
                b"title" if form.place.file == self.root => {
                    self.trail.title = Some(binding.place.clone())
                }
                _ => self.report_slip(&binding.item(0), property),
            }
        }
        base.map_or(Ok(()), |base| self.load_named(&base, Need::Base).map(drop))
    }

    /// Loads the default game if `form` needs types of `kind` and there are none.
    pub(super) fn need_types(&mut self, kind: Kind, form: &Term) -> Run {
        if !self.evaluator.scope.types(kind).is_empty() {
            return Ok(());
        }
        self.trail.fell_back = true;
        match self.find(&self.default_base.clone()) {
            Some(module) => self.load_once(&module, &form.place)?,
            // Unlike a misspelt keyword, a form with coordinates may well name one of that game's units.
            None => self.evaluator.findings.incomplete |= form.item(1).value.as_number().is_some(),
        }
        Ok(())
    }

    /// Takes over what the reader found in a file.
    pub(super) fn take_in(&mut self, script: &Script, file: &Source) -> Run {
        let findings = &mut self.evaluator.findings;
        for found in &script.diagnostics {
            findings.explain(&Place::of(found));
            findings.push(found.clone());
        }
        self.evaluator.spend(script.weight, &Place::new(file, Span::at(0)))
    }

    pub(super) fn deeper(&mut self, place: &Place, inner: impl FnOnce(&mut Self) -> Run) -> Run {
        if self.depth == limits::INCLUDE_DEPTH {
            return Err(self.evaluator.limit(
                place,
                "modules include each other deeper",
                limits::INCLUDE_DEPTH,
            ));
        }
        self.depth += 1;
        let clause = self.clause.take();
        let ending = inner(self);
        self.clause = clause;
        self.depth -= 1;
        ending
    }

    /// Where the engine would exit, loading goes on with the next form, to find what else is wrong.
    pub(super) fn survive(&mut self, ending: Run) -> Run {
        if ending == Err(Halt::Fatal) {
            self.evaluator.findings.incomplete = true;
            return Ok(());
        }
        ending
    }

    fn load_named(&mut self, name: &Term, need: Need) -> Run<Option<Source>> {
        let Some(text) = name.text() else {
            self.syntax(name, "the name of a module");
            return Ok(None);
        };
        if need != Need::Include && text.as_bytes().is_empty() {
            return Ok(None);
        }
        self.evaluator.spend(SEARCH_STEPS, &name.place)?;
        let found = self.find(text);
        match &found {
            Some(module) => self.load_once(module, &name.place)?,
            None => {
                let near = self.library.near_module(text);
                self.evaluator.report(not_found(&name.place, text, need, near));
                self.evaluator.findings.incomplete |=
                    need != Need::Include || comes_with_xconq(text);
            }
        }
        Ok(found)
    }

    fn load_once(&mut self, module: &Source, place: &Place) -> Run {
        if self.modules.contains_key(module) {
            return Ok(());
        }
        self.modules.insert(module.clone(), Loaded::default());
        let before = self.evaluator.findings.count();
        let ending = self.deeper(place, |this| this.run_file(module));
        let diagnostics = before..self.evaluator.findings.count();
        self.trail.inclusions.push(Inclusion {
            module: module.clone(),
            place: place.clone(),
            diagnostics,
        });
        ending
    }

    fn run_file(&mut self, file: &Source) -> Run {
        let script = self.library.script(file);
        self.take_in(&script, file)?;
        let guessed = if self.plan.tolerant { &script.unfinished[..] } else { &[] };
        let mut forms = script.forms.iter().chain(guessed).peekable();
        if let Some(first) = forms.peek() {
            self.load_default_base(first)?;
        }
        let mut open = Vec::new();
        for form in forms {
            // A module's variants run later, with all of its symbols.
            let is_reached =
                |cursor: &Place| form.place.contains(cursor) && form.head() != Some(b"game-module");
            if self.plan.until.is_some_and(is_reached) {
                return Err(Halt::Stop);
            }
            let ending = self.read_form(form, &mut open);
            self.survive(ending)?;
        }
        self.report_unended(&open);
        self.evaluator.findings.incomplete |=
            script.was_refused() || guessed.len() < script.unfinished.len();
        self.modules.entry(file.clone()).or_default().finished = true;
        Ok(())
    }

    fn load_default_base(&mut self, first: &Term) -> Run {
        let is_default_base = |binding: &&Term| binding.head() == Some(b"default-base-module");
        let binding = first
            .items()
            .iter()
            .rfind(is_default_base)
            .filter(|_| first.head() == Some(b"game-module"));
        let Some(name) = binding.map(|binding| binding.item(1)) else { return Ok(()) };
        if let Some(text) =
            name.text().filter(|text| first.place.file == self.root && !text.as_bytes().is_empty())
        {
            self.default_base = text.clone();
        }
        if self.evaluator.scope.types(Kind::Unit).is_empty() {
            self.load_named(&name, Need::DefaultBase)?;
        }
        Ok(())
    }

    fn compare_name(&mut self, name: &Term) {
        let (Some(text), Some(own)) = (name.text(), module_name(name.place.file.path())) else {
            return;
        };
        if text.as_bytes() != own.as_bytes() {
            let message = format!(
                "this module calls itself {}, but its file is {}",
                text.quoted(),
                Text::from(own).quoted()
            );
            let fix =
                respelt(&name.place, own).map(|edit| Fix::guess("use the file's name", [edit]));
            let mut found = name.place.finding(&rules::MODULE_NAME, message);
            found.fix = fix;
            self.evaluator.report(found);
        }
    }

    /// A module has many properties that change nothing here, so only a near miss of the others is reported.
    fn report_slip(&mut self, name: &Term, text: &Text) {
        if let Some(near) = self.evaluator.findings.nearest(text, LOADED_PROPERTIES) {
            let found = name.place.finding(
                &rules::UNKNOWN_PROPERTY,
                format!("modules have no property {}", text.quoted()),
            );
            self.evaluator.report(found.with_near_name(Some(near)));
        }
    }
}

/// The finding for a module `name`, written at `place`, that is nowhere to be found.
pub(crate) fn not_found(
    place: &Place,
    name: &Text,
    need: Need,
    near: Option<String>,
) -> Diagnostic {
    let (rule, what, outcome) = match need {
        Need::Include => {
            (&rules::MISSING_MODULE, "module", ", and the engine would skip it silently")
        }
        Need::Base => {
            (&rules::MISSING_MODULE, "base module", ", and the engine would skip it silently")
        }
        Need::DefaultBase => (&rules::MODULE_NOT_FOUND, "default base module", ""),
    };
    let mut found =
        place.finding(rule, format!("the {what} {} is not found{outcome}", name.quoted()));
    match near.filter(|_| !comes_with_xconq(name)) {
        Some(near) if near.as_bytes() != name.as_bytes() => {
            found.fix = respelt(place, &near).map(|edit| Fix::guess("use that module", [edit]));
            found.with_help(modlang_base::names::did_you_mean(&near))
        }
        Some(_) => {
            found.with_help("it lies in a folder that is not searched; name that with `--library`")
        }
        None => found.with_help("if it is in Xconq's library, name that folder with `--library`"),
    }
}

/// Puts the module's `name` at `place`, unless it would need escapes.
fn respelt(place: &Place, name: &str) -> Option<Edit> {
    (!name.contains(['"', '\\'])).then(|| Edit::replace(place.span, format!("\"{name}\"")))
}
