//! Unit tests that are written in script, and run on a built-in world.

mod case;
mod damage;
mod facts;
mod faults;
mod record;
mod setting;
mod slips;
mod verdict;

use modlang_base::names::nearest;
use modlang_base::report::Report;
use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Parsed, Source};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::SeedableRng;

use self::case::{Case, tests_in};
use self::damage::Damage;
use self::facts::{Facts, Id};
use self::faults::Faults;
use self::verdict::Reason;
pub use self::verdict::Verdict;
use super::events::option_names;
use super::statements::{body, text};
use super::{Context, Event, Explanation, Interpreter};
use crate::expand::{Node, Origin, Word};
use crate::{Mods, rules};

/// The version of the test format that this crate reads. A file may state it as `format = 1`.
pub const TEST_FORMAT: u32 = 1;

/// One `test = { }` of a test file.
#[derive(Debug)]
pub struct Test<'m> {
    mods: &'m Mods,
    name: String,
    origin: Origin,
    /// `None` for a test with a fault, which is never run.
    case: Option<Case>,
}

/// A test under way.
struct Trial<'t> {
    interpreter: Interpreter<'t, Facts<'t>, Pcg32>,
    context: Context<Id>,
    report: Report,
    /// Why the event did not fire, or its option could not be chosen.
    refusal: Option<(Reason, Explanation)>,
}

/// Reads the tests in `file`, with the definitions of `mods`.
///
/// ```
/// use clausewitz::{LoadOptions, MemoryFiles, Source};
///
/// let halve = "halve_cost = { divide_variable = { which = cost value = 2 } }";
/// let files = MemoryFiles::from_iter([("common/scripted_effects/costs.txt", halve)]);
/// let mods = clausewitz::load(&[&files], &LoadOptions::new()).into_result()?;
/// let file = Source::new("tests/costs.txt", "test = {
///     world = { country:a = { variables = { cost = 10 } } }
///     scope = country:a
///     effect = { halve_cost = yes }
///     expect = { check_variable = { which = cost value = 5 } }
/// }");
/// for test in clausewitz::run::tests(&mods, &file).into_result()? {
///     assert!(test.run().into_result()?.passed());
/// }
/// # Ok::<(), clausewitz::Errors>(())
/// ```
pub fn tests<'m>(mods: &'m Mods, file: &Source) -> Parsed<Vec<Test<'m>>> {
    let expanded = mods.expand(file);
    let damage = Damage::of(&expanded.diagnostics, file);
    expanded.and_then(|nodes| {
        let mut faults = Faults::new(file);
        let entries = tests_in(&nodes, &mut faults);
        let tests = entries.iter().enumerate().filter_map(|(index, node)| {
            let is_whole = !damage.touches(node, entries.get(index + 1).copied());
            let origin = node.origin()?.clone();
            let (file, span) = origin.place();
            let line = || format!("line {}", file.position(span.start()).line);
            let name = node.get("name").map_or_else(line, |name| text(name).to_owned());
            let case = Case::read(node, &mut faults).filter(|_| is_whole);
            case.iter().for_each(|case| slips::check(case, mods, &mut faults));
            Some(Test { mods, name, origin, case })
        });
        let tests = tests.collect();
        faults.into_report().finish(tests)
    })
}

impl Test<'_> {
    /// Its `name`, or else its line.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Runs it on a fresh world. The diagnostics are what the game would log, and any error fails the test.
    pub fn run(&self) -> Parsed<Verdict> {
        let mut verdict = Verdict::new(&self.name, &self.origin);
        let Some(case) = &self.case else { return Report::new().finish(verdict) };
        let Some(expect) = &case.expect else {
            let found = self.origin.report(&rules::INVALID_TEST, "this test has no `expect`");
            return Parsed { tree: verdict, diagnostics: vec![found] };
        };
        let mut trial = Trial::play(self.mods, case);
        let is_refused =
            trial.refusal.as_ref().is_some_and(|(why, _)| *why == Reason::OptionRefused);
        if !trial.has_errors() && !is_refused {
            let holds = trial.interpreter.holds(body(expect), &mut trial.context);
            verdict.passed = trial.report.absorb(holds) && !trial.has_errors();
            if !verdict.passed && !trial.has_errors() {
                let explained = trial.interpreter.explain(body(expect), &mut trial.context);
                verdict.reasons.push((Reason::Expectation, explained.tree));
            }
        }
        if !verdict.passed {
            verdict.reasons.extend(trial.refusal);
            verdict.note_effects(trial.interpreter.world());
        }
        trial.report.finish(verdict)
    }

    /// Works out a weight block in this test's scope, after its `effect` or `event`. `None` after an error.
    pub fn weight(&self, block: &[Node]) -> Parsed<Option<Explanation>> {
        self.measure(|trial| trial.interpreter.explain_weight(block, &mut trial.context))
    }

    /// The same as [`weight`](Self::weight), for the block of a script value.
    pub fn value(&self, block: &[Node]) -> Parsed<Option<Explanation>> {
        self.measure(|trial| trial.interpreter.explain_value(block, &mut trial.context))
    }

    fn measure(
        &self,
        explain: impl FnOnce(&mut Trial<'_>) -> Parsed<Explanation>,
    ) -> Parsed<Option<Explanation>> {
        let Some(case) = &self.case else { return Report::new().finish(None) };
        let mut trial = Trial::play(self.mods, case);
        let explained = explain(&mut trial);
        let explanation = Some(trial.report.absorb(explained)).filter(|_| !trial.has_errors());
        trial.report.finish(explanation)
    }
}

impl<'t> Trial<'t> {
    /// Sets the world up, and runs the test's effect or event.
    fn play(mods: &'t Mods, case: &'t Case) -> Self {
        let world = Facts::new(&case.setting.objects);
        let mut interpreter =
            Interpreter::new(world, Pcg32::seed_from_u64(case.seed)).with_mods(mods);
        *interpreter.memory_mut() = case.setting.memory.clone();
        let mut trial = Self {
            interpreter,
            context: case.context.clone(),
            report: Report::new(),
            refusal: None,
        };
        trial.report.absorb(trial.interpreter.run(&case.effect, &mut trial.context));
        if let Some(id) = &case.event
            && let Err(fault) = trial.fire(mods, id, case.option.as_ref())
        {
            trial.report.push(*fault);
        }
        trial
    }

    fn fire(
        &mut self,
        mods: &Mods,
        id: &Word,
        option: Option<&Word>,
    ) -> Result<(), Box<Diagnostic>> {
        let definition = mods
            .event(id.text())
            .ok_or_else(|| unknown(id, "the mods have no event", mods.event_ids()))?;
        let event = Event::new(self.report.absorb(definition));
        let options = option.map(|option| options(&event, option)).transpose()?.unwrap_or_default();
        let verdict = self.report.absorb(self.interpreter.fire(&event, &mut self.context));
        if !verdict.holds() {
            self.refusal = Some((Reason::EventRefused, verdict));
            return Ok(());
        }
        for option in options {
            let verdict =
                self.report.absorb(self.interpreter.choose(&event, option, &mut self.context));
            self.refusal = (!verdict.holds()).then_some((Reason::OptionRefused, verdict));
            if self.refusal.is_none() || self.has_errors() {
                break;
            }
        }
        Ok(())
    }

    fn has_errors(&self) -> bool {
        self.report.diagnostics().iter().any(Diagnostic::is_error)
    }
}

/// The options that `name` stands for: those of that name, or else the one at that position.
fn options<'e>(event: &'e Event, name: &Word) -> Result<Vec<&'e Node>, Box<Diagnostic>> {
    let mut options: Vec<_> = event.options_named(name.text()).collect();
    if options.is_empty() {
        options.extend(name.text().parse().ok().and_then(|index| event.options().nth(index)));
    }
    if options.is_empty() {
        return Err(unknown(
            name,
            "the event has no option",
            event.options().flat_map(option_names),
        ));
    }
    Ok(options)
}

fn unknown<'k>(name: &Word, lack: &str, known: impl Iterator<Item = &'k str>) -> Box<Diagnostic> {
    let found =
        name.origin().report(&rules::INVALID_TEST, format!("{lack} {}", quoted(name.text())));
    Box::new(found.with_near_name(nearest(name.text(), known)))
}
