//! Text that is put in from elsewhere: `%include`, and `%block` with its `%defblock`.

use std::io::ErrorKind;
use std::rc::Rc;

use modlang_base::text::{counted, quoted, utf16};
use modlang_base::{Severity, Source, Span, names, paths};

use super::lines::{self, Directive, Text};
use super::{Arguments, Outcome, Preprocessor};
use crate::load::model::Include;
use crate::load::source_map::Place;
use crate::{limits, rules};

pub(super) struct Block {
    parameters: Vec<String>,
    text: Rc<Text>,
    body: Span,
    place: Place,
}

/// The text of a file, unless it is too large or in an encoding that the game cannot read.
pub(super) fn readable(file: Source) -> Outcome<Rc<Text>> {
    let too_large = (file.bytes().len() > limits::FILE_BYTES).then(|| {
        let message = format!("this file is larger than the limit of {} bytes", limits::FILE_BYTES);
        rules::LIMIT.at(Span::at(0), message)
    });
    match utf16(file.bytes(), &rules::ENCODING).or(too_large) {
        Some(refusal) => Err(refusal.in_file(&file).into()),
        None => Ok(Rc::new(Text::new(file))),
    }
}

impl Preprocessor<'_> {
    pub(super) fn include(&mut self, written: &str, place: &Place) -> Outcome {
        let Some(text) = self.find(written, place)? else {
            self.output.has_gaps = true;
            return Ok(());
        };
        self.output.includes.push(Include { file: text.file.clone(), place: place.clone() });
        self.insert(&text, text.whole(), &Arguments::new(), place)?;
        // The file may lack a last line end, and must not run into the next line.
        self.emit("\n", &place.file, Span::at(place.span.end()), false);
        Ok(())
    }

    /// Takes the lines from `start` up to `%endblock` as the body.
    pub(super) fn define_block(
        &mut self,
        directive: &Directive<'_>,
        text: &Rc<Text>,
        start: usize,
        lines: &mut impl Iterator<Item = Span>,
    ) {
        let place = directive.place.clone();
        let is_end =
            |line: &Span| text.directive(*line).is_some_and(|end| end.keyword == "endblock");
        let Some(end) = lines.find(is_end) else {
            self.output.has_gaps = true;
            return self.misuse(&place, "this `%defblock` has no `%endblock`");
        };
        let mut words = lines::arguments(directive.rest).into_iter().map(str::to_owned);
        let Some(name) = words.next() else {
            return self.misuse(&place, "`%defblock` has no name after it");
        };
        let body = Span::new(start, end.start());
        let block = Block { parameters: words.collect(), text: Rc::clone(text), body, place };
        self.blocks.insert(name, Rc::new(block));
    }

    pub(super) fn insert_block(&mut self, name: &str, given: &[&str], place: &Place) -> Outcome {
        let Some(block) = self.blocks.get(name).cloned() else {
            self.unknown_block(name, place);
            return Ok(());
        };
        let wanted = block.parameters.len();
        if given.len() != wanted {
            let message = format!(
                "{} takes {}, not {}",
                quoted(name),
                counted(wanted, "argument"),
                given.len()
            );
            let found = place
                .finding(&rules::BLOCK_ARGUMENTS, message)
                .with_severity(if given.len() < wanted {
                    Severity::Error
                } else {
                    Severity::Warning
                })
                .with_related_in(&block.place.file, block.place.span, "defined here")
                .with_help("put an argument that has blanks in double quotes");
            self.findings.push(found);
        }
        if given.len() < wanted {
            self.output.has_gaps = true;
            return Ok(());
        }
        let mut arguments = Arguments::new();
        for (parameter, argument) in block.parameters.iter().zip(given) {
            self.spend(parameter.len())?;
            arguments.insert(
                parameter.clone(),
                self.substitute(argument, &Arguments::new(), true)?.into(),
            );
        }
        self.insert(&block.text, block.body, &arguments, place)
    }

    fn insert(
        &mut self,
        text: &Rc<Text>,
        span: Span,
        arguments: &Arguments,
        place: &Place,
    ) -> Outcome {
        if self.open.len() <= limits::EXPANSION_DEPTH {
            return self.run(text, span, arguments);
        }
        // A file that includes itself under an `%if` may still end, so only depth shows a cycle.
        let is_cycle = self.open.contains(&Place::new(&text.file, span));
        let cause =
            if is_cycle { "this line leads back to itself" } else { "includes and blocks nest" };
        let message = format!("{cause}, deeper than the limit of {}", limits::EXPANSION_DEPTH);
        Err(place.finding(&rules::LIMIT, message).into())
    }

    /// A path starts at the game's root, or with `./` or `../` at the file that names it.
    fn find(&mut self, written: &str, place: &Place) -> Outcome<Option<Rc<Text>>> {
        let folder = if written.starts_with('.') { paths::folder(place.file.path()) } else { "" };
        let Some(path) = paths::join(folder, written) else {
            let message = format!("{} lies outside the mod", quoted(written));
            self.findings.push(place.finding(&rules::MISSING_INCLUDE, message));
            return Ok(None);
        };
        if let Some(known) = self.included.get(&path) {
            return Ok(known.clone());
        }
        let text = match self.files.read(&path) {
            Ok(file) => Some(readable(file)?),
            Err(error) => {
                self.missing_include(&path, &error, place);
                None
            }
        };
        self.included.insert(path, text.clone());
        Ok(text)
    }

    fn missing_include(&mut self, path: &str, error: &std::io::Error, place: &Place) {
        let finding = |problem: &str| {
            place.finding(&rules::MISSING_INCLUDE, format!("{} {problem}", quoted(path)))
        };
        self.findings.push(match error.kind() {
            ErrorKind::NotFound if self.options.whole_game => {
                finding("is in neither the mod nor the game")
                    .with_help("the path starts at the game's root")
            }
            ErrorKind::NotFound => finding("is not in the mod; it may be in the base game")
                .with_severity(Severity::Note),
            _ => finding(&format!("cannot be read: {error}")),
        });
    }

    fn unknown_block(&mut self, name: &str, place: &Place) {
        let message = format!("no block {} is defined before this line", quoted(name));
        let found = place.finding(&rules::UNKNOWN_BLOCK, message);
        // Text that is missing may have defined it.
        let found = if self.output.has_gaps {
            found.with_severity(Severity::Note)
        } else if let Some(near) = names::nearest(name, self.blocks.keys()) {
            found.with_help(names::did_you_mean(near))
        } else {
            found
        };
        self.findings.push(found);
        self.output.has_gaps = true;
    }
}
