//! Weighs what each file does against the schemas by what all the others do.

use clausewitz_cwt::Place;
use modlang_base::text::counted;
use modlang_base::{Diagnostic, Rule, Severity, Source, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Judge;
use crate::Index;
use crate::check::schema::{Breach, Demand, Grounds, Misfit, Mismatch};
use crate::index::IndexedFile;
use crate::rules;

/// A demand that is broken in this many places, or by this many names, is probably wrong.
pub(super) const STALE: usize = 3;

/// A typo may be copied this often before it is said just once.
const COPIED_TYPO: usize = 10;

/// With this many stale demands, the schemas are taken to be for another version of the game than the mod.
const DRIFT: usize = 3;

/// What one line of a schema asks for, whichever name breaks it.
type Line<'i> = (Option<&'i Place>, Breach);

/// How the whole mod, and the base game, break each demand.
#[derive(Default)]
struct Breaches<'i> {
    places: FxHashMap<&'i Demand, FxHashSet<(&'i Source, Span)>>,
    /// How many names break each line, and in how many places. Typos do not count.
    lines: FxHashMap<Line<'i>, (usize, usize)>,
    in_base: FxHashSet<&'i Demand>,
    has_drifted: bool,
}

/// What becomes of a mismatch.
enum Verdict<'i> {
    Stands,
    IsNote,
    /// It is said once for all that have this line and name, which are so many.
    IsFolded {
        of: (Line<'i>, Option<&'i str>),
        count: usize,
    },
}

impl<'i> Breaches<'i> {
    fn count(index: &'i Index) -> Self {
        let demands = |file: &'i IndexedFile| {
            let mismatches = file.facts.observations.mismatches.iter();
            mismatches.filter_map(|own| Some((own.demand.as_ref()?, own)))
        };
        let mut breaches = Self::default();
        for (demand, Mismatch { diagnostic, grounds, .. }) in
            index.table.read_files().flat_map(demands)
        {
            let Some(file) = &diagnostic.file else { continue };
            let places = breaches.places.entry(demand).or_default();
            if places.insert((file, diagnostic.span)) && *grounds != Grounds::Evident {
                let (names, count) = breaches.lines.entry(line(demand)).or_default();
                *names += usize::from(places.len() == 1);
                *count += 1;
            }
        }
        let of_base = index.base.iter().flat_map(|base| &base.table().files);
        breaches.in_base = of_base.flat_map(demands).map(|(demand, _)| demand).collect();
        breaches.has_drifted =
            breaches.lines.values().filter(|(_, count)| *count >= STALE).count() >= DRIFT;
        breaches
    }

    fn weigh(&self, demand: &'i Demand, grounds: Grounds) -> Verdict<'i> {
        let count = self.places.get(demand).map_or(1, FxHashSet::len);
        let (names, line_count) = self.lines.get(&line(demand)).copied().unwrap_or_default();
        let is_evident = grounds == Grounds::Evident;
        let is_range = demand.breach == Breach::Value(Misfit::Range);
        if !is_evident && names >= STALE && demand.place.is_some() {
            Verdict::IsFolded { of: (line(demand), None), count: line_count }
        } else if self.in_base.contains(demand)
            || count >= if is_evident { COPIED_TYPO } else { STALE }
        {
            Verdict::IsFolded { of: (line(demand), Some(&demand.name)), count }
        } else if self.has_drifted && (grounds == Grounds::Weak || is_range && count > 1) {
            Verdict::IsNote
        } else {
            Verdict::Stands
        }
    }
}

fn line(demand: &Demand) -> Line<'_> {
    (demand.place.as_ref(), demand.breach)
}

impl<'i> Judge<'i> {
    pub(super) fn mismatches(&mut self, files: &[&'i IndexedFile]) {
        let mismatches = files.iter().flat_map(|file| &file.facts.observations.mismatches);
        if mismatches.clone().next().is_none() {
            return;
        }
        let breaches = Breaches::count(self.index);
        let mut folded = FxHashSet::default();
        for Mismatch { diagnostic, demand, grounds } in mismatches {
            let verdict =
                demand.as_ref().map_or(Verdict::Stands, |own| breaches.weigh(own, *grounds));
            let (of, count) = match verdict {
                Verdict::Stands => {
                    self.push_unless_said(diagnostic.clone());
                    continue;
                }
                Verdict::IsNote => {
                    self.push_unless_said(diagnostic.clone().with_severity(Severity::Note));
                    continue;
                }
                Verdict::IsFolded { of, count } => (of, count),
            };
            if !diagnostic.file.as_ref().is_some_and(|file| self.index.is_own(file))
                || !folded.insert(of)
            {
                continue;
            }
            let mut found = diagnostic.clone();
            if count > 1 {
                found.message +=
                    &format!(", and likewise in {}", counted(count - 1, "other place"));
            }
            let is_in_base = demand.as_ref().is_some_and(|own| breaches.in_base.contains(own));
            let is_typo = *grounds == Grounds::Evident && !is_in_base;
            self.findings.push(if is_typo { found } else { stale(found, is_in_base) });
        }
    }

    /// One cause gives one finding, so what is known without the docs and schemas goes first.
    pub(super) fn push_unless_said(&mut self, found: Diagnostic) {
        let said = self.said.get_or_insert_with(|| Said::of(self.findings.list()));
        if !said.covers(&found) {
            self.findings.push(found);
        }
    }
}

/// The words that have an error or a warning, by file, in order.
pub(super) struct Said(FxHashMap<Source, Vec<(Span, &'static Rule)>>);

impl Said {
    fn of(findings: &[Diagnostic]) -> Self {
        let mut by_file = FxHashMap::<_, Vec<_>>::default();
        for found in findings.iter().filter(|found| found.severity > Severity::Note) {
            let Some(file) = &found.file else { continue };
            if !file.bytes().get(found.span.range()).unwrap_or_default().contains(&b'{') {
                by_file.entry(file.clone()).or_default().push((found.span, found.rule));
            }
        }
        by_file.values_mut().for_each(|places| places.sort_by_key(|(span, _)| span.start()));
        Self(by_file)
    }

    /// Whether another rule has spoken about the text of `found`.
    fn covers(&self, found: &Diagnostic) -> bool {
        let Some(places) = found.file.as_ref().and_then(|file| self.0.get(file)) else {
            return false;
        };
        let before = &places[..places.partition_point(|(span, _)| span.start() < found.span.end())];
        before
            .last()
            .is_some_and(|&(span, rule)| rule != found.rule && span.end() > found.span.start())
    }
}

/// The note that stands for `found` and for all that is like it.
pub(super) fn stale(mut found: Diagnostic, is_in_base: bool) -> Diagnostic {
    found.rule = &rules::STALE_SCHEMA;
    found.fix = None;
    let help = if is_in_base {
        "the base game does so too, so the schema is probably out of date"
    } else {
        "the schema is probably out of date, or for another version of the game"
    };
    found.with_severity(Severity::Note).with_help(help)
}
