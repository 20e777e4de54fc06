//! Binary saves to text. No whole binary save is at hand, so the text saves are encoded, with made-up token ids.

use std::collections::HashMap;
use std::fmt::Write;

use anyhow::{Result, bail, ensure};
use jomini::binary::{Token as Binary, TokenReader};
use jomini::common::PdsDate;
use modlang::clausewitz::{self, BinaryOptions, Date, Operator, Reader, Scalar, Token, TokenList};

use super::input::Save;
use super::{BUDGET, speeds};
use crate::harness::{Bench, Row, race};

pub const ROW: &str = "clausewitz-binary";

const HEADER: &[u8] = b"EU4bin";
const IDS: std::ops::Range<u16> = 0x2000..0x6000;
/// From here on, an `i32` may be taken for a date.
const LEAST_DATE: i32 = 40_000_000;

/// A binary save, and the names of its ids from the first on.
struct Encoded {
    file: Vec<u8>,
    names: Vec<String>,
    tokens: TokenList,
}

pub fn run(bench: &mut Bench, saves: &[Save]) -> Result<()> {
    let encoded = saves.iter().map(|save| encode(&save.text)).collect::<Result<Vec<_>>>()?;
    for (save, encoded) in saves.iter().zip(&encoded) {
        let count = compare(&save.text, &to_text(encoded)?, false)?;
        compare(&save.text, &jomini_text(encoded)?, true)?;
        bench.say(&format!("{ROW}: both readers give back all {count} tokens of a save"));
    }
    let [ours, peer] = race(
        BUDGET,
        [&mut || encoded.iter().for_each(|save| _ = to_text(save)), &mut || {
            encoded.iter().for_each(|save| _ = jomini_text(save))
        }],
    );
    bench.record(Row {
        name: ROW,
        ratio: peer / ours,
        note: format!(
            "Save::gamestate against TokenReader driving TextWriter: {}",
            speeds(encoded.iter().map(|save| &save.file), ours, peer)
        ),
    });
    Ok(())
}

fn to_text(save: &Encoded) -> Result<Vec<u8>> {
    let options = BinaryOptions::new().with_tokens(&save.tokens).with_guessed_dates(true);
    Ok(clausewitz::Save::open_with(&save.file, options)?.gamestate()?.into())
}

fn jomini_text(save: &Encoded) -> Result<Vec<u8>> {
    let mut reader = TokenReader::from_slice(&save.file[HEADER.len()..]);
    let text = Vec::with_capacity(2 * save.file.len());
    let mut writer =
        jomini::TextWriterBuilder::new().indent_char(b'\t').indent_factor(1).from_writer(text);
    while let Some(token) = reader.next()? {
        match token {
            Binary::Open => writer.write_start()?,
            Binary::Close => writer.write_end()?,
            Binary::Equal => writer.write_operator(jomini::text::Operator::Equal)?,
            Binary::Bool(value) => writer.write_bool(value)?,
            Binary::I64(value) => writer.write_i64(value)?,
            Binary::I32(value) => match jomini::common::Date::from_binary_heuristic(value) {
                Some(date) => writer.write_date(date.game_fmt())?,
                None => writer.write_i32(value)?,
            },
            Binary::F32(bytes) => {
                writer.write_f64(f64::from(i32::from_le_bytes(bytes)) / 1000.0)?
            }
            Binary::Quoted(text) => writer.write_quoted(text.as_bytes())?,
            Binary::Unquoted(text) => writer.write_unquoted(text.as_bytes())?,
            Binary::Id(id) => {
                writer.write_unquoted(save.names[usize::from(id - IDS.start)].as_bytes())?
            }
            other => bail!("{other:?} was never encoded"),
        }
    }
    Ok(writer.into_inner())
}

/// Writes `text` in binary with jomini's own encoder. As in the games, keys in lower case get the ids.
fn encode(text: &[u8]) -> Result<Encoded> {
    let (mut file, mut names, mut ids) = (HEADER.to_vec(), Vec::new(), HashMap::new());
    let mut reader = Reader::new(text);
    while let Some(token) = reader.next_token()? {
        let scalar = match token {
            Token::Scalar(scalar) => scalar,
            Token::Open => {
                Binary::Open.write(&mut file)?;
                continue;
            }
            Token::Close => {
                Binary::Close.write(&mut file)?;
                continue;
            }
            Token::Operator(Operator::Equal) => {
                Binary::Equal.write(&mut file)?;
                continue;
            }
            other => bail!("a binary save cannot hold {other:?}"),
        };
        let (bytes, unescaped) = (scalar.bytes(), unescape(scalar.bytes()));
        let is_name = text.get(scalar.span().end()) == Some(&b'=')
            && bytes.iter().all(|byte| byte.is_ascii_lowercase() || *byte == b'_');
        let token = match typed(scalar) {
            _ if scalar.is_quoted() => Binary::Quoted(jomini::Scalar::new(&unescaped)),
            Some(token) => token,
            None if is_name && (ids.len() < IDS.len() || ids.contains_key(bytes)) => {
                Binary::Id(*ids.entry(bytes.to_vec()).or_insert_with(|| {
                    names.push(scalar.text().into_owned());
                    IDS.start + names.len() as u16 - 1
                }))
            }
            None => Binary::Unquoted(jomini::Scalar::new(bytes)),
        };
        token.write(&mut file)?;
    }
    let mut list = String::new();
    for (name, id) in names.iter().zip(IDS) {
        writeln!(list, "{id:#x} {name}")?;
    }
    Ok(Encoded { file, names, tokens: TokenList::parse(list.as_bytes())? })
}

/// The token for a word that is a boolean, a number or a date.
fn typed(word: Scalar<'_>) -> Option<Binary<'static>> {
    let text = word.text();
    if let "yes" | "no" = &*text {
        return Some(Binary::Bool(text == "yes"));
    }
    if let Some(number) = word.to_i64() {
        let small = i32::try_from(number).ok().filter(|&number| number < LEAST_DATE);
        return Some(small.map_or(Binary::I64(number), Binary::I32));
    }
    if let Some(date) = Date::parse(&*text).filter(|date| (1..9999).contains(&date.year())) {
        let date = jomini::common::Date::from_ymd_opt(date.year() as i16, date.month(), date.day());
        return date.map(|date| Binary::I32(date.to_binary()));
    }
    let (whole, decimals) = text.split_once('.').filter(|(_, decimals)| decimals.len() == 3)?;
    Some(Binary::F32(format!("{whole}{decimals}").parse::<i32>().ok()?.to_le_bytes()))
}

fn unescape(string: &[u8]) -> Vec<u8> {
    let mut bytes = string.iter().copied().peekable();
    std::iter::from_fn(|| match bytes.next()? {
        b'\\' => bytes.next_if(|next| b"\"\\".contains(next)).or(Some(b'\\')),
        byte => Some(byte),
    })
    .collect()
}

/// The number of tokens in two texts, if they differ only in blanks and in how they spell a value.
/// jomini's writer also puts an `=` after every key, and drops the line break that ends a string.
fn compare(original: &[u8], converted: &[u8], is_jominis: bool) -> Result<usize> {
    let (mut original, mut converted) = (Reader::new(original), Reader::new(converted));
    for count in 0.. {
        let mut pair = (original.next_token()?, converted.next_token()?);
        if is_jominis
            && matches!(pair, (Some(Token::Open | Token::Scalar(_)), Some(Token::Operator(_))))
        {
            pair = (pair.0, converted.next_token()?);
        }
        let is_same = match pair {
            (None, None) => return Ok(count),
            (Some(Token::Scalar(a)), Some(Token::Scalar(b))) => {
                unescape(a.bytes()) == unescape(b.bytes())
                    || is_jominis && a.bytes().strip_suffix(b"\n") == Some(b.bytes())
                    || a.to_f64().is_some_and(|number| Some(number) == b.to_f64())
                    || a.to_date().is_some_and(|date| Some(date) == b.to_date())
            }
            (Some(Token::Open), Some(Token::Open)) | (Some(Token::Close), Some(Token::Close)) => {
                true
            }
            (Some(Token::Operator(a)), Some(Token::Operator(b))) => a == b,
            _ => false,
        };
        ensure!(is_same, "token {count} differs: {pair:?}");
    }
    unreachable!("a text ends")
}
