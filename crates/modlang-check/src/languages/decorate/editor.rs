//! Outlines, definitions, completion and hover for state blocks.

use modlang::base::text::counted;
use modlang::decorate::{
    self, BlockText, Class, Dialect, LabelDefinition, NativeLabel, Options, Section, SectionKind,
    Statement, StatementKind, TICS_PER_SECOND, Target, Tics, Word,
};
use modlang::{Source, Span};

use super::options;
use crate::{Analysis, Completion, Hover, Location, Mod, Symbol, SymbolKind};

pub(super) struct Editor;

/// A file, with its mod loaded.
struct View<'f> {
    file: &'f Source,
    loaded: decorate::Mod,
    sections: Vec<Section>,
    /// The file's text, if it is one bare block.
    bare: Option<BlockText>,
}

/// What the name under the cursor refers to.
enum Referent<'m> {
    Label(&'m LabelDefinition, i32),
    Class(Class<'m>),
}

impl Analysis for Editor {
    fn symbols(&mut self, game_mod: &Mod, file: &Source) -> Vec<Symbol> {
        let Some(view) = View::new(game_mod, file) else { return Vec::new() };
        let sections = view.sections.iter().filter_map(|section| {
            let children = section.blocks.iter().flat_map(labels).collect();
            let (name, name_span) = match &section.name {
                Some(name) => (name.text.clone(), name.span),
                None if section.blocks.is_empty() => return None,
                None => ("frameblock".into(), Span::at(section.span.start())),
            };
            let is_frame = matches!(section.kind, SectionKind::Frame | SectionKind::FrameDelta);
            let kind = if is_frame { SymbolKind::Object } else { SymbolKind::Type };
            Some(Symbol { name, kind, span: section.span, name_span, children })
        });
        sections.chain(view.bare.iter().flat_map(labels)).collect()
    }

    fn definition(&mut self, game_mod: &Mod, file: &Source, offset: usize) -> Option<Location> {
        let view = View::new(game_mod, file)?;
        match view.referent(offset) {
            Some((_, Referent::Label(label, _))) => {
                Some(Location { file: label.file.clone(), span: label.span })
            }
            Some((_, Referent::Class(class))) => {
                Some(Location { file: class.file().clone(), span: class.name_span() })
            }
            // A block with an error gives its class no labels, but they can still be found in it.
            None => {
                let block = view.block_at(offset)?;
                let (name, _) = name_at(&block.parse().tree.statements, offset)?;
                let label = labels(block)
                    .into_iter()
                    .rfind(|own| own.name.eq_ignore_ascii_case(name.text))?;
                Some(Location { file: file.clone(), span: label.name_span })
            }
        }
    }

    fn completions(&mut self, game_mod: &Mod, file: &Source, offset: usize) -> Vec<Completion> {
        View::new(game_mod, file).map(|view| view.completions(offset)).unwrap_or_default()
    }

    fn hover(&mut self, game_mod: &Mod, file: &Source, offset: usize) -> Option<Hover> {
        let view = View::new(game_mod, file)?;
        let (span, text) = match view.referent(offset) {
            Some((span, Referent::Label(label, further))) => {
                let name = if further == 0 {
                    label.name.clone()
                } else {
                    format!("{}+{further}", label.name)
                };
                (span, format!("{name}: {}", view.duration(label, further)?))
            }
            Some((span, Referent::Class(class))) => {
                let line = |label: &LabelDefinition| {
                    Some(format!("\n{}: {}", label.name, view.duration(label, 0)?))
                };
                (
                    span,
                    class.name().to_owned() + &class.labels().filter_map(line).collect::<String>(),
                )
            }
            None => frames_at(&view.block_at(offset)?.parse().tree.statements, offset)?,
        };
        Some(Hover { span, text })
    }
}

impl<'f> View<'f> {
    fn new(game_mod: &Mod, file: &'f Source) -> Option<Self> {
        let options = options(game_mod);
        let around = decorate::load_around(game_mod.files(), file, None, &options);
        let is_block = around.is_none();
        let loaded = match around {
            Some(around) => around.tree,
            None if decorate::is_block(file.bytes()) => {
                let dialect = Dialect::of_path(file.path()).unwrap_or_default();
                decorate::load_block(file, &options.for_loading(dialect)).tree
            }
            None => return None,
        };
        let dialect = loaded.dialect();
        let (sections, bare) = if is_block {
            (Vec::new(), Some(BlockText::whole_file(file.bytes(), dialect)))
        } else {
            let document =
                decorate::read_with(file.bytes(), &Options::new().with_dialect(dialect)).tree;
            (document.sections().cloned().collect(), None)
        };
        Some(Self { file, loaded, sections, bare })
    }

    fn block_at(&self, offset: usize) -> Option<&BlockText> {
        let mut blocks = self.sections.iter().flat_map(|section| &section.blocks).chain(&self.bare);
        blocks.find(|block| block.span().touches(offset))
    }

    fn referent(&self, offset: usize) -> Option<(Span, Referent<'_>)> {
        let Some(block) = self.block_at(offset) else {
            let mut names =
                self.sections.iter().flat_map(|section| section.name.iter().chain(&section.parent));
            let name = names.find(|name| name.span.touches(offset))?;
            return Some((name.span, Referent::Class(self.loaded.class(&name.text)?)));
        };
        let (name, further) = name_at(&block.parse().tree.statements, offset)?;
        let label = self.loaded.class_around(self.file, offset)?.find(name.text)?;
        Some((name.span, Referent::Label(label, further)))
    }

    /// How long the frames from `further` states after a label take, and what follows them.
    fn duration(&self, label: &LabelDefinition, further: i32) -> Option<String> {
        let first = label.target.state()?.checked_add_signed(further as isize)?;
        let sequence = self.loaded.sequence(first)?;
        let then = match sequence.then {
            None => "then stays for ever".into(),
            Some(Target::State(next)) if next == first => "in a loop".into(),
            Some(Target::State(next)) => format!("then {}", self.loaded.name_of(next)?),
            Some(Target::Null) => "then removed".into(),
            Some(_) => "then a state that is not in this mod".into(),
        };
        Some(format!(
            "{}, {}, {then}",
            counted(sequence.states.len(), "state"),
            time(sequence.tics)
        ))
    }

    fn completions(&self, offset: usize) -> Vec<Completion> {
        let line =
            self.file.bytes()[..offset].rsplit(|&byte| byte == b'\n').next().unwrap_or_default();
        let is_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_.".contains(byte);
        let length = line.iter().rev().take_while(is_name).count();
        let before = String::from_utf8_lossy(&line[..line.len() - length]).to_ascii_lowercase();
        let typed = Span::new(offset - length, offset);
        let offer =
            |kind, name: &str, detail| Completion { name: name.into(), kind, detail, typed };

        let Some(block) = self.block_at(offset) else {
            let names_a_class =
                [":", "inherits", "name"].iter().any(|end| before.trim_end().ends_with(end));
            let classes = self.loaded.classes().filter(|_| names_a_class);
            return classes.map(|class| offer(SymbolKind::Type, class.name(), None)).collect();
        };
        let class = self.loaded.class_around(self.file, offset);
        let words: Vec<_> =
            before.split_whitespace().skip_while(|word| word.ends_with(':')).collect();
        let in_arguments = before.matches('(').count() > before.matches(')').count();
        let mut offers = Vec::new();
        if words.first() == Some(&"goto") || in_arguments {
            let scope = before
                .strip_suffix("::")
                .and_then(|head| head.rsplit([' ', '\t', '"', '(', ',']).next());
            let owner = match scope {
                Some("super") => class.and_then(Class::parent),
                Some(name) => self.loaded.class(name),
                None => class,
            };
            let known = owner.into_iter().flat_map(Class::labels);
            offers.extend(
                known.map(|label| offer(SymbolKind::Label, &label.name, self.duration(label, 0))),
            );
            let own = labels(block).into_iter().filter(|_| scope.is_none());
            let unknown =
                own.filter(|own| owner.is_none_or(|owner| owner.label(&own.name).is_none()));
            offers.extend(unknown.map(|own| offer(SymbolKind::Label, &own.name, None)));
        } else if words.len() >= 3 {
            let prefix = if self.loaded.dialect() == Dialect::Eternity { "A_" } else { "" };
            let actions = self.loaded.dialect().actions().map(|name| format!("{prefix}{name}"));
            offers.extend(actions.map(|name| offer(SymbolKind::Function, &name, None)));
            offers.sort_by(|a, b| a.name.cmp(&b.name));
            offers.extend(
                ["bright", "fast", "offset"].map(|flag| offer(SymbolKind::Property, flag, None)),
            );
        } else if words.is_empty() {
            let keywords = ["goto", "loop", "stop", "wait"];
            offers.extend(keywords.map(|keyword| offer(SymbolKind::Property, keyword, None)));
            let fits = |native: &&NativeLabel| {
                self.loaded.dialect() == Dialect::ZDoom
                    || native.is_for_weapons() == class.is_some_and(Class::is_weapon)
            };
            let natives = NativeLabel::ALL.iter().filter(fits);
            offers.extend(
                natives
                    .map(|native| offer(SymbolKind::Label, &format!("{}:", native.name()), None)),
            );
        }
        offers
    }
}

/// A block's labels, each with the statements up to the next.
fn labels(block: &BlockText) -> Vec<Symbol> {
    let mut symbols: Vec<Symbol> = Vec::new();
    for Statement { kind, span, .. } in block.parse().tree.statements {
        if let StatementKind::Label(name) = kind {
            let (name, name_span) = (name.text.into(), name.span);
            symbols.push(Symbol {
                name,
                kind: SymbolKind::Label,
                span,
                name_span,
                children: Vec::new(),
            });
        } else if let Some(label) = symbols.last_mut() {
            label.span = label.span.cover(span);
        }
    }
    symbols
}

/// The word at `offset` if it can name a label, and any `goto` offset after it.
fn name_at<'t>(statements: &[Statement<'t>], offset: usize) -> Option<(Word<'t>, i32)> {
    let statement = statements.iter().rfind(|statement| statement.span.touches(offset))?;
    let calls = match &statement.kind {
        StatementKind::Label(name) => return Some((*name, 0)),
        StatementKind::Goto(goto) => return Some((goto.label, goto.offset)),
        StatementKind::Frames(frames) => frames.code.as_ref()?.calls(),
        _ => &[],
    };
    calls
        .iter()
        .flat_map(|call| &call.args)
        .find(|word| word.span.touches(offset))
        .map(|word| (*word, 0))
}

/// How long the line of frames at `offset` takes.
fn frames_at(statements: &[Statement<'_>], offset: usize) -> Option<(Span, String)> {
    let statement = statements.iter().find(|statement| statement.span.touches(offset))?;
    let StatementKind::Frames(frames) = &statement.kind else { return None };
    let span =
        Some(frames.sprite.span.cover(frames.tics.span)).filter(|span| span.touches(offset))?;
    let (least, most) = match frames.duration {
        Tics::Fixed(tics) => (tics, tics),
        Tics::Random(least, most) => (least.into(), most.into()),
        _ => return None,
    };
    let count = frames.letters.text.len();
    let total = |tics: i32| tics.max(0) as u64 * count as u64;
    let length = if most < 0 { "for ever".into() } else { time((total(least), total(most))) };
    Some((span, format!("{}, {length}", counted(count, "state"))))
}

fn time((least, most): (u64, u64)) -> String {
    let seconds = |tics| tics as f64 / f64::from(TICS_PER_SECOND);
    if least == most {
        format!("{} ({:.2} s)", counted(most as usize, "tic"), seconds(most))
    } else {
        format!("{least} to {most} tics ({:.2} to {:.2} s)", seconds(least), seconds(most))
    }
}
