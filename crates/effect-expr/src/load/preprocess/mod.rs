//! The `%` lines. Their meaning is read from how published effects use them.

mod conditions;
mod insertions;
mod lines;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use logos::Logos;
use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Edit, Files, Fix, Source, Span, names};

pub(crate) use self::conditions::Branch;
use self::conditions::{Choice, Condition};
use self::insertions::Block;
use self::lines::{Directive, Text, Word};
use super::LoadOptions;
use super::model::Include;
use super::source_map::{Findings, Place, SourceMap};
use crate::{limits, rules};

const KEYWORDS: [&str; 10] = [
    "include", "define", "replace", "if", "elif", "else", "endif", "defblock", "endblock", "block",
];

/// A file with its directives carried out.
pub(crate) struct Expanded {
    pub text: String,
    pub map: SourceMap,
    pub branches: Vec<Branch>,
    pub includes: Vec<Include>,
    /// Whether an include or a block could not be put in, so that anything may be missing.
    pub has_gaps: bool,
    /// The bytes read and written.
    pub cost: usize,
}

/// What stands for each `%%NAME%%` in the block being put in.
type Arguments = HashMap<String, Rc<str>>;

/// The error is the limit that was passed, or a file that cannot be read at all.
type Outcome<T = ()> = Result<T, Box<Diagnostic>>;

struct Preprocessor<'a> {
    files: &'a dyn Files,
    options: &'a LoadOptions,
    findings: &'a mut Findings,
    defined: HashSet<String>,
    replacements: HashMap<String, Rc<str>>,
    blocks: HashMap<String, Rc<Block>>,
    /// By path as written; `None` for a file that could not be read.
    included: HashMap<String, Option<Rc<Text>>>,
    /// The files and blocks that are being read, outermost first.
    open: Vec<Place>,
    output: Expanded,
}

pub(super) fn expand(
    file: &Source,
    files: &dyn Files,
    options: &LoadOptions,
    findings: &mut Findings,
) -> Outcome<Expanded> {
    let output = Expanded {
        text: String::new(),
        map: SourceMap::new(file),
        branches: Vec::new(),
        includes: Vec::new(),
        has_gaps: false,
        cost: 0,
    };
    let mut preprocessor = Preprocessor {
        files,
        options,
        findings,
        defined: HashSet::new(),
        replacements: HashMap::new(),
        blocks: HashMap::new(),
        included: HashMap::new(),
        open: Vec::new(),
        output,
    };
    let text = insertions::readable(file.clone())?;
    preprocessor.run(&text, text.whole(), &Arguments::new())?;
    Ok(preprocessor.output)
}

impl Preprocessor<'_> {
    /// Reads a whole file, or the body of a block.
    fn run(&mut self, text: &Rc<Text>, span: Span, arguments: &Arguments) -> Outcome {
        self.open.push(Place::new(&text.file, span));
        self.spend(span.len())?;
        let mut choices: Vec<Choice> = Vec::new();
        let mut lines = text.lines(span);
        while let Some(line) = lines.next() {
            let is_active = choices.last().is_none_or(|choice| choice.is_active);
            match text.directive(line) {
                Some(directive)
                    if matches!(directive.keyword, "if" | "elif" | "else" | "endif") =>
                {
                    self.choose(&directive, &mut choices, arguments)?;
                }
                _ if !is_active => {}
                Some(directive) if directive.keyword == "defblock" => {
                    self.define_block(&directive, text, line.end(), &mut lines);
                }
                Some(directive) => self.carry_out(&directive, arguments)?,
                None => self.copy(text, line, arguments)?,
            }
        }
        self.output.has_gaps |= !choices.is_empty();
        for choice in choices {
            self.misuse(&choice.place, "this `%if` has no `%endif`");
        }
        self.open.pop();
        Ok(())
    }

    fn choose(
        &mut self,
        directive: &Directive<'_>,
        choices: &mut Vec<Choice>,
        arguments: &Arguments,
    ) -> Outcome {
        let Directive { keyword, ref place, .. } = *directive;
        if keyword == "if" {
            choices.push(Choice::new(
                place.clone(),
                choices.last().is_none_or(|outer| outer.is_active),
            ));
        }
        let Some(choice) = choices.last_mut() else {
            self.misuse(place, format!("this `%{keyword}` has no `%if`"));
            return Ok(());
        };
        if choice.has_else && keyword != "endif" {
            self.misuse(place, format!("this `%{keyword}` comes after the `%else`"));
        }
        let written = self.substitute(lines::before_comment(directive.rest), arguments, false)?;
        let condition = match keyword {
            "if" | "elif" => Condition::parse(&written).unwrap_or_else(|| {
                let found =
                    place.finding(&rules::UNKNOWN_DIRECTIVE, "this condition is of no known form");
                self.findings.push(found.with_help("a condition is flags with `!`, `&&` and `||`"));
                Condition::always()
            }),
            _ => Condition::always(),
        };
        if !(choice.has_else && keyword == "endif") {
            let is_set =
                |flag: &str| self.defined.contains(flag) || self.options.flags.contains(flag);
            let branch = choice.enter(place.clone(), &condition, is_set);
            let changes = branch.iter().flat_map(|branch| branch.reached_by.iter().flatten());
            self.spend(changes.map(|(flag, _)| flag.len()).sum())?;
            self.output.branches.extend(branch);
        }
        choice.has_else |= keyword == "else";
        choices.pop_if(|_| keyword == "endif");
        Ok(())
    }

    fn carry_out(&mut self, directive: &Directive<'_>, arguments: &Arguments) -> Outcome {
        let Directive { keyword, ref place, .. } = *directive;
        if !KEYWORDS.contains(&keyword) {
            self.findings.extend((keyword != "//").then(|| unknown_directive(directive)));
            return Ok(());
        }
        let rest = self.substitute(directive.rest, arguments, false)?;
        match (keyword, lines::arguments(&rest).as_slice()) {
            ("endblock", _) => self.misuse(place, "this `%endblock` has no `%defblock`"),
            ("include", [path, ..]) => self.include(path, place)?,
            ("block", [name, given @ ..]) => self.insert_block(name, given, place)?,
            ("define", [flag, ..]) => drop(self.defined.insert((*flag).to_owned())),
            ("replace", [name, ..]) => {
                let text = rest.split_once([' ', '\t']).map_or("", |(_, text)| text.trim_ascii());
                let text = self.substitute(text, arguments, true)?;
                self.replacements.insert((*name).to_owned(), text.into());
            }
            _ => self.misuse(place, format!("`%{keyword}` has no name after it")),
        }
        Ok(())
    }

    /// Puts a line of plain text in the output.
    fn copy(&mut self, text: &Text, line: Span, arguments: &Arguments) -> Outcome {
        let mut copied = line.start();
        for (span, new) in self.substitutions(text.slice(line), arguments, true) {
            let span = span.shifted(line.start());
            self.spend(new.len())?;
            let before = Span::new(copied, span.start());
            self.emit(text.slice(before), &text.file, before, true);
            self.emit(&new, &text.file, span, false);
            copied = span.end();
        }
        let rest = Span::new(copied, line.end());
        self.emit(text.slice(rest), &text.file, rest, true);
        Ok(())
    }

    fn emit(&mut self, text: &str, file: &Source, span: Span, is_copy: bool) {
        self.output.text.push_str(text);
        self.output.map.push(text.len(), file, span, is_copy);
    }

    /// `text` with the block's arguments put in, and the `%replace` names if `replacing`.
    fn substitute(
        &mut self,
        text: &str,
        arguments: &Arguments,
        replacing: bool,
    ) -> Outcome<String> {
        let (mut result, mut copied) = (String::new(), 0);
        for (span, new) in self.substitutions(text, arguments, replacing) {
            self.spend(new.len())?;
            result.extend([&text[copied..span.start()], &new]);
            copied = span.end();
        }
        Ok(result + &text[copied..])
    }

    fn substitutions(
        &self,
        text: &str,
        arguments: &Arguments,
        replacing: bool,
    ) -> Vec<(Span, Rc<str>)> {
        if arguments.is_empty() && self.replacements.is_empty() {
            return Vec::new();
        }
        let words = Word::lexer(text).spanned().filter_map(|(word, range)| {
            let new = match word.ok()? {
                Word::Parameter => arguments.get(text[range.clone()].trim_matches('%')),
                Word::Plain => self.replacements.get(&text[range.clone()]).filter(|_| replacing),
            };
            Some((range.into(), Rc::clone(new?)))
        });
        words.collect()
    }

    fn spend(&mut self, bytes: usize) -> Outcome {
        self.output.cost += bytes;
        if self.output.cost <= limits::FILE_BYTES {
            return Ok(());
        }
        let message =
            format!("this file expands to more than the limit of {} bytes", limits::FILE_BYTES);
        Err(rules::LIMIT.at(Span::at(0), message).in_file(&self.open[0].file).into())
    }

    fn misuse(&mut self, place: &Place, message: impl Into<String>) {
        self.findings.push(place.finding(&rules::BAD_DIRECTIVE, message));
    }
}

fn unknown_directive(directive: &Directive<'_>) -> Diagnostic {
    let Directive { keyword, ref place, .. } = *directive;
    let message =
        format!("{} is not a directive, so the line is skipped", quoted(&format!("%{keyword}")));
    let after_mark = place.span.start() + 1;
    if let Some(near) = names::nearest(keyword, KEYWORDS) {
        let name = Place::new(&place.file, Span::new(0, keyword.len()).shifted(after_mark));
        return name.finding(&rules::UNKNOWN_DIRECTIVE, message).with_near_name(Some(near));
    }
    place
        .finding(&rules::UNKNOWN_DIRECTIVE, message)
        .with_help("a comment starts with `%//`")
        .with_fix(Fix::guess("make it a comment", [Edit::insert(after_mark, "//")]))
}
