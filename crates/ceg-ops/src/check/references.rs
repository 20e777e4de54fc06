//! Lints on the references to effects: from other effects, and from weapons and units.

use std::collections::HashSet;

use modlang_base::text::quoted;
use modlang_base::{Diagnostic, Edit, Fix, Severity, Span, names};
use petgraph::graph::{DiGraph, NodeIndex};

use super::Findings;
use crate::load::effect_name;
use crate::syntax::before_semicolon;
use crate::{Effect, Game, Kind, Spawner, Status, Text, rules};

/// The engine copies a reference into a buffer of this many bytes and a terminator.
const LONGEST_REFERENCE: usize = 63;

/// Each search for a near name goes through all effects, so only the first unknown names get one.
const NEAR_SEARCHES: usize = 200;

struct Resolver<'g> {
    game: &'g Game,
    /// The lower-case names in the files that the engine discards. Their syntax error is the finding.
    discarded: HashSet<String>,
    searches: usize,
}

pub(super) fn check(game: &Game, findings: &mut Findings) {
    let discarded = game.definitions().iter().filter(|effect| effect.status == Status::Discarded);
    let discarded = discarded.map(|effect| effect.name.as_str().to_ascii_lowercase()).collect();
    let mut resolver = Resolver { game, discarded, searches: 0 };
    for (_, reference) in game.effects().flat_map(references) {
        findings.extend(resolver.malformed(reference).or_else(|| resolver.unknown(reference)));
    }
    // These files are not run, so the reference may be one that the game never uses.
    let in_weapons = game.references().iter().filter_map(|reference| resolver.unknown(reference));
    findings.extend(in_weapons.map(|found| {
        let severity = found.severity.min(Severity::Warning);
        found.with_severity(severity)
    }));
    findings.extend(cycles(game));
}

impl Resolver<'_> {
    fn malformed(&self, reference: &Text) -> Option<Diagnostic> {
        let text = before_semicolon(reference.as_str());
        if text.len() > LONGEST_REFERENCE {
            let message =
                format!("the engine cuts this reference off after {LONGEST_REFERENCE} bytes");
            let found = reference.finding(&rules::LONG_REFERENCE, message);
            return Some(found.with_help("give the effect a shorter name"));
        }
        (!text.contains(':') && !text.is_empty()).then(|| {
            let (title, edits) = ("add `custom:`", [Edit::insert(0, "custom:")]);
            let is_effect = self.game.effect(text).is_some();
            let fix = if is_effect { Fix::safe(title, edits) } else { Fix::guess(title, edits) };
            let message = "without `custom:`, the engine plays its stock explosion";
            reference.locate(rules::MISSING_PREFIX.at(reference.whole(), message).with_fix(fix))
        })
    }

    fn unknown(&mut self, reference: &Text) -> Option<Diagnostic> {
        let name = effect_name(reference)?;
        if self.game.effect(name).is_some() || self.discarded.contains(&name.to_ascii_lowercase()) {
            return None;
        }
        self.searches += 1;
        let names = self.game.effects().map(|effect| effect.name.as_str());
        let near = (self.searches <= NEAR_SEARCHES).then(|| names::nearest(name.trim(), names));
        let end = before_semicolon(reference.as_str()).len();
        let found = self.game.unknown(name, Span::new(end - name.len(), end));
        Some(reference.locate(found.with_near_name(near.flatten())))
    }
}

fn references(effect: &Effect) -> impl Iterator<Item = (&Spawner, &Text)> {
    effect.spawners.iter().filter_map(|spawner| {
        let property = spawner.properties.iter().find(|it| it.kind == Some(Kind::Effect))?;
        Some((spawner, property.value.as_ref()?))
    })
}

/// One finding for each group of effects that play one another.
fn cycles(game: &Game) -> Vec<Diagnostic> {
    let definitions = game.definitions();
    let plays = |from: usize| {
        let live =
            references(&definitions[from]).filter(|(it, _)| it.count > 0 && !it.flags.is_empty());
        live.filter_map(|(_, reference)| Some((game.position(effect_name(reference)?)?, reference)))
    };
    let edges = (0..definitions.len()).flat_map(|from| plays(from).map(move |(to, _)| (from, to)));
    let graph = DiGraph::<(), (), usize>::from_edges(edges);
    let groups = petgraph::algo::kosaraju_scc(&graph).into_iter().filter_map(|mut group| {
        group.sort_unstable();
        let first = group[0].index();
        let (_, reference) =
            plays(first).find(|(to, _)| group.binary_search(&NodeIndex::new(*to)).is_ok())?;
        let name = quoted(definitions[first].name.as_str());
        let message = match group.len() {
            1 => format!("{name} plays itself, so it may never end"),
            size => format!(
                "{name} is one of {size} effects that play one another, so it may never end"
            ),
        };
        Some(reference.finding(&rules::EFFECT_CYCLE, message))
    });
    groups.collect()
}
