//! The rows of effect-expr: each expression against the faster of fasteval and exmex.

mod cases;
mod peers;

use std::hint::black_box;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use modlang::effect_expr::{self, Input, Scope};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::SeedableRng;

use self::cases::{Native, ROWS};
use self::peers::{Exmex, Fasteval};
use crate::harness::{Bench, Row, race};

const BUDGET: Duration = Duration::from_millis(150);

/// fasteval works in `f64`, so a `rand` or a `floor` of a rounded value may differ now and then.
const LEAST_AGREEMENT: f64 = 0.9;

/// Nanoseconds for one value, or for one compilation.
struct Timing {
    scalar: f64,
    batch: f64,
    fasteval: f64,
    exmex: f64,
    native: Option<f64>,
    /// Ours, fasteval's and exmex's.
    compile: [f64; 3],
    /// The share of the peers' values that are ours too.
    agreement: f64,
}

pub fn run(bench: &mut Bench) -> Result<()> {
    if !bench.wants("effect-scalar") && !bench.wants("effect-batch") {
        return Ok(());
    }
    let sample = cases::sample(bench)?;
    let standard = cases::STANDARD.iter().map(|&(text, native)| (text, Some(native)));
    let all = standard.chain(sample.iter().map(|text| (text.as_str(), None)));
    let timings: Vec<_> = all
        .map(|(text, native)| time(text, native).context(text.to_owned()))
        .collect::<Result<_>>()?;
    let agreement =
        timings.iter().map(|timing| timing.agreement).sum::<f64>() / timings.len() as f64;
    ensure!(agreement >= LEAST_AGREEMENT, "the peers agree on only {agreement:.2} of the values");

    record(bench, "effect-scalar", &timings, |timing| timing.scalar);
    record(bench, "effect-batch", &timings, |timing| timing.batch);
    let [ours, fasteval, exmex] = [0, 1, 2].map(|who| mean(&timings, |timing| timing.compile[who]));
    bench.say(&format!(
        "    parse and compile: {ours:.0} ns; fasteval {fasteval:.0} ns, exmex {exmex:.0} ns"
    ));
    Ok(())
}

fn record(bench: &mut Bench, name: &'static str, timings: &[Timing], ours: fn(&Timing) -> f64) {
    if !bench.wants(name) {
        return;
    }
    let ratio = |timing: &Timing| timing.fasteval.min(timing.exmex) / ours(timing);
    let (standard, sampled) = timings.split_at(cases::STANDARD.len());
    let note = format!(
        "{:.2} ns a value; fasteval {:.1}, exmex {:.1}. Four standard expressions {:.1}× ({:.2}× native Rust), {} sampled {:.1}×",
        mean(timings, ours),
        mean(timings, |timing| timing.fasteval),
        mean(timings, |timing| timing.exmex),
        mean(standard, ratio),
        mean(standard, |timing| timing.native.unwrap_or(f64::NAN) / ours(timing)),
        sampled.len(),
        mean(sampled, ratio),
    );
    bench.record(Row { name, ratio: mean(timings, ratio), note });
}

/// The geometric mean.
fn mean(timings: &[Timing], figure: impl Fn(&Timing) -> f64) -> f64 {
    (timings.iter().map(|timing| figure(timing).ln()).sum::<f64>() / timings.len() as f64).exp()
}

fn time(text: &str, native: Option<Native>) -> Result<Timing> {
    let expression = effect_expr::parse(text).into_result()?;
    let variables = cases::variables(&expression);
    let scope = variables.iter().copied().fold(Scope::new(), Scope::with_variable);
    let program = expression.compile(&scope).into_result()?;
    let (mut fasteval, mut exmex) =
        (Fasteval::new(&expression, &variables)?, Exmex::new(&expression)?);

    let mut random = Pcg32::seed_from_u64(2);
    let columns: Vec<_> = variables.iter().map(|name| cases::column(name, &mut random)).collect();
    let inputs: Vec<_> = columns.iter().map(|column| Input::Column(column)).collect();
    let rows: Vec<_> =
        (0..ROWS).flat_map(|row| columns.iter().map(move |column| column[row])).collect();

    let mut results = [(); 5].map(|()| vec![0.0; ROWS]);
    let [of_scalar, of_batch, of_fasteval, of_exmex, of_native] = &mut results;
    let rust = black_box(native.unwrap_or(|_| 0.0));
    let [scalar, batch, fasteval_time, exmex_time, native_time] = race(
        BUDGET,
        [
            &mut || fill(of_scalar, &rows, |values| black_box(&program).eval(values)),
            &mut || _ = black_box(program.eval_batch(black_box(&inputs), of_batch)),
            &mut || {
                fill(of_fasteval, &rows, |values| {
                    black_box(&fasteval).eval(values).unwrap_or(f32::NAN)
                })
            },
            &mut || {
                fill(of_exmex, &rows, |values| black_box(&exmex).eval(values).unwrap_or(f32::NAN))
            },
            &mut || fill(of_native, &rows, rust),
        ],
    )
    .map(|seconds| seconds * 1e9 / ROWS as f64);
    ensure!(
        of_scalar.iter().zip(&*of_batch).all(|(a, b)| a.to_bits() == b.to_bits()),
        "the batch differs"
    );
    ensure!(native.is_none() || agreement(of_scalar, of_native) == 1.0, "native Rust differs");

    let compile = race(
        BUDGET / 5,
        [
            &mut || _ = black_box(effect_expr::parse(black_box(text)).tree.compile(&scope)),
            &mut || _ = black_box(fasteval.compile()),
            &mut || _ = black_box(exmex.compile()),
        ],
    );
    Ok(Timing {
        scalar,
        batch,
        fasteval: fasteval_time,
        exmex: exmex_time,
        native: native.map(|_| native_time),
        compile: compile.map(|seconds| seconds * 1e9),
        agreement: agreement(of_scalar, of_fasteval).min(agreement(of_scalar, of_exmex)),
    })
}

fn fill(results: &mut [f32], rows: &[f32], eval: impl Fn(&[f32]) -> f32) {
    for (result, values) in results.iter_mut().zip(rows.chunks_exact(rows.len() / ROWS)) {
        *result = eval(values);
    }
    black_box(results);
}

fn agreement(ours: &[f32], theirs: &[f32]) -> f64 {
    let is_close = |(a, b): &(&f32, &f32)| {
        a == b || a.is_nan() && b.is_nan() || (*a - *b).abs() <= 1e-3 * a.abs().max(1.0)
    };
    ours.iter().zip(theirs).filter(is_close).count() as f64 / ROWS as f64
}
