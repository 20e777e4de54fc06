//! How often the offered fix restores a real file's tree, after one brace or quote is deleted or added.

use anyhow::Result;
use modlang::clausewitz::{self, Block, Item, Value};
use modlang::{Edit, Span};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::harness::Bench;

pub const JOB: &str = "clausewitz-repair";

const SEED: u64 = 1;
const TRIALS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    /// One byte goes, and the blanks around it stay.
    Delete(u8),
    /// The blanks before it go too, and so does its line if it stood alone.
    DeleteTidily(u8),
    /// Before or after any token.
    Add(u8),
    /// On a new line, indented like the next.
    AddLine(u8),
}

const BRACE_FAULTS: [Fault; 8] = [
    Fault::Delete(b'}'),
    Fault::DeleteTidily(b'}'),
    Fault::Delete(b'{'),
    Fault::DeleteTidily(b'{'),
    Fault::Add(b'}'),
    Fault::AddLine(b'}'),
    Fault::Add(b'{'),
    Fault::AddLine(b'{'),
];

pub fn run(bench: &Bench, scripts: &[Vec<u8>]) -> Result<()> {
    let is_valid =
        |text: &&Vec<u8>| text.contains(&b'{') && clausewitz::parse(text).diagnostics.is_empty();
    let scripts: Vec<_> = scripts.iter().filter(is_valid).map(Vec::as_slice).collect();
    let mut random = Pcg32::seed_from_u64(SEED);
    let mut measure = |fault: Fault| {
        let trials = std::iter::repeat_with(|| {
            let text = scripts[random.next_u32() as usize % scripts.len()];
            trial(text, fault, random.next_u32() as usize)
        });
        let restored = trials.flatten().take(TRIALS).filter(|&is_restored| is_restored).count();
        100.0 * restored as f64 / TRIALS as f64
    };
    let rates = BRACE_FAULTS.map(&mut measure);
    let mean = rates.iter().sum::<f64>() / rates.len() as f64;
    bench.say(&format!("{JOB:<24}{mean:>7.1}%  over {TRIALS} seeded faults of each kind"));
    for (fault, rate) in BRACE_FAULTS.into_iter().zip(rates) {
        bench.say(&format!("    {rate:5.1}%  {}", fault.name()));
    }
    let quote = Fault::Delete(b'"');
    bench.say(&format!("    {:5.1}%  {} (not counted)", measure(quote), quote.name()));
    Ok(())
}

/// Whether the fix restores the tree, or `None` if the file has no place for this fault.
fn trial(text: &[u8], fault: Fault, random: usize) -> Option<bool> {
    let original = clausewitz::parse(text).tree;
    let mut tokens = Vec::new();
    collect_tokens(original.root(), &mut tokens);
    let edits: Vec<_> = tokens.into_iter().flat_map(|token| fault.edits(text, token)).collect();
    let broken = Edit::apply_all(text, [edits.get(random.checked_rem(edits.len())?)?]);
    let found = clausewitz::parse(&broken).diagnostics;
    let kinds =
        ["clausewitz/unclosed-block", "clausewitz/stray-close", "clausewitz/unclosed-string"];
    let fix = found
        .iter()
        .filter(|found| kinds.contains(&found.code()))
        .find_map(|found| found.fix.as_ref());
    Some(fix.is_some_and(|fix| {
        let fixed = fix.apply(&broken);
        let parsed = clausewitz::parse(&fixed);
        let shown = |root| Value::Block(root).to_string();
        parsed.diagnostics.is_empty() && shown(parsed.tree.root()) == shown(original.root())
    }))
}

/// The span of each scalar and brace.
fn collect_tokens(block: Block<'_>, tokens: &mut Vec<Span>) {
    for item in block {
        let value = match item {
            Item::Entry(entry) => {
                tokens.push(entry.key().span());
                entry.value()
            }
            Item::Value(value) => Some(value),
            Item::Condition(condition) => {
                collect_tokens(condition.block(), tokens);
                None
            }
            _ => None,
        };
        tokens.extend(value.and_then(Value::as_scalar).map(|scalar| scalar.span()));
        if let Some(inner) = value.and_then(Value::as_block) {
            tokens.push(Span::new(inner.span().start(), inner.inner_span().start()));
            collect_tokens(inner, tokens);
            tokens.push(Span::new(inner.inner_span().end(), inner.span().end()));
        }
    }
}

impl Fault {
    /// The ways to make this fault at `token`.
    fn edits(self, text: &[u8], token: Span) -> Vec<Edit> {
        let (start, end) = (token.start(), token.end());
        let indentation =
            text[..start].iter().rev().take_while(|byte| b" \t".contains(byte)).count();
        let is_first = text[..start - indentation].ends_with(b"\n");
        let line_end =
            [&b"\n"[..], b"\r\n"].into_iter().find(|ending| text[end..].starts_with(ending));
        match self {
            Self::Delete(byte) | Self::DeleteTidily(byte) if text.get(start) != Some(&byte) => {
                Vec::new()
            }
            Self::Delete(_) => {
                [start, end - 1].map(|at| Edit::delete(Span::new(at, at + 1))).into()
            }
            Self::DeleteTidily(_) => vec![Edit::delete(match line_end {
                Some(ending) if is_first => Span::new(start - indentation, end + ending.len()),
                None if is_first => token,
                _ => Span::new(start - indentation, end),
            })],
            Self::Add(byte) => {
                vec![Edit::insert(start, [byte, b' ']), Edit::insert(end, [b' ', byte])]
            }
            Self::AddLine(byte) if is_first => {
                vec![Edit::insert(
                    start,
                    [&[byte, b'\n'], &text[start - indentation..start]].concat(),
                )]
            }
            Self::AddLine(_) => Vec::new(),
        }
    }

    fn name(self) -> String {
        let (verb, byte, manner) = match self {
            Self::Delete(byte) => ("delete", byte, ""),
            Self::DeleteTidily(byte) => ("delete", byte, " with its blanks or its line"),
            Self::Add(byte) => ("add", byte, " beside any token"),
            Self::AddLine(byte) => ("add", byte, " on a line of its own"),
        };
        format!("{verb} {}{manner}", char::from(byte))
    }
}
