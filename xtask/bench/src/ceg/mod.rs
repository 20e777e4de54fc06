//! The rows of ceg-ops.

use std::hint::black_box;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use modlang::ceg_ops::{self, Batch, Class, Kind, Particle, Program, Store};

use crate::harness::{Bench, Row, race};

const PARTICLES: usize = 1024;
const DAMAGE: f32 = 100.0;

/// Strings of the kinds that games use, for when theirs are absent.
const SAMPLES: [&str; 8] = [
    "0.9",
    "0, 1, 0",
    "1, 0.5, 0.25",
    "12 r8",
    "-20 r40, 0, -20 r40",
    "5 d0.2",
    "3 i2",
    "r6.28 y0 a0 s10, i2, 1.57 a0 s10",
];

/// The strings for which the engine's own interpreter has been timed.
const TIMED_IN_ENGINE: [&str; 2] = ["-15 r30", "-10 r20, 0 r5, -10 r20"];

type Columns = [[f32; PARTICLES]; 4];

pub fn run(bench: &mut Bench) -> Result<()> {
    if !bench.wants("ceg-batch") {
        return Ok(());
    }
    let programs = match bench.real("ceg-ops/strings.tsv") {
        Some(path) => real_programs(&std::fs::read_to_string(path)?)?,
        None => SAMPLES.map(compile).into(),
    };
    let [scalar, batch] = nanoseconds(&programs, Duration::from_secs(2))?;
    let note = format!(
        "{} strings, {PARTICLES} particles each: {scalar:.2} ns a particle one at a time, {batch:.2} ns in a batch",
        programs.len()
    );
    bench.record(Row { name: "ceg-batch", ratio: scalar / batch, note });
    for text in TIMED_IN_ENGINE {
        let [scalar, batch] = nanoseconds(&[compile(text)], Duration::from_millis(300))?;
        bench.say(&format!("    `{text}`: {scalar:.2} ns one at a time, {batch:.2} ns in a batch"));
    }
    Ok(())
}

/// The rows are a class, a property and a string. One that hangs the engine is left out.
fn real_programs(rows: &str) -> Result<Vec<Program>> {
    let mut programs = Vec::new();
    for row in rows.lines().skip(1) {
        let [class, property, text] = row.splitn(3, '\t').collect::<Vec<_>>()[..] else { continue };
        let kind = Class::named(class).and_then(|class| class.property(property));
        let (options, store) =
            kind.and_then(Kind::numeric).with_context(|| format!("no number: {row}"))?;
        programs
            .extend(ceg_ops::parse_with(text, &options).into_result().map(|it| it.compile(store)));
    }
    Ok(programs)
}

fn compile(text: &str) -> Program {
    ceg_ops::parse(text).tree.compile(Store::Float)
}

/// The time for one particle of one string, one at a time and in a batch.
fn nanoseconds(programs: &[Program], budget: Duration) -> Result<[f64; 2]> {
    let (mut rows, mut columns) = ([[0.0; 4]; PARTICLES], [[0.0; PARTICLES]; 4]);
    let mut batch = Batch::new(0..PARTICLES as u32).with_damage(DAMAGE);
    let first = Particle::new().with_damage(DAMAGE);
    let mut particles: Vec<_> =
        (0..PARTICLES as u32).map(|index| first.clone().with_index(index)).collect();

    let mut one_at_a_time = |programs: &[Program], rows: &mut [[f32; 4]; PARTICLES]| {
        let mut random = ceg_ops::random(1);
        for program in black_box(programs) {
            for (particle, values) in particles.iter_mut().zip(&mut *rows) {
                program.eval(particle, &mut random, values);
            }
            black_box(&mut *rows);
        }
    };
    let mut batched = |programs: &[Program], columns: &mut Columns| {
        let mut random = ceg_ops::random(1);
        for program in black_box(programs) {
            program.eval_batch(&mut batch, &mut random, columns);
            black_box(&mut *columns);
        }
    };
    for program in programs.chunks(1) {
        one_at_a_time(program, &mut rows);
        batched(program, &mut columns);
        let is_same = |(at, row): (usize, &[f32; 4])| {
            row.iter().zip(&columns).all(|(a, b)| *a == b[at] || a.is_nan() && b[at].is_nan())
        };
        ensure!(rows.iter().enumerate().all(is_same), "the two paths differ on {program:?}");
    }
    let seconds = race(
        budget,
        [&mut || one_at_a_time(programs, &mut rows), &mut || batched(programs, &mut columns)],
    );
    Ok(seconds.map(|seconds| seconds * 1e9 / (programs.len() * PARTICLES) as f64))
}
