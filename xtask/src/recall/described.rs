//! The mistakes that only script docs or schemas show, planted where those describe the key.

use modlang::clausewitz::{CheckOptions, HintKind, Index, Options, Script, Surroundings};
use modlang::{Edit, Span};
use rand_pcg::Pcg32;

use super::mistakes::slip;
use super::sites::{Form, Site};

/// A word with fewer letters is not told from another by one of them.
const SHORTEST_WORD: usize = 6;

/// Statements of several games that each work in few scopes.
const NARROW_STATEMENTS: [&str; 14] = [
    "add_base_tax = 1",
    "add_building = building_capital",
    "add_extra_state_shared_building_slots = 1",
    "add_gold = 1",
    "add_political_power = 1",
    "change_development_level = 1",
    "set_country_flag = planted",
    "add_devastation = 1",
    "is_adult = yes",
    "is_capital = yes",
    "is_coastal = yes",
    "is_coastal_county = yes",
    "has_war = yes",
    "is_at_war = yes",
];

pub(super) struct Described {
    pub name: &'static str,
    /// Whether a place may suit it, before the docs and schemas are asked.
    may_suit: fn(&Site) -> bool,
    plant: fn(&Key<'_>, &mut Pcg32) -> Option<Edit>,
}

/// A key that the docs or the schemas describe.
struct Key<'a> {
    site: &'a Site,
    around: Surroundings<'a>,
    description: String,
}

pub(super) const DESCRIBED: &[Described] = &[
    Described {
        name: "a slip in a field",
        may_suit: has_long_key,
        plant: |key, random| key.misspelt("field", random),
    },
    Described {
        name: "a slip in a trigger",
        may_suit: has_long_key,
        plant: |key, random| key.misspelt("trigger", random),
    },
    Described {
        name: "a slip in an effect",
        may_suit: has_long_key,
        plant: |key, random| key.misspelt("effect", random),
    },
    Described {
        name: "a slip in a link",
        may_suit: |site| has_long_key(site) && site.form == Form::Block,
        plant: |key, random| key.misspelt("link", random),
    },
    Described {
        name: "a slip in a modifier",
        may_suit: |site| has_long_key(site) && site.owner.ends_with("modifier"),
        plant: |key, random| key.misspelt("modifier", random),
    },
    Described {
        name: "a slip in a listed value",
        may_suit: |site| site.form == Form::Word && site.value.len() >= SHORTEST_WORD,
        plant: |Key { site, around, .. }, random| {
            let words = around.values(&site.key());
            let is_listed =
                words.iter().any(|own| own.kind == HintKind::Word && own.name == site.value());
            is_listed.then(|| slip(site, site.value, random))?
        },
    },
    Described {
        name: "a word for a number",
        may_suit: |site| site.value().parse::<f64>().is_ok(),
        plant: |key, _| {
            let takes = key.takes()?;
            (takes.contains("number") && !takes.contains(" or "))
                .then(|| Edit::replace(key.site.value, "yes"))
        },
    },
    Described {
        name: "a number for `yes` or `no`",
        may_suit: |site| ["yes", "no"].contains(&site.value().as_str()),
        plant: |key, _| {
            (key.takes()? == "`no` or `yes`").then(|| Edit::replace(key.site.value, "5"))
        },
    },
    Described {
        name: "a number out of range",
        may_suit: |site| site.value().parse::<f64>().is_ok(),
        plant: |key, _| {
            let most: f64 = key.takes()?.rsplit_once(" to ")?.1.parse().ok()?;
            Some(Edit::replace(key.site.value, (most.abs() + 10.0).to_string()))
        },
    },
    Described {
        name: "a trigger or effect of another scope",
        may_suit: |site| site.form == Form::Word,
        plant: |Key { site, around, description }, _| {
            let noun = description
                .split(' ')
                .next()
                .filter(|noun| ["trigger", "effect"].contains(noun))?;
            around.scope()?;
            let fitting = around.keys("");
            let foreign = NARROW_STATEMENTS.iter().find(|statement| {
                let name = statement.split(' ').next().unwrap_or_default();
                around.describe(name).is_some_and(|text| text.starts_with(noun))
                    && !fitting.iter().any(|own| own.name == name)
            })?;
            Some(Edit::replace(Span::new(site.key.start(), site.value.end()), *foreign))
        },
    },
];

impl Described {
    pub fn may_suit(&self, site: &Site) -> bool {
        site.form != Form::Text && !site.owner.is_empty() && (self.may_suit)(site)
    }

    pub fn plant(
        &self,
        site: &Site,
        index: &Index,
        checks: &CheckOptions<'_>,
        random: &mut Pcg32,
    ) -> Option<Edit> {
        let options = Options::new().with_game(index.mods().game());
        let script = Script::parse(site.file.clone(), &options).tree;
        let around = index.surroundings(&script, site.key.start(), checks)?;
        let description = around.describe(&site.key())?;
        (self.plant)(&Key { site, around, description }, random)
    }
}

impl Key<'_> {
    fn misspelt(&self, noun: &str, random: &mut Pcg32) -> Option<Edit> {
        self.description.starts_with(noun).then(|| slip(self.site, self.site.key, random))?
    }

    fn takes(&self) -> Option<&str> {
        self.description.lines().find_map(|line| line.strip_prefix("Takes: "))
    }
}

fn has_long_key(site: &Site) -> bool {
    site.key.len() >= SHORTEST_WORD
}
