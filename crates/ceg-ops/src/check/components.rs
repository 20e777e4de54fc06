//! Lints on a string as a whole: its components, and the values that it gives.

use std::convert::Infallible;

use modlang_base::report::Report;
use modlang_base::text::{counted, quoted};
use modlang_base::{Diagnostic, Edit, Fix, Span};
use rand_pcg::rand_core::TryRng;

use super::Subject;
use crate::{Component, Operator, Particle, SlotOperator, Step, StepKind, Store, rules};

/// A search for NaN tries each of these with the least, the middle and the greatest draw.
const DAMAGES: [f32; 4] = [10.0, 100.0, 1.0, 1000.0];
const WORDS: [u32; 3] = [0, 0x80_0000, 0xff_ffff];

pub(super) fn check(string: Subject<'_>, report: &mut Report) {
    if let Some(found) = padded_direction(string) {
        return report.push(found);
    }
    let findings = [too_few(string), too_many(string), not_a_number(string), fraction(string)];
    report.extend(findings.into_iter().flatten());
}

/// Whether `component` is `dir` in some case or with blanks, which gets one finding and no more.
pub(super) fn is_word(string: Subject<'_>, component: &Component) -> bool {
    let word = string.slice(component.span).trim();
    ["dir", "true", "false"].iter().any(|known| word.eq_ignore_ascii_case(known))
}

fn padded_direction(string: Subject<'_>) -> Option<Diagnostic> {
    let component = string.expression.written().iter().find(|component| {
        let written = string.slice(component.span);
        written != "dir" && written.trim() == "dir"
    })?;
    let message = "with a blank beside it, `dir` is the operators `d`, `i` and `r`, which give 0";
    let found = rules::PADDED_DIR.at(component.span, message);
    Some(if string.text.trim() == "dir" && string.expression.arity >= 3 {
        found.with_fix(Fix::safe("remove the blanks", [Edit::replace(component.span, "dir")]))
    } else {
        found.with_help("`dir` can only be the whole value of a vector")
    })
}

fn too_few(string: Subject<'_>) -> Option<Diagnostic> {
    let (written, arity) = (string.expression.written(), string.expression.arity);
    // The fourth component of `speed` is all but always left to repeat the first.
    let wanted = arity.min(3);
    let is_zero =
        |only: &Component| only.steps.iter().all(|step| step.kind == StepKind::Number(0.0));
    match written {
        [] => return None,
        [only] if is_zero(only) || is_word(string, only) => return None,
        _ if written.len() >= wanted => return None,
        _ => {}
    }
    let message = format!("this vector needs {wanted} components and has {}", written.len());
    let label = if string.expression.components().len() > written.len() {
        "the engine fills the rest from the start of the text again"
    } else {
        "the rest keep the class's default"
    };
    let found = rules::TOO_FEW_COMPONENTS.at(Span::new(0, string.text.len()), message);
    let fix = missing_commas(string, wanted - written.len());
    Some(fix.into_iter().fold(found.with_label(label), Diagnostic::with_fix))
}

/// A bare number after a blank probably starts a component, if just as many are missing.
fn missing_commas(string: Subject<'_>, missing: usize) -> Option<Fix> {
    let pairs = string.expression.written().iter().flat_map(|component| component.steps.windows(2));
    let is_gap = |pair: &&[Step]| {
        matches!(pair[1].kind, StepKind::Number(_)) && pair[0].span.end() < pair[1].span.start()
    };
    let commas = pairs.filter(is_gap).map(|pair| Edit::insert(pair[0].span.end(), ","));
    let commas: Vec<_> = commas.collect();
    (commas.len() == missing)
        .then(|| Fix::guess(format!("add {}", counted(missing, "comma")), commas))
}

fn too_many(string: Subject<'_>) -> Option<Diagnostic> {
    let surplus = Span::new(string.expression.written().last()?.span.end(), string.text.len());
    let arity = string.expression.arity;
    string.slice(surplus).contains(|character| !matches!(character, ',' | ' ')).then(|| {
        let message = format!("this vector has {arity} components, so the engine never reads this");
        let fix = Fix::guess("remove it", [Edit::delete(surplus)]);
        rules::TOO_MANY_COMPONENTS.at(surplus, message).with_fix(fix)
    })
}

/// Only a particle that really gets NaN counts. A range would also warn of ones that cannot occur.
fn not_a_number(string: Subject<'_>) -> Option<Diagnostic> {
    let components = string.expression.components();
    let is_risky = |step: &Step| {
        has_endless_number(step)
            || matches!(
                step.kind,
                StepKind::Operator(Operator::Power, _) | StepKind::Slot(SlotOperator::Power, _)
            )
    };
    components.iter().flat_map(|component| &component.steps).find(|step| is_risky(step))?;
    let program = string.expression.compile(Store::Float);
    let mut values = vec![0.0; components.len()];
    let uses = |operator| string.expression.uses(operator);
    let tried = |all: usize, operator| if uses(operator) { all } else { 1 };
    let indices = [0, string.count.unwrap_or(1).saturating_sub(1)];
    for &damage in &DAMAGES[..tried(DAMAGES.len(), Operator::Damage)] {
        for &word in &WORDS[..tried(WORDS.len(), Operator::Random)] {
            for &index in &indices[..tried(indices.len(), Operator::Index)] {
                let mut particle = Particle::new().with_damage(damage).with_index(index);
                program.eval(&mut particle, &mut SameWord(word), &mut values);
                if let Some(position) = values.iter().position(|value| value.is_nan()) {
                    return Some(nan_at(
                        &components[position],
                        uses(Operator::Damage).then_some(damage),
                    ));
                }
            }
        }
    }
    None
}

fn nan_at(component: &Component, damage: Option<f32>) -> Diagnostic {
    let when = damage.map(|damage| format!(" at damage {damage}")).unwrap_or_default();
    let help = if component.steps.iter().any(has_endless_number) {
        "use a number that a 32-bit float can hold"
    } else {
        "a negative running value has no fractional power"
    };
    rules::NOT_A_NUMBER.at(component.span, format!("this can be NaN{when}")).with_help(help)
}

fn has_endless_number(step: &Step) -> bool {
    matches!(step.kind, StepKind::Number(number) | StepKind::Operator(_, Some(number)) if !number.is_finite())
}

fn fraction(string: Subject<'_>) -> Option<Diagnostic> {
    let [only] = string.expression.components() else { return None };
    let number =
        |step: &Step| if let StepKind::Number(number) = step.kind { Some(number) } else { None };
    let sum: f32 = only.steps.iter().map(number).sum::<Option<_>>()?;
    (string.store != Store::Float && sum.is_finite() && sum.fract() != 0.0).then(|| {
        let (written, kept) = (quoted(string.text.trim()), sum.trunc() + 0.0);
        let message = format!("this property holds a whole number, so {written} becomes {kept}");
        rules::LOST_FRACTION.at(only.span, message)
    })
}

/// A generator that always draws the same.
struct SameWord(u32);

impl TryRng for SameWord {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.0)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.0.into())
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        rand_pcg::rand_core::utils::fill_bytes_via_next_word(bytes, || self.try_next_u32())
    }
}
