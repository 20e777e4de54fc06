//! A stream of binary tokens to text, laid out as the games lay out their saves.

use modlang_base::{Errors, Span};

use super::BinaryOptions;
use super::numbers::{self, FIRST_WIDE_HOI4, Flavour};
use super::token_list::is_plain_word;
use crate::limits::{NESTING, UNPACKED_BYTES};
use crate::rules;

const EQUAL: u16 = 0x0001;
const OPEN: u16 = 0x0003;
const CLOSE: u16 = 0x0004;
const I32: u16 = 0x000c;
const SHORT_DECIMAL: u16 = 0x000d;
const BOOLEAN: u16 = 0x000e;
const QUOTED: u16 = 0x000f;
const U32: u16 = 0x0014;
const BARE: u16 = 0x0017;
const LONG_DECIMAL: u16 = 0x0167;
const RGB: u16 = 0x0243;
const U64: u16 = 0x029c;
const I64: u16 = 0x0317;
// EU5's own.
const LOOKUP_1: [u16; 2] = [0x0d40, 0x0d43];
const LOOKUP_2: [u16; 2] = [0x0d3e, 0x0d44];
const LOOKUP_3: u16 = 0x0d41;
/// Each id after it is a positive decimal that is one byte longer.
const DECIMAL_ZERO: u16 = 0x0d47;
const FIRST_NEGATIVE: u16 = 0x0d4f;
const LAST_NEGATIVE: u16 = 0x0d55;

/// The longest token, with the id after it, which tells a key from a value.
pub(super) const LOOKAHEAD: usize = 4 + u16::MAX as usize + 2;

/// A line break and the deepest indentation. Deeper blocks share it, so that the text grows with the save.
const NEW_LINE: &[u8; 32] = b"\n\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t\t";

pub(crate) struct Converter<'a> {
    options: BinaryOptions<'a>,
    flavour: Flavour,
    /// EU5's strings by index.
    lookup: &'a [Box<[u8]>],
    /// How many bytes of the save lie before the next token.
    offset: usize,
    depth: usize,
    last: Last,
    /// The id of the last key.
    key: u16,
    /// Whether a short decimal of HOI4 has eight bytes, once that is known.
    is_wide: Option<bool>,
    /// The depth inside the `alive_data` of a CK3 character, if that is open.
    alive_depth: Option<usize>,
    is_in_colour: bool,
}

/// What was written last, which decides the blanks before the next token.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    Start,
    Equal,
    Open,
    /// A value without a key.
    Bare,
    /// A key, or the end of an item.
    Other,
}

#[derive(Clone, Copy)]
enum Fault {
    Cut,
    NoToken,
    StrayClose,
    UnknownString,
    TooDeep,
    TooLong,
}

impl<'a> Converter<'a> {
    /// For tokens that start at `offset` of their file.
    pub fn new(
        options: BinaryOptions<'a>,
        flavour: Flavour,
        lookup: &'a [Box<[u8]>],
        offset: usize,
    ) -> Self {
        Self {
            options,
            flavour,
            lookup,
            offset,
            depth: 0,
            last: Last::Start,
            key: 0,
            is_wide: None,
            alive_depth: None,
            is_in_colour: false,
        }
    }

    /// Adds the text of a whole stream to `out`.
    pub fn convert(mut self, tokens: &[u8], out: &mut Vec<u8>) -> Result<(), Errors> {
        out.reserve((tokens.len() * 2).min(UNPACKED_BYTES));
        let read = self.convert_some(tokens, 0, out, UNPACKED_BYTES)?;
        if read < tokens.len() { Err(self.describe(Fault::TooLong)) } else { self.finish(out) }
    }

    /// Converts tokens until only `kept` bytes are left or `out` has `most`, and gives the bytes read.
    pub(super) fn convert_some(
        &mut self,
        tokens: &[u8],
        kept: usize,
        out: &mut Vec<u8>,
        most: usize,
    ) -> Result<usize, Errors> {
        let (mut rest, mut fault) = (tokens, None);
        while rest.len() > kept && out.len() < most && fault.is_none() {
            match self.token(rest, out) {
                Ok(after) => rest = after,
                Err(found) => fault = Some(found),
            }
        }
        self.offset += tokens.len() - rest.len();
        fault.map_or(Ok(tokens.len() - rest.len()), |fault| Err(self.describe(fault)))
    }

    pub(super) fn finish(&mut self, out: &mut Vec<u8>) -> Result<(), Errors> {
        if self.depth > 0 || self.last == Last::Equal {
            return Err(self.describe(Fault::Cut));
        }
        out.extend((self.last != Last::Start).then_some(b'\n'));
        Ok(())
    }

    /// Writes the token that starts `tokens`, and gives those after it.
    #[inline(always)]
    fn token<'t>(&mut self, tokens: &'t [u8], out: &mut Vec<u8>) -> Result<&'t [u8], Fault> {
        let (id, rest) = take(tokens).map(|(id, rest)| (u16::from_le_bytes(id), rest))?;
        match id {
            EQUAL => {
                // Without a key, it gets a line of its own, as in a text save.
                if self.last != Last::Start {
                    self.start_line(out);
                }
                out.push(b'=');
                self.last = Last::Other;
                Ok(rest)
            }
            OPEN => self.open(out).map(|()| rest),
            CLOSE => self.close(out).map(|()| rest),
            RGB if rest.starts_with(&OPEN.to_le_bytes()) => {
                self.separate(out, false);
                out.extend_from_slice(b"rgb ");
                self.last = Last::Equal;
                self.open(out)?;
                (self.is_in_colour, self.last) = (true, Last::Bare);
                Ok(&rest[2..])
            }
            _ => {
                let length = self.payload_len(id, rest)?;
                let (payload, rest) = rest.split_at_checked(length).ok_or(Fault::Cut)?;
                let is_key = self.last != Last::Equal && rest.starts_with(&EQUAL.to_le_bytes());
                self.separate(out, is_key);
                self.scalar(id, payload, is_key, out)?;
                if is_key {
                    out.push(b'=');
                    (self.key, self.last) = (id, Last::Equal);
                    return Ok(&rest[2..]);
                }
                self.last = if self.last == Last::Equal { Last::Other } else { Last::Bare };
                Ok(rest)
            }
        }
    }

    #[inline(always)]
    fn payload_len(&mut self, id: u16, rest: &[u8]) -> Result<usize, Fault> {
        Ok(match id {
            0 => return Err(Fault::NoToken),
            BOOLEAN => 1,
            SHORT_DECIMAL if self.flavour == Flavour::Hoi4 && self.is_wide(rest) => 8,
            I32 | U32 | SHORT_DECIMAL => 4,
            I64 | U64 | LONG_DECIMAL => 8,
            QUOTED | BARE => 2 + usize::from(u16::from_le_bytes(take(rest)?.0)),
            _ if self.flavour != Flavour::Eu5 => 0,
            _ if LOOKUP_1.contains(&id) => 1,
            _ if LOOKUP_2.contains(&id) => 2,
            LOOKUP_3 => 3,
            DECIMAL_ZERO..FIRST_NEGATIVE => usize::from(id - DECIMAL_ZERO),
            FIRST_NEGATIVE..=LAST_NEGATIVE => usize::from(id - FIRST_NEGATIVE) + 1,
            _ => 0,
        })
    }

    #[inline(always)]
    fn scalar(
        &mut self,
        id: u16,
        payload: &[u8],
        is_key: bool,
        out: &mut Vec<u8>,
    ) -> Result<(), Fault> {
        let long = || take(payload).map(|(bytes, _)| i64::from_le_bytes(bytes));
        match id {
            I32 => self.integer(i32::from_le_bytes(take(payload)?.0), out),
            U32 => numbers::write_integer(out, u32::from_le_bytes(take(payload)?.0)),
            I64 => numbers::write_integer(out, long()?),
            U64 => numbers::write_integer(out, long()?.cast_unsigned()),
            SHORT_DECIMAL if payload.len() == 8 => numbers::write_trimmed::<5>(out, long()?),
            SHORT_DECIMAL => self.flavour.write_short(out, take(payload)?.0),
            LONG_DECIMAL => {
                let is_binary_fraction = self.flavour == Flavour::OldCk3
                    && numbers::is_binary_fraction(self.key_name(), self.alive_depth.is_some());
                self.flavour.write_long(out, long()?, is_binary_fraction)
            }
            BOOLEAN => out.extend_from_slice(if payload[0] == 0 { b"no" } else { b"yes" }),
            QUOTED | BARE => self.string(&payload[2..], id == QUOTED && !is_key, out),
            _ if self.flavour == Flavour::Eu5 && (id == DECIMAL_ZERO || !payload.is_empty()) => {
                self.compact(id, payload, out)?
            }
            _ => match self.options.tokens.and_then(|tokens| tokens.name(id)) {
                Some(name) => out.extend_from_slice(name.as_bytes()),
                None => write_unknown(out, id),
            },
        }
        Ok(())
    }

    /// One of EU5's strings by index, or of its decimals in few bytes.
    fn compact(&self, id: u16, payload: &[u8], out: &mut Vec<u8>) -> Result<(), Fault> {
        let number = payload.iter().rfold(0, |number, &byte| number << 8 | i64::from(byte));
        match id {
            DECIMAL_ZERO..FIRST_NEGATIVE => numbers::write_trimmed::<5>(out, number),
            FIRST_NEGATIVE.. => numbers::write_trimmed::<5>(out, -number),
            _ => self.string(
                self.lookup.get(number as usize).ok_or(Fault::UnknownString)?,
                false,
                out,
            ),
        }
        Ok(())
    }

    #[inline(always)]
    fn integer(&mut self, value: i32, out: &mut Vec<u8>) {
        if self.flavour == Flavour::Hoi4
            && self.is_wide.is_none()
            && self.key_name() == "save_version"
        {
            self.is_wide = Some(value >= FIRST_WIDE_HOI4);
        }
        let key_allows = || self.last != Last::Equal || numbers::may_hold_date(self.key_name());
        match self.options.guesses_dates.then(|| self.flavour.guess_date(value, key_allows)) {
            Some(Some(date)) => numbers::write_date(out, date),
            _ => numbers::write_integer(out, value),
        }
    }

    #[inline(always)]
    fn string(&self, text: &[u8], is_quoted: bool, out: &mut Vec<u8>) {
        if !is_quoted && is_plain_word(text) {
            return out.extend_from_slice(text);
        }
        out.push(b'"');
        match text.iter().fold(false, |found, byte| found | matches!(byte, b'"' | b'\\' | b'\n')) {
            true => self.escape(text, out),
            false => out.extend_from_slice(text),
        }
        out.push(b'"');
    }

    #[cold]
    fn escape(&self, text: &[u8], out: &mut Vec<u8>) {
        for &byte in text {
            match byte {
                b'"' | b'\\' => out.extend([b'\\', byte]),
                // In HOI4's text, a string ends with its line.
                b'\n' if self.flavour == Flavour::Hoi4 => out.extend(b"\\n"),
                _ => out.push(byte),
            }
        }
    }

    /// Without the name of `save_version`, the first short decimal tells: its four upper bytes are
    /// little more than a sign, and are no token.
    fn is_wide(&mut self, payload: &[u8]) -> bool {
        *self.is_wide.get_or_insert_with(|| match payload.get(4..8) {
            Some(&[a, b, 0, 0] | &[a, b, 0xff, 0xff]) => {
                !matches!(u16::from_le_bytes([a, b]), I32..=QUOTED | U32 | BARE | LONG_DECIMAL)
            }
            _ => false,
        })
    }

    fn key_name(&self) -> &'a str {
        self.options.tokens.and_then(|tokens| tokens.name(self.key)).unwrap_or_default()
    }

    #[inline(always)]
    fn open(&mut self, out: &mut Vec<u8>) -> Result<(), Fault> {
        if self.depth == NESTING {
            return Err(Fault::TooDeep);
        }
        self.separate(out, true);
        out.push(b'{');
        self.depth += 1;
        if self.flavour == Flavour::OldCk3 && self.key_name() == "alive_data" {
            self.alive_depth.get_or_insert(self.depth);
        }
        self.last = Last::Open;
        Ok(())
    }

    #[inline(always)]
    fn close(&mut self, out: &mut Vec<u8>) -> Result<(), Fault> {
        self.alive_depth.take_if(|depth| *depth == self.depth);
        self.depth = match self.depth.checked_sub(1) {
            Some(depth) => depth,
            // EU4 skips a brace too many, and some of its saves have one.
            None if self.flavour == Flavour::Eu4 => 0,
            None => return Err(Fault::StrayClose),
        };
        match std::mem::take(&mut self.is_in_colour) || self.last == Last::Open {
            true => out.push(b' '),
            false => self.start_line(out),
        }
        out.push(b'}');
        self.last = Last::Other;
        Ok(())
    }

    /// Values without keys share a line, and all else has its own.
    #[inline(always)]
    fn separate(&self, out: &mut Vec<u8>, wants_line: bool) {
        match self.last {
            Last::Start | Last::Equal => {}
            Last::Bare if !wants_line => out.push(b' '),
            _ => self.start_line(out),
        }
    }

    #[inline(always)]
    fn start_line(&self, out: &mut Vec<u8>) {
        // A copy of a fixed length is far quicker than one of the right length.
        let end = out.len() + NEW_LINE.len().min(1 + self.depth);
        out.extend_from_slice(NEW_LINE);
        out.truncate(end);
    }

    #[cold]
    fn describe(&self, fault: Fault) -> Errors {
        let offset = self.offset;
        let problem = match fault {
            Fault::Cut => "is cut short",
            Fault::NoToken => "is corrupt: there is no token",
            Fault::StrayClose => "is corrupt: a `}` closes no block",
            Fault::UnknownString => "is corrupt: its `string_lookup` lacks the string",
            Fault::TooDeep => {
                let message =
                    format!("blocks nest deeper than the limit of {NESTING} at offset {offset}");
                return rules::LIMIT.at(Span::at(0), message).into();
            }
            Fault::TooLong => {
                let limit = UNPACKED_BYTES >> 20;
                let message = format!(
                    "the text of this save passes the limit of {limit} MiB at offset {offset}"
                );
                return rules::LIMIT
                    .at(Span::at(0), message)
                    .with_help("read it as a stream")
                    .into();
            }
        };
        (rules::DAMAGED_SAVE
            .at(Span::at(0), format!("this binary save {problem} at offset {offset}")))
        .with_help("copy the save again, once the game has finished writing it")
        .into()
    }
}

#[inline(always)]
fn take<const N: usize>(bytes: &[u8]) -> Result<([u8; N], &[u8]), Fault> {
    bytes.split_first_chunk().map(|(&first, rest)| (first, rest)).ok_or(Fault::Cut)
}

/// As rakaly's tools write it, so that what reads their text reads this.
fn write_unknown(out: &mut Vec<u8>, id: u16) {
    out.extend_from_slice(b"__unknown_0x");
    let digits = (0..=id.ilog2() / 4).rev().map(|place| usize::from(id >> (place * 4) & 0xf));
    out.extend(digits.map(|digit| b"0123456789abcdef"[digit]));
}
