//! References, commands, colours and icons in a text.

use memchr::memchr;
use modlang_base::Span;

use crate::entry::is_in_key;
use crate::faults::{Fault, Faults};
use crate::{Dialect, Entry};

const SECTION: &[u8] = "§".as_bytes();
const POUND: &[u8] = "£".as_bytes();

/// The name in each reference. `$A$$B$` is two, so they are read from the left.
pub(crate) fn references(text: &[u8]) -> impl Iterator<Item = Span> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let start = at + memchr(b'$', &text[at..])?;
            let length = reference_len(&text[start..]);
            at = start + length.unwrap_or(1);
            if length.is_some_and(|length| length > "$$".len()) {
                let name = text[start + 1..].iter().take_while(|byte| !b"|$".contains(byte));
                return Some(Span::new(start + 1, start + 1 + name.count()));
            }
        }
    })
}

/// The length of the `$name$`, `$name|format$` or `$$` that starts `text`.
fn reference_len(text: &[u8]) -> Option<usize> {
    let inside = &text[1..][..memchr(b'$', &text[1..])?];
    let mut parts = inside.splitn(2, |&byte| byte == b'|');
    let is_name = parts.next()?.iter().all(|&byte| is_in_key(byte) || b"@:".contains(&byte));
    let is_format = parts.next().is_none_or(|format| !format.contains(&b' '));
    (is_name && is_format).then_some(inside.len() + "$$".len())
}

pub(crate) fn check(entry: Entry<'_>, dialect: Dialect, faults: &mut Faults<'_>) {
    let mut scan = Scan {
        text: &entry.file[..entry.text.end()],
        start: entry.text.start(),
        dialect,
        faults,
        commands: Vec::new(),
        plain_brackets: 0,
        styles: Vec::new(),
        open_icon: None,
        bare_command: None,
        has_bracket_fault: false,
    };
    let mut at = scan.start;
    while let Some(plain) = scan.text[at..].iter().position(|&byte| may_start_markup(byte)) {
        at += plain + scan.step(at + plain);
    }
    scan.finish();
}

/// `§` and `£` have the same first byte.
fn may_start_markup(byte: u8) -> bool {
    const STARTS: [bool; 256] = {
        let starts = [b'\\', b'$', b'[', b']', b'.', b'#', b'@', SECTION[0]];
        let (mut table, mut index) = ([false; 256], 0);
        while index < starts.len() {
            table[starts[index] as usize] = true;
            index += 1;
        }
        table
    };
    STARTS[usize::from(byte)]
}

struct Scan<'a, 't> {
    /// The file, up to the end of the text.
    text: &'a [u8],
    start: usize,
    dialect: Dialect,
    faults: &'a mut Faults<'t>,
    /// The offset of each `[` that is open.
    commands: Vec<usize>,
    /// How many `[[` may still get a `]`.
    plain_brackets: usize,
    /// The colours or formats that are open.
    styles: Vec<Span>,
    open_icon: Option<Span>,
    bare_command: Option<Span>,
    has_bracket_fault: bool,
}

impl Scan<'_, '_> {
    /// Reads what starts at the offset `at`, and gives its length.
    fn step(&mut self, at: usize) -> usize {
        let (rest, is_outside) = (&self.text[at..], self.commands.is_empty());
        let is_older = matches!(self.dialect, Dialect::Older | Dialect::Hoi4);
        let is_newer = self.dialect == Dialect::Newer && is_outside;
        match rest {
            [b'\\', b'[', ..] | [b'[', b'[', ..] if is_outside => {
                self.plain_brackets += 1;
                return 2;
            }
            [b'\\', b'n' | b't' | b'\\' | b'"', ..] => return 2,
            [b'$', ..] => match reference_len(rest) {
                Some(length) => return length,
                None => self.lone_dollar(at),
            },
            [b'[', ..] => self.commands.push(at),
            [b']', ..] => self.close_command(at),
            [b'.', b'G', b'e', b't', b'A'..=b'Z', ..] if is_outside && self.plain_brackets == 0 => {
                self.bare_command = self.bare_command.or_else(|| Some(self.word_around(at)));
            }
            [b'#', ..] if is_newer => return self.format(at),
            [b'@', b'a'..=b'z', ..] if is_newer => self.icon(at),
            _ if is_older && rest.starts_with(SECTION) => self.colour(at),
            _ if self.dialect == Dialect::Older && rest.starts_with(POUND) => {
                self.open_icon = self.open_icon.xor(Some(Span::new(at, at + POUND.len())));
            }
            _ => {}
        }
        1
    }

    fn finish(self) {
        if let Some(&open) = self.commands.first() {
            // Nothing after it was read as text.
            return self.faults.report(Fault::UnclosedCommand, Span::new(open, open + 1));
        }
        let leftovers = [
            (Fault::BareCommand, self.bare_command.filter(|_| !self.has_bracket_fault)),
            (Fault::LeftOpen, self.styles.first().copied()),
            (Fault::UnpairedPound, self.open_icon),
        ];
        for (fault, span) in leftovers {
            span.into_iter().for_each(|span| self.faults.report(fault, span));
        }
    }

    /// The letters, digits and signs of a name before and after the offset `at`.
    fn word_around(&self, at: usize) -> Span {
        let is_in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_.|?%+=".contains(byte);
        // No name is longer, and a search without an end would be slow on hostile text.
        let before = self.text[self.start..at].iter().rev().take(128).take_while(is_in_name);
        let after = self.text[at..].iter().take(128).take_while(is_in_name);
        Span::new(at - before.count(), at + after.count())
    }

    /// Whether the word that ends at the offset `at` is written as names are, and prose is not.
    fn follows_name(&self, at: usize) -> bool {
        let word = self.text[self.word_around(at).start()..at].trim_ascii_end();
        let is_joint = |pair: &[u8]| b"_.|?".contains(&pair[0]) && pair[1].is_ascii_alphabetic();
        word.windows(2).any(is_joint) || word.contains(&b'|') || word.starts_with(b"Get")
    }

    fn lone_dollar(&mut self, at: usize) {
        let starts_name = self.text.get(at + 1).is_some_and(u8::is_ascii_alphabetic);
        let before = &self.text[self.word_around(at).start()..at];
        let follows_value = before.len() > "USD".len() && before.iter().all(u8::is_ascii_uppercase);
        let is_reference =
            self.commands.is_empty() && (starts_name || follows_value || self.follows_name(at));
        let fault = if is_reference { Fault::BrokenReference } else { Fault::LoneDollar };
        self.faults.report(fault, Span::new(at, at + 1));
    }

    fn close_command(&mut self, at: usize) {
        match self.commands.pop() {
            Some(open) if self.dialect == Dialect::Newer && self.commands.is_empty() => {
                if !pairs_up(&self.text[open..at]) {
                    self.faults.report(Fault::UnpairedInCommand, Span::new(open, at + 1));
                }
            }
            Some(_) => {}
            None if self.plain_brackets > 0 => self.plain_brackets -= 1,
            None => {
                let follows_command =
                    self.follows_name(at) || b"])'$!".contains(&self.text[at - 1]);
                if (self.dialect == Dialect::Newer || follows_command) && !self.has_bracket_fault {
                    self.has_bracket_fault = true;
                    self.faults.report(Fault::UnopenedCommand, Span::new(at, at + 1));
                }
            }
        }
    }

    fn colour(&mut self, at: usize) {
        let code = at + SECTION.len();
        match self.text.get(code) {
            Some(b'!') => _ = self.styles.pop(),
            Some(b'[' | b'$') => self.styles.push(Span::new(at, code)),
            Some(byte) if byte.is_ascii_alphanumeric() || b"_=+-%*".contains(byte) => {
                self.styles.push(Span::new(at, code + 1))
            }
            _ if self.text[..at].ends_with(SECTION) => {}
            _ => {
                self.styles.pop();
                self.faults.report(Fault::ColourWithoutCode, Span::new(at, code));
            }
        }
    }

    fn format(&mut self, at: usize) -> usize {
        match self.text.get(at + 1) {
            Some(b'#') => return 2,
            Some(b'!') => _ = self.styles.pop(),
            Some(byte) if byte.is_ascii_alphabetic() || b"$[".contains(byte) => {
                self.styles.push(Span::new(at, self.word_around(at + 1).end()))
            }
            Some(byte) if byte.is_ascii_digit() => {}
            _ if self.styles.pop().is_some() => {
                self.faults.report(Fault::FormatWithoutTag, Span::new(at, at + 1))
            }
            _ => {}
        }
        1
    }

    fn icon(&mut self, at: usize) {
        let name = self.text[at + 1..].iter();
        let end =
            at + 1 + name.take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_').count();
        let is_address = at > self.start
            && self.text[at - 1].is_ascii_alphanumeric()
            && self.text.get(end) == Some(&b'.');
        // A reference or a command may give the rest of the name.
        if !is_address && !self.text.get(end).is_some_and(|byte| b"!$[|:-".contains(byte)) {
            self.faults.report(Fault::UnendedIcon, Span::new(at, end));
        }
    }
}

/// Whether each `(` of a command is closed, and each argument in single quotes.
fn pairs_up(command: &[u8]) -> bool {
    let (mut depth, mut is_in_argument) = (0, false);
    for (at, &byte) in command.iter().enumerate() {
        match byte {
            // An apostrophe inside an argument is text.
            b'\'' if is_in_argument => {
                is_in_argument =
                    !matches!(command[at + 1..].trim_ascii_start(), [] | [b')' | b',' | b'|', ..])
            }
            b'\'' => is_in_argument = true,
            b'(' if !is_in_argument => depth += 1,
            b')' if !is_in_argument => depth -= 1,
            _ => {}
        }
    }
    depth == 0 && !is_in_argument
}
