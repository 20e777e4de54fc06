//! A definition as the game keeps it: text without comments, with parameters and conditions in it.

use clausewitz_syntax::internal::ends_word;
use modlang_base::report::FINDINGS_LIMIT;
use modlang_base::{Diagnostic, Edit, Fix, Span};

use super::passage::{Argument, Passage, Rewritten};
use crate::profile::Parameters;
use crate::rules;

#[derive(Default)]
pub(crate) struct Template {
    parts: Vec<Part>,
    /// That of its text, in bytes.
    length: usize,
    /// With spans in the definition's passage.
    pub(super) faults: Vec<Diagnostic>,
}

enum Part {
    Text(Span),
    /// `$NAME$` or `$NAME|default$`.
    Parameter {
        whole: Span,
        name: Span,
        default: Option<Span>,
    },
    /// `[[NAME]` or `[[!NAME]`, which governs the parts before the one at `end`.
    Condition {
        name: Span,
        is_negated: bool,
        end: usize,
    },
}

struct Reader<'t> {
    text: &'t [u8],
    syntax: Parameters,
    at: usize,
    /// Where the text starts that is in no part yet.
    pending: usize,
    in_string: bool,
    /// The part of each condition that is open, and whether it opened in a string.
    open_conditions: Vec<(usize, bool)>,
    /// Whether a `\[` is waiting for its `]`.
    in_escaped_bracket: bool,
    template: Template,
}

impl Template {
    /// Reads the part `body` of `text`.
    pub(super) fn read(text: &[u8], body: Span, syntax: Parameters) -> Self {
        if syntax == Parameters::None {
            return Self { parts: vec![Part::Text(body)], length: body.len(), faults: Vec::new() };
        }
        let mut reader = Reader {
            text: &text[..body.end()],
            syntax,
            at: body.start(),
            pending: body.start(),
            in_string: false,
            open_conditions: Vec::new(),
            in_escaped_bracket: false,
            template: Self { length: body.len(), ..Self::default() },
        };
        while reader.at < body.end() {
            reader.step();
            reader.template.faults.truncate(FINDINGS_LIMIT + 1);
        }
        reader.leave_out(0);
        while !reader.open_conditions.is_empty() {
            reader.close_condition();
        }
        reader.template
    }

    /// The name of each parameter and condition, in order and with repeats.
    pub(super) fn parameters(&self) -> impl Iterator<Item = Span> {
        self.parts.iter().filter_map(|part| match *part {
            Part::Text(_) => None,
            Part::Parameter { name, .. } | Part::Condition { name, .. } => Some(name),
        })
    }

    /// The first parameter that has no default, and stands under no condition.
    pub(super) fn first_required(&self) -> Option<Span> {
        let mut next = 0;
        loop {
            match *self.parts.get(next)? {
                Part::Parameter { name, default: None, .. } => return Some(name),
                Part::Condition { end, .. } => next = end.max(next + 1),
                _ => next += 1,
            }
        }
    }

    /// The text for a call, and each parameter that lacks an argument. `None` if it is longer than `room`.
    pub(super) fn fill(
        &self,
        passage: &Passage,
        arguments: &[Argument],
        room: usize,
    ) -> Option<(Rewritten, Vec<Span>)> {
        let text = passage.bytes();
        let encode = |text| Passage::encode(passage.file(), text);
        let given: rustc_hash::FxHashMap<_, _> = (arguments.iter().enumerate().rev())
            .map(|(index, Argument { name, value })| (encode(name), (index, encode(value.text()))))
            .collect();
        let (mut filled, mut missing, mut next) =
            (Rewritten::with_room(arguments, self.length), Vec::new(), 0);
        while let Some(part) = self.parts.get(next) {
            next += 1;
            match *part {
                Part::Text(span) => filled.copy(text, span),
                Part::Parameter { whole, name, default } => {
                    match (given.get(&text[name.range()]), default) {
                        (Some((index, value)), _) => filled.insert(*index, value, whole),
                        (None, Some(default)) => filled.copy(text, default),
                        (None, None) => missing.push(name),
                    }
                }
                Part::Condition { name, is_negated, end } => {
                    let value = given.get(&text[name.range()]);
                    if value.is_some_and(|(_, value)| **value != *b"no") == is_negated {
                        next = end;
                    }
                }
            }
            if filled.bytes.len() > room {
                return None;
            }
        }
        Some((filled, missing))
    }

    /// The text as if every parameter were given, and left as it is written.
    pub(super) fn fill_openly(&self, text: &[u8]) -> Rewritten {
        let (mut filled, mut next) = (Rewritten::with_room(&[], self.length), 0);
        while let Some(part) = self.parts.get(next) {
            next += 1;
            match *part {
                Part::Text(span) | Part::Parameter { whole: span, .. } => filled.copy(text, span),
                Part::Condition { is_negated: true, end, .. } => next = end,
                Part::Condition { .. } => {}
            }
        }
        filled
    }
}

/// Whether `byte` means nothing to a template, wherever it stands.
fn is_plain(byte: u8) -> bool {
    !matches!(byte, b'"' | b'#' | b';' | b'\\' | b'@' | b'$' | b'[' | b']')
}

impl Reader<'_> {
    fn step(&mut self) {
        let rest = &self.text[self.at..];
        let is_bracketed = self.syntax == Parameters::Bracketed;
        let has_conditions = self.syntax != Parameters::Plain;
        match *rest {
            [b'"', ..] => {
                self.in_string = !self.in_string;
                self.at += 1;
            }
            [first @ (b'#' | b';'), ..] if !self.in_string && (first == b'#' || is_bracketed) => {
                self.leave_out(memchr::memchr(b'\n', rest).unwrap_or(rest.len()));
            }
            // Reading the string takes one backslash, and the call takes the other.
            [b'\\', b'\\', b'[' | b']' | b'|' | b'$', ..] if self.in_string => self.escape(2),
            [b'\\', b'\\' | b'"', ..] if self.in_string => self.at += 2,
            [b'\\', b'[' | b']' | b'|' | b'$', ..] => self.escape(1),
            [b'@', b'[', ..] => self.early_math(rest),
            [b'$', ..] => self.parameter(rest),
            [b'[', b'[', ..] if has_conditions => self.open_condition(rest),
            [b'[', ..] if is_bracketed => self.bare_bracket(rest),
            [b']', ..] => self.closing_bracket(),
            _ => self.at += 1 + rest[1..].iter().take_while(|&&byte| is_plain(byte)).count(),
        }
    }

    /// Ends the pending text here, and goes on `length` bytes later.
    fn leave_out(&mut self, length: usize) {
        if self.pending < self.at {
            self.template.parts.push(Part::Text(Span::new(self.pending, self.at)));
        }
        self.at += length;
        self.pending = self.at;
    }

    fn escape(&mut self, backslashes: usize) {
        self.leave_out(backslashes);
        match self.text[self.at] {
            b'[' => self.in_escaped_bracket = true,
            b']' => self.in_escaped_bracket = false,
            _ => {}
        }
        self.at += 1;
    }

    /// `@[ ]` is solved when the definition loads, so its brackets are never seen by a call.
    fn early_math(&mut self, rest: &[u8]) {
        let length = rest.iter().position(|byte| b"]{}\"#=".contains(byte)).unwrap_or(rest.len());
        let (start, end) =
            (self.at, self.at + length + usize::from(rest.get(length) == Some(&b']')));
        if self.syntax == Parameters::Bracketed && !self.in_string && rest[..length].contains(&b'$')
        {
            let message = "`@[ ]` is solved before any argument is put in";
            let fix = Fix::safe("write `@\\[`", [Edit::insert(start + 1, "\\")]);
            let found = rules::MATH_SYNTAX.at(Span::new(start, end), message).with_fix(fix);
            self.template.faults.push(found.with_help("write `@\\[ ]`, which waits for the call"));
        }
        while self.at < end {
            match self.text[self.at] {
                b'$' => self.parameter(&self.text[self.at..end]),
                _ => self.at += 1,
            }
        }
    }

    fn parameter(&mut self, rest: &[u8]) {
        let end = rest[1..].iter().position(|byte| b"$\n\"{}".contains(byte)).map(|end| end + 1);
        let inside = end.filter(|&end| rest[end] == b'$').map_or(&[][..], |end| &rest[1..end]);
        let has_defaults = self.syntax != Parameters::Plain;
        let bar = memchr::memchr(b'|', inside).filter(|_| has_defaults);
        let name = &inside[..bar.unwrap_or(inside.len())];
        if name.is_empty() || name.iter().any(|&byte| ends_word(byte)) {
            self.at += 1;
            return;
        }
        let whole = Span::new(0, inside.len() + 2).shifted(self.at);
        let default = bar.map(|bar| Span::new(bar + 2, inside.len() + 1).shifted(self.at));
        let name = Span::new(1, name.len() + 1).shifted(self.at);
        self.leave_out(whole.len());
        self.template.parts.push(Part::Parameter { whole, name, default });
    }

    fn open_condition(&mut self, rest: &[u8]) {
        let close = rest[2..].iter().position(|byte| b"[]\n\"{}".contains(byte)).map(|at| at + 2);
        let Some(close) = close.filter(|&close| rest[close] == b']') else {
            self.at += 2;
            return;
        };
        if self.syntax == Parameters::Bracketed && !self.open_conditions.is_empty() {
            self.ends_early(self.at + close, "conditions do not nest: close the outer one first");
        }
        let lead = rest[..close].iter().take_while(|byte| b"[ \t!".contains(byte)).count();
        let length = rest[lead..close].trim_ascii_end().len();
        let name = Span::new(lead, lead + length).shifted(self.at);
        let is_negated = rest[..lead].contains(&b'!');
        self.leave_out(close + 1);
        self.open_conditions.push((self.template.parts.len(), self.in_string));
        self.template.parts.push(Part::Condition { name, is_negated, end: 0 });
    }

    fn closing_bracket(&mut self) {
        let is_paired = std::mem::take(&mut self.in_escaped_bracket);
        match self.open_conditions.last() {
            Some(&(_, in_string)) if !is_paired && (in_string || !self.in_string) => {
                self.leave_out(1);
                self.close_condition();
                return;
            }
            Some(_) if self.syntax == Parameters::Bracketed => {
                let escape = if self.in_string { "\\\\]" } else { "\\]" };
                self.ends_early(self.at, &format!("write `{escape}`"));
            }
            _ => {}
        }
        self.at += 1;
    }

    fn close_condition(&mut self) {
        let length = self.template.parts.len();
        if let Some((index, _)) = self.open_conditions.pop()
            && let Part::Condition { end, .. } = &mut self.template.parts[index]
        {
            *end = length;
        }
    }

    /// What follows is read as it was meant, since the engine's reading would only bury this finding.
    fn ends_early(&mut self, bracket: usize, help: &str) {
        let message = "this `]` ends the condition around it";
        let found = rules::CONDITION_ENDS_EARLY.at(Span::new(bracket, bracket + 1), message);
        self.template.faults.push(found.with_help(help));
    }

    /// The game takes `[name] text]` for a condition that does not hold. Where that would run past
    /// the end of the string or line, only the rest of that is dropped here.
    fn bare_bracket(&mut self, rest: &[u8]) {
        let stop = if self.in_string { b'"' } else { b'\n' };
        let mut ends = (0..rest.len()).filter(|&at| {
            let is_escaped = at > 0 && rest[at - 1] == b'\\' && rest[at] != b'\n';
            (rest[at] == b']' || rest[at] == stop) && !is_escaped
        });
        let first = ends.next().unwrap_or(rest.len());
        let is_closed = rest.get(first) == Some(&b']');
        let last =
            if is_closed && self.in_string { ends.next().unwrap_or(rest.len()) } else { first };
        let length = last + usize::from(rest.get(last) == Some(&b']'));

        let escape = if self.in_string { "\\\\" } else { "\\" };
        let is_bare = |&at: &usize| rest[at] == b'[' && (at == 0 || rest[at - 1] != b'\\');
        let edits = (0..length).filter(is_bare).map(|at| Edit::insert(self.at + at, escape));
        let span = Span::new(0, first + usize::from(is_closed)).shifted(self.at);
        let message =
            "this `[` starts a condition, so the game loses the text from here to a later `]`";
        // Outside a string, it may as well be a condition that lost one of its `[[`.
        let fix = if self.in_string { Fix::safe } else { Fix::guess };
        let found = (rules::BARE_BRACKET.at(span, message))
            .with_help(format!("write `{escape}[`"))
            .with_fix(fix("escape the bracket", edits));
        self.template.faults.push(found);
        self.leave_out(length);
    }
}
