//! The arguments that the `ceg` commands share.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Result};
use modlang::Parsed;
use modlang::ceg_ops::{Expression, Store};
use modlang_commands::ceg;

/// The most particles that one command works out, as clap counts.
pub const MOST_PARTICLES: i64 = ceg::MOST_PARTICLES as i64;

/// An operator string, and the property that it is for.
#[derive(clap::Args, Debug)]
pub struct OperatorString {
    /// The operator string, such as "-15 r30"
    #[arg(allow_hyphen_values = true)]
    pub text: String,
    /// How many components the property has [default: as many as are written]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=4))]
    pub components: Option<u8>,
    /// The property's type
    #[arg(long = "type", value_name = "TYPE", default_value = "float")]
    store: Type,
}

/// What an explosion brings besides its damage.
#[derive(clap::Args, Debug)]
pub struct Chance {
    /// The explosion's direction
    #[arg(long, value_name = "X,Y,Z", default_value = "0,1,0", allow_hyphen_values = true, value_parser = direction)]
    pub dir: [f32; 3],
    /// The seed of the random draws
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u64,
}

#[derive(clap::ValueEnum, Clone, Copy, Debug)]
enum Type {
    Float,
    Int,
    Bool,
}

impl OperatorString {
    pub fn store(&self) -> Store {
        match self.store {
            Type::Float => Store::Float,
            Type::Int => Store::Int,
            Type::Bool => Store::Bool,
        }
    }

    /// The string with its faults and its lints.
    pub fn parse(&self) -> Parsed<Expression> {
        ceg::parse(&self.text, self.store(), self.components)
    }
}

/// `x`, `y`, `z` and `w`, or `value` for a scalar.
pub fn component_name(position: usize, arity: usize) -> String {
    match ["x", "y", "z", "w"].get(position) {
        _ if arity == 1 => "value".into(),
        Some(name) if arity <= 4 => (*name).into(),
        _ => format!("component {}", position + 1),
    }
}

/// A value without a long run of zeros.
pub fn shown(value: f32) -> String {
    match value.abs() {
        0.0 => "0".into(),
        1e-6..1e7 => value.to_string(),
        // Every whole-number property prints in full.
        1e7..1e10 => format!("{value:.0}"),
        _ => format!("{value:e}"),
    }
}

pub fn shown_range<T: Display + PartialEq>(range: &RangeInclusive<T>) -> String {
    let (first, last) = (range.start(), range.end());
    if first == last { first.to_string() } else { format!("{first} to {last}") }
}

/// `A` or `A..B`, both ends included.
pub fn range<T>(text: &str) -> Result<RangeInclusive<T>, String>
where
    T: FromStr<Err: Display> + PartialOrd,
{
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let end = |text: &str| {
        text.trim().parse::<T>().map_err(|cause| format!("{cause}; write a number, or FIRST..LAST"))
    };
    let range = end(first)?..=end(last.trim_start_matches('='))?;
    if range.is_empty() {
        Err("the first number must not be above the last".into())
    } else {
        Ok(range)
    }
}

fn direction(text: &str) -> Result<[f32; 3]> {
    let axes: Result<Vec<f32>, _> = text.split(',').map(|axis| axis.trim().parse()).collect();
    axes?.try_into().ok().context("a direction has three numbers")
}
