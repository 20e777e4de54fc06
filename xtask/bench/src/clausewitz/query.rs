//! One late top-level key of each save, with every block before it skipped.

use anyhow::{Result, ensure};
use jomini::text::TokenReader;
use modlang::clausewitz::{Reader, Token};

use super::input::Save;
use super::{BUDGET, speeds};
use crate::harness::{Bench, Row, race};

pub const ROW: &str = "clausewitz-query";

pub fn run(bench: &mut Bench, saves: &[Save]) -> Result<()> {
    let each = |query: fn(&Save) -> Option<Vec<u8>>| saves.iter().map(query).collect::<Vec<_>>();
    let streamed = |save: &Save| jomini_query(TokenReader::new(&save.text[..]), save.late_key());
    let sliced = |save: &Save| jomini_query(TokenReader::from_slice(&save.text), save.late_key());
    ensure!(
        each(query).iter().all(Option::is_some) && each(query) == each(sliced),
        "the answers differ"
    );
    let [ours, streamed, sliced] = race(
        BUDGET,
        [&mut || _ = each(query), &mut || _ = each(streamed), &mut || _ = each(sliced)],
    );
    let peer = streamed.min(sliced);
    bench.record(Row {
        name: ROW,
        ratio: peer / ours,
        note: format!(
            "Reader::find against TokenReader on a stream or a slice, whichever is faster: {}",
            speeds(saves.iter().map(|save| &save.text), ours, peer)
        ),
    });
    Ok(())
}

fn query(save: &Save) -> Option<Vec<u8>> {
    let mut reader = Reader::new(&save.text[..]);
    reader.find(save.late_key()).ok()?;
    match reader.next_token().ok()?? {
        Token::Scalar(value) => Some(value.bytes().to_vec()),
        _ => None,
    }
}

fn jomini_query(mut reader: TokenReader<'_>, key: &str) -> Option<Vec<u8>> {
    loop {
        match reader.next().ok()?? {
            jomini::text::Token::Open => reader.skip_container().ok()?,
            jomini::text::Token::Unquoted(word) if word.as_bytes() == key.as_bytes() => break,
            _ => {}
        }
    }
    reader.next().ok()?;
    Some(reader.next().ok()??.as_scalar()?.as_bytes().to_vec())
}
