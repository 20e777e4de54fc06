//! A class's states as a Graphviz graph.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Write};

use modlang_base::Parsed;
use modlang_base::report::Report;
use modlang_base::text::printable;

use crate::load::class::Class;
use crate::resolve::catalog::Moves;
use crate::resolve::state::{Link, State, Target};
use crate::syntax::ast::Tics;
use crate::{limits, rules};

/// A longer line of a box is cut short.
const WIDEST_LINE: usize = 60;

/// Writes the states of `classes` in Graphviz's DOT language, a cluster to each class.
///
/// A box holds frames that follow each other, and is grey if they are inherited. Solid arrows are
/// keywords, dashed ones are jumps, and red ones land nowhere.
pub fn graph<'m>(classes: impl IntoIterator<Item = Class<'m>>) -> Parsed<String> {
    let mut dot = String::from(
        "digraph states {\n  graph [fontname=\"Helvetica\"]\n  edge [fontname=\"Helvetica\", fontsize=9]\n  \
         node [shape=box, fontname=\"Courier\", fontsize=10]\n",
    );
    let (mut report, mut size) = (Report::new(), 0);
    for class in classes {
        let cluster = Cluster::new(class);
        size += cluster.size();
        if size > limits::GRAPH_STATES {
            let found = rules::limit(class.name_span(), limits::GRAPH_STATES, "states in a graph");
            report.push(found.in_file(class.file()));
            break;
        }
        // Writing to a string cannot fail.
        let _ = cluster.write(&mut dot);
    }
    report.finish(dot + "}\n")
}

struct Cluster<'m> {
    class: Class<'m>,
    states: BTreeSet<usize>,
    /// The first state of each box, and its labels.
    heads: BTreeMap<usize, Vec<&'m str>>,
    /// The nodes that stand for no state, by name.
    ends: BTreeMap<String, String>,
}

impl<'m> Cluster<'m> {
    fn new(class: Class<'m>) -> Self {
        let (states, all) = (class.states(), &class.within.states);
        let mut heads: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for label in class.labels() {
            if let Some(state) = label.target.state() {
                heads.entry(state).or_default().push(label.name.as_str());
            }
        }
        for &index in &states {
            let runs_on = |from: usize| states.contains(&from) && runs_on(&all[from], from);
            let starts = (!index.checked_sub(1).is_some_and(runs_on)).then_some(index);
            let next = all[index].next.state().filter(|_| !runs_on(index));
            let jumps = class.jumps(index).filter_map(|(_, to)| to.target()?.state());
            for head in jumps.chain(next).chain(starts) {
                heads.entry(head).or_default();
            }
        }
        Self { class, states, heads, ends: BTreeMap::new() }
    }

    /// The states, with what their labels and actions add to the work of drawing them.
    fn size(&self) -> usize {
        let labels = self.class.lineage().map(|class| class.data().labels.len());
        let states = self.states.iter().map(|&index| self.class.within.states[index].weight());
        states.chain(labels).sum()
    }

    fn write(mut self, dot: &mut String) -> fmt::Result {
        writeln!(dot, "  subgraph cluster_{} {{", self.class.index)?;
        writeln!(dot, "    label=\"{}\"", escaped(self.class.name()))?;
        let states: Vec<_> = self.states.iter().copied().collect();
        let boxes: Vec<_> = states.chunk_by(|_, next| !self.heads.contains_key(next)).collect();
        for states in boxes {
            self.write_box(states, dot)?;
            self.write_arrows(states, dot)?;
        }
        for (name, attributes) in &self.ends {
            writeln!(dot, "    {name} [shape=oval, fontname=\"Helvetica\", {attributes}]")?;
        }
        writeln!(dot, "  }}")
    }

    fn write_box(&self, states: &[usize], dot: &mut String) -> fmt::Result {
        let within = self.class.within;
        write!(dot, "    {} [label=\"", self.node(states[0]))?;
        let labels = self.heads.get(&states[0]).map_or(&[][..], Vec::as_slice);
        for label in labels {
            write!(dot, "{}:\\l", escaped(label))?;
        }
        if let Some(name) = within.name_of(states[0]).filter(|_| labels.is_empty()) {
            write!(dot, "({})\\l", escaped(&name))?;
        }
        for line in states.chunk_by(|&a, &b| within.states[a].span == within.states[b].span) {
            let state = &within.states[line[0]];
            let letters: String = line.iter().map(|&index| within.states[index].frame).collect();
            let sprite = state.sprite.as_ref().map_or("?", |sprite| sprite.as_str());
            let mut words = vec![sprite.to_owned(), letters, state.tics.to_string()];
            words.extend(state.flags());
            words.extend(state.action.as_ref().map(ToString::to_string));
            write!(dot, "  {}\\l", escaped(&words.join(" ")))?;
        }
        let is_own = self.class.owns(states[0]);
        writeln!(dot, "\"{}]", if is_own { "" } else { ", style=filled, fillcolor=gray92" })
    }

    fn write_arrows(&mut self, states: &[usize], dot: &mut String) -> fmt::Result {
        let (class, from) = (self.class, self.node(states[0]));
        let mut arrows = BTreeSet::new();
        for &index in states {
            let action = class.within.states[index].action.as_ref();
            let name = action.map(|action| escaped(&action.name)).unwrap_or_default();
            for (jump, to) in class.jumps(index).filter(|(jump, _)| jump.moves != Moves::Other) {
                let to = self.end(to.target(), jump.to.name());
                arrows.insert(format!("{} [style=dashed, label=\" {name}\"{}]", to.0, to.1));
            }
        }
        let index = states[states.len() - 1];
        let last = &class.within.states[index];
        if last.tics != Tics::Fixed(-1) && !last.always_jumps() {
            let goto = class.within.goto_from(index);
            let is_lost = goto.is_some() && last.next == Target::Null;
            let to =
                self.end(Some(last.next).filter(|_| !is_lost), goto.map(|goto| &*goto.label.text));
            let keyword = match last.link {
                Link::FallsThrough => "",
                Link::Keyword(keyword) => keyword.name(),
                Link::Goto => "goto",
            };
            arrows.insert(format!("{} [label=\" {keyword}\"{}]", to.0, to.1));
        }
        arrows.iter().try_for_each(|arrow| writeln!(dot, "    {from} -> {arrow}"))
    }

    /// The node that an arrow ends at, and any colour for the arrow.
    fn end(&mut self, target: Option<Target>, written: Option<&str>) -> (String, &'static str) {
        let (text, style, colour) = match target {
            Some(Target::State(state)) => return (self.node(state), ""),
            Some(Target::Null) => ("removed".into(), "", ""),
            Some(Target::Unknown) => {
                (escaped(written.unwrap_or("elsewhere")), ", style=dotted", "")
            }
            None => (escaped(written.unwrap_or("nowhere")) + "?", ", fontcolor=red", ", color=red"),
        };
        let name = format!("\"c{} {text}\"", self.class.index);
        self.ends.insert(name.clone(), format!("label=\"{text}\"{style}{colour}"));
        (name, colour)
    }

    fn node(&self, state: usize) -> String {
        format!("c{}s{state}", self.class.index)
    }
}

/// Whether the state at `index` leads to the next one with no keyword, and no pause for ever.
fn runs_on(state: &State, index: usize) -> bool {
    state.link == Link::FallsThrough
        && state.next == Target::State(index + 1)
        && state.tics != Tics::Fixed(-1)
        && !state.always_jumps()
}

/// A user's text inside a DOT string, where `\` starts an escape and `&` an entity.
fn escaped(text: &str) -> String {
    let cut = text.char_indices().nth(WIDEST_LINE).map(|(end, _)| format!("{}…", &text[..end]));
    let short = printable(cut.as_deref().unwrap_or(text));
    short.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
