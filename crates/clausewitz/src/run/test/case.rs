//! Reading the tests of a file.

use modlang_base::text::quoted;

use super::TEST_FORMAT;
use super::facts::Id;
use super::faults::Faults;
use super::record::RAN_KEYS;
use super::setting::Setting;
use crate::Operator;
use crate::expand::{Node, Word};
use crate::run::Context;
use crate::run::statements::{body, operator, text};

const FILE_KEYS: &[&str] = &["format", "test"];

const TEST_KEYS: &[&str] =
    &["name", "world", "scope", "from", "seed", "effect", "event", "option", "expect"];

/// A test without faults.
#[derive(Debug)]
pub(super) struct Case {
    pub setting: Setting,
    pub context: Context<Id>,
    pub seed: u64,
    pub effect: Vec<Node>,
    pub event: Option<Word>,
    pub option: Option<Word>,
    pub expect: Option<Node>,
}

/// The `test` entries of a file, unless it is in another format.
pub(super) fn tests_in<'n>(file: &'n [Node], faults: &mut Faults) -> Vec<&'n Node> {
    if let Some(format) = faults.single(file, "format")
        && text(format) != TEST_FORMAT.to_string()
    {
        faults.add(format, format!("this version reads only tests of format {TEST_FORMAT}"));
        return Vec::new();
    }
    faults.only(file, FILE_KEYS, "a test file");
    file.iter().filter(|node| node.is("test")).collect()
}

impl Case {
    /// `None` if the test has a fault.
    pub fn read(test: &Node, faults: &mut Faults) -> Option<Self> {
        let before = faults.count();
        let block = faults.block(test);
        faults.only(block, TEST_KEYS, "a test");
        let has_unknown_key = faults.count() > before;
        let [name, world, scope, from, seed, effect, event, option, expect] =
            std::array::from_fn(|index| faults.single(block, TEST_KEYS[index]));

        if let Some(name) = name {
            faults.word(name);
        }
        let setting = Setting::read(world.map_or(&[], |world| faults.block(world)), faults);
        // A key that is missing is most likely the one that is misspelt.
        if scope.is_none() && !has_unknown_key {
            faults.add(test, "this test has no `scope`, the object that it starts in");
        }
        let scope = scope.filter(|_| world.is_some() || !has_unknown_key);
        let scope = scope.and_then(|scope| setting.object(scope, faults));
        let from = from.map_or(&[][..], |from| from.block().unwrap_or(std::slice::from_ref(from)));
        let from: Vec<_> = from.iter().filter_map(|from| setting.object(from, faults)).collect();
        match (effect, event, option) {
            (Some(_), Some(event), _) => {
                faults.add(event, "a test has an `effect` or an `event`, not both")
            }
            (_, None, Some(option)) if !has_unknown_key => {
                faults.add(option, "an `option` needs an `event`")
            }
            _ => {}
        }
        check_expectations(expect.map_or(&[], |expect| faults.block(expect)), faults);
        let (seed, effect) = (
            seed.map_or(0, |seed| read_seed(seed, faults)),
            effect.map_or(Vec::new(), |effect| faults.block(effect).to_vec()),
        );
        let [event, option] = [event, option].map(|node| faults.word(node?).cloned());
        let context = from.into_iter().fold(Context::new(scope?), Context::with_from);
        (faults.count() == before).then_some(Self {
            setting,
            context,
            seed,
            effect,
            event,
            option,
            expect: expect.cloned(),
        })
    }
}

fn read_seed(node: &Node, faults: &mut Faults) -> u64 {
    text(node).parse().unwrap_or_else(|_| {
        faults.add(node, "a seed is a whole number that is not negative");
        0
    })
}

/// A slip inside `ran` or `fired` would otherwise only make it false, which passes under a `NOT`.
fn check_expectations(expect: &[Node], faults: &mut Faults) {
    let mut waiting: Vec<_> = expect.iter().rev().collect();
    while let Some(node) = waiting.pop() {
        if node.key.is_none() {
            faults.add(node, "this value has no key, so it is no trigger");
        } else if !node.is("ran") && !node.is("fired") {
            waiting.extend(body(node).iter().rev().filter(|inner| inner.key.is_some()));
        } else if operator(node) != Operator::Equal {
            faults.add(node, "this takes `=` and no other operator");
        } else if let (true, Some(block)) = (node.is("ran"), node.block()) {
            let before = faults.count();
            faults.only(block, RAN_KEYS, "`ran`");
            let [effect, count, ..] =
                std::array::from_fn::<_, 4, _>(|index| faults.single(block, RAN_KEYS[index]));
            if effect.and_then(Node::word).is_none() && faults.count() == before {
                faults.add(node, "`ran` needs the name of an `effect`");
            }
            if let Some(count) =
                count.filter(|count| count.word().and_then(Word::to_fixed).is_none())
            {
                faults.add(count, format!("{} is not a number", quoted(text(count))));
            }
        } else {
            faults.word(node);
        }
    }
}
