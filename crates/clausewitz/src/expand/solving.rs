//! A word of inline math: its variables put in, its value, and what is wrong in it.

use std::sync::Arc;

use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Rule, Severity, Span};

use super::math::{self, Arithmetic, Solution, Unsolvable};
use super::variables::is_in_name;
use super::{Expander, Word};
use crate::limits::MATH_NESTING;
use crate::profile::Role;
use crate::{Fixed, rules};

/// What came of some math, and the text of its value.
pub(super) type Solved = (Result<Solution, Unsolvable>, Arc<String>);

impl Expander<'_> {
    /// Solves `word`, whose math begins at the byte `start`.
    pub(super) fn math(&mut self, word: Word, start: usize) -> Word {
        let Some(inside) = word.text()[start..].strip_suffix(']') else {
            let found = rules::MATH_SYNTAX.at(Span::at(0), "this math is never closed");
            self.report(&word.origin, found.with_help("add its `]`"));
            return word.unresolved();
        };
        let end = start + inside.strip_suffix('\\').unwrap_or(inside).len();
        let (text, is_complete) = self.paste_variables(&word, start..end);
        let (solved, value) = self.solve(&text);
        if is_complete || self.role != Role::InlineScript {
            self.report_math(&word, &text, solved, is_complete);
        }
        let mut value = word.with_text(value);
        value.is_unresolved |= !is_complete || solved.is_err();
        value
    }

    fn solve(&mut self, text: &str) -> Solved {
        if let Some(known) = self.caches.solved.get(text) {
            return known.clone();
        }
        let arithmetic = if self.rules().has_fixed_point_math {
            Arithmetic::Stellaris
        } else {
            Arithmetic::Exact
        };
        let solved = math::solve(text, arithmetic);
        let value = Arc::new(solved.map_or(Fixed::ZERO, |solution| solution.value).to_string());
        self.caches.solved.insert(text.into(), (solved, Arc::clone(&value)));
        (solved, value)
    }

    /// Reports what is wrong in `word`, whose math is `text` once its variables are put in.
    fn report_math(
        &mut self,
        word: &Word,
        text: &str,
        solved: Result<Solution, Unsolvable>,
        is_complete: bool,
    ) {
        let is_sure = is_complete && !word.origin.passage.lacks_arguments();
        // A message is worded only for a finding that is new.
        let mut report = |found: Diagnostic, message: &dyn Fn() -> String| {
            let found = if is_sure { found } else { found.with_severity(Severity::Note) };
            self.findings.add(&word.origin, &self.calls, found, |mut found| {
                found.message = message();
                found
            });
        };
        let of = |rule: &'static Rule| rule.at(Span::at(0), "");
        match solved {
            Err(Unsolvable::TooDeep) => report(of(&rules::LIMIT), &|| {
                format!("this math nests deeper than the limit of {MATH_NESTING}")
            }),
            Err(Unsolvable::Syntax) if !is_complete => report(of(&rules::MATH_SYNTAX), &|| {
                "this math gives 0 unless its variables are defined".into()
            }),
            Err(Unsolvable::Syntax) => {
                let help = if text.contains('@') {
                    "write a variable without its `@` in math"
                } else {
                    "math has numbers, variables, `+ - * / %`, brackets and `|x|`"
                };
                report(of(&rules::MATH_SYNTAX).with_help(help), &|| {
                    format!("{} cannot be solved, and gives 0", quoted(text))
                });
            }
            Ok(solution) if solution.takes_remainder_of_zero => {
                report(of(&rules::DIVISION_BY_ZERO).with_severity(Severity::Error), &|| {
                    format!("{} has `% 0`, which crashes the game", quoted(text))
                });
            }
            Ok(solution) => {
                if solution.divides_by_zero {
                    report(of(&rules::DIVISION_BY_ZERO), &|| {
                        format!("{} divides by zero, which gives 42949.67295", quoted(text))
                    });
                }
                if solution.drops_minus {
                    report(of(&rules::MATH_SYNTAX).with_help("write `-1 * ( )`"), &|| {
                        "a minus before a bracket is dropped, and the bracket with it".into()
                    });
                }
            }
        }
    }

    /// The part `range` of `word` without blanks and with its variables' text, and whether all were known.
    fn paste_variables(&mut self, word: &Word, range: std::ops::Range<usize>) -> (String, bool) {
        let (mut text, mut is_complete) = (String::with_capacity(range.len()), true);
        let (written, mut at) = (word.text(), range.start);
        while let Some(character) = written[at..range.end].chars().next() {
            if !character.is_alphabetic() && character != '_' {
                let is_dropped = character == '@' && !self.rules().pastes_variables;
                if !character.is_whitespace() && !is_dropped {
                    text.push(character);
                }
                at += character.len_utf8();
                continue;
            }
            let rest = &written[at..range.end];
            let name = &rest[..rest.find(|next| !is_in_name(next)).unwrap_or(rest.len())];
            let place = at..at + name.len();
            at = place.end;
            match self.look_up(name, word).map(|variable| &variable.value) {
                Some(value) if value.is_unresolved || value.to_fixed().is_some() => {
                    is_complete &= !value.is_unresolved;
                    let length = value.text().len();
                    text += value.text();
                    if !self.spend_bytes(length, &word.origin) {
                        return (text, false);
                    }
                }
                Some(value) => {
                    let (name, value) = (quoted(name), quoted(value.text()));
                    let message = format!("{name} is {value}, which is no number, and counts as 0");
                    let found = rules::NOT_A_NUMBER.at(Span::at(0), message);
                    self.report(&word.part(place).origin, found);
                    text.push('0');
                }
                None => {
                    self.undefined(&word.part(place), "");
                    is_complete = false;
                }
            }
        }
        (text, is_complete)
    }
}
