//! The expressions that are timed, and their values.

use std::collections::BTreeSet;

use anyhow::Result;
use modlang::effect_expr::{self, Expression, Function};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::harness::Bench;

pub const ROWS: usize = 4096;

const SAMPLED: usize = 60;

/// Rust for an expression, whose variables come in the order of their names.
pub type Native = fn(&[f32]) -> f32;

/// A fade, a pulse, ten plain operations, and a mix of the costly functions.
pub const STANDARD: [(&str, Native); 4] = [
    ("1 - t", |v| 1.0 - v[0]),
    ("sin(t) / 2 + 0.5", |v| v[0].sin() / 2.0 + 0.5),
    ("max(abs(t * 2 - 1) * radius - i * 0.5, 0) / (l + 1) + u", |v| {
        let &[i, l, radius, t, u] = v else { return 0.0 };
        ((t * 2.0 - 1.0).abs() * radius - i * 0.5).max(0.0) / (l + 1.0) + u
    }),
    ("lerp(saturate(t * 2), 4, radius) * pow(1 - t, 1.5) + sin(t * pi * 2 + i)", |v| {
        let &[i, radius, t] = v else { return 0.0 };
        let size = 4.0 + (radius - 4.0) * (t * 2.0).clamp(0.0, 1.0);
        size * (1.0 - t).powf(1.5) + (t * std::f32::consts::PI * 2.0 + i).sin()
    }),
];

/// A seeded sample of the distinct real expressions that read a variable, or else generated ones.
pub fn sample(bench: &Bench) -> Result<Vec<String>> {
    let mut random = Pcg32::seed_from_u64(1);
    let Some(path) = bench.real("effect-expr/expressions.tsv") else {
        return Ok((0..SAMPLED).map(|_| generated(&mut random, 3)).collect());
    };
    let table = std::fs::read_to_string(path)?;
    let distinct: BTreeSet<_> =
        table.lines().skip(1).filter_map(|row| row.split('\t').nth(2)).collect();
    let is_fit = |text: &&str| {
        effect_expr::parse(text).into_result().is_ok_and(|parsed| is_comparable(&parsed))
    };
    let mut all: Vec<_> = distinct.into_iter().filter(is_fit).map(String::from).collect();
    all.sort_by_cached_key(|_| random.next_u32());
    all.truncate(SAMPLED);
    Ok(all)
}

/// The variables of `expression`, in the order of their names.
pub fn variables(expression: &Expression) -> Vec<&str> {
    let names: BTreeSet<_> =
        expression.names().map(|(name, _)| name).filter(|name| *name != "pi").collect();
    names.into_iter().collect()
}

/// Values of the size that the game gives a variable. Every variable differs from row to row.
pub fn column(name: &str, random: &mut Pcg32) -> Vec<f32> {
    let value = |_| {
        let share = (random.next_u32() >> 8) as f32 / (1 << 24) as f32;
        match name {
            "t" | "it" => share,
            "l" | "il" => (share * 4.0).floor(),
            "i" => (share * 16.0).floor(),
            "u" => (share * 1000.0).floor() + 1.0,
            _ => 1.0 + share * 15.0,
        }
    };
    (0..ROWS).map(value).collect()
}

/// The peers are not given `prime`, which a handful of expressions call.
fn is_comparable(expression: &Expression) -> bool {
    !variables(expression).is_empty()
        && expression.calls().all(|(name, _)| Function::named(name) != Some(Function::Prime))
}

fn generated(random: &mut Pcg32, depth: u32) -> String {
    const LEAVES: [&str; 6] = ["t", "t*pi*2", "(1-t)", "(t+l)", "radius", "rand(u+i*101)"];
    const SHAPES: [&str; 8] =
        ["A*B", "(A+B)", "(A-B)", "sin(A)*B", "cos(A)", "saturate(A)", "pow(A,2)", "A*0.5"];
    let pick = random.next_u32() as usize;
    if depth == 0 {
        return LEAVES[pick % LEAVES.len()].into();
    }
    SHAPES[pick % SHAPES.len()]
        .replace('A', &generated(random, depth - 1))
        .replace('B', &generated(random, depth / 2))
}
