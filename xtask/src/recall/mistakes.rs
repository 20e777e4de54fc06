//! The kinds of mistake, each as an edit of a place that suits it.

use modlang::clausewitz::{Index, Mention};
use modlang::{Edit, Span};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::sites::{Form, Site};

pub(super) struct Mistake {
    pub name: &'static str,
    /// How many lines from the edit its finding may be.
    pub reach: usize,
    /// `None` if the place does not suit it.
    pub plant: Plant,
}

type Plant = fn(&Site, &Index, &mut Pcg32) -> Option<Edit>;

const fn at_its_line(name: &'static str, plant: Plant) -> Mistake {
    Mistake { name, reach: 1, plant }
}

const SET_KINDS: [&str; 6] =
    ["flag", "variable", "global variable", "local variable", "saved scope", "event target"];
const CALLED_KINDS: [&str; 2] = ["scripted effect", "scripted trigger"];
const TEXT_KIND: &str = "localisation key";

pub(super) const MISTAKES: &[Mistake] = &[
    Mistake {
        name: "a lost `}`",
        reach: usize::MAX,
        plant: |site, _, _| (site.form == Form::Block).then(|| Edit::delete(last_byte(site.value))),
    },
    at_its_line("a lost closing quote", |site, _, _| {
        (site.form == Form::String).then(|| Edit::delete(last_byte(site.value)))
    }),
    at_its_line("a lost `=`", |site, _, _| {
        let between = Span::new(site.key.end(), site.value.start());
        (site.form == Form::Word && !site.owner.is_empty()).then(|| Edit::replace(between, " "))
    }),
    at_its_line("a lost `= yes`", |site, _, _| {
        (site.value() == "yes").then(|| Edit::delete(Span::new(site.key.end(), site.value.end())))
    }),
    at_its_line("a comment without its `#`", |site, _, _| {
        let is_nested = site.form == Form::Word && !site.owner.is_empty();
        is_nested.then(|| Edit::insert(site.value.end(), " only for the player"))
    }),
    at_its_line("a letter after `}`", |site, _, _| {
        (site.form == Form::Block).then(|| Edit::insert(site.value.end(), "s"))
    }),
    at_its_line("a letter after `yes`", |site, _, _| {
        (site.value() == "yes").then(|| Edit::insert(site.value.end(), "T"))
    }),
    at_its_line("a merge marker", |site, _, _| {
        (site.form == Form::Word).then(|| Edit::insert(site.value.end(), "\n=======\n"))
    }),
    at_its_line("a slip in a trigger's key", |site, _, random| {
        (site.owner == "limit" && site.form == Form::Word).then(|| slip(site, site.key, random))?
    }),
    at_its_line("a slip in a call", |site, index, random| {
        let used = use_of_own(site, site.key, index, |kind| CALLED_KINDS.contains(&kind))?;
        slip(site, used.span(), random)
    }),
    at_its_line("a slip in a flag, variable or saved scope", |site, index, random| {
        slip(
            site,
            use_of_own(site, site.value, index, |kind| SET_KINDS.contains(&kind))?.span(),
            random,
        )
    }),
    at_its_line("a slip in another name of the mod's", |site, index, random| {
        let is_other =
            |kind: &str| !SET_KINDS.contains(&kind) && ![TEXT_KIND, "event"].contains(&kind);
        slip(site, use_of_own(site, site.value, index, is_other)?.span(), random)
    }),
    at_its_line("a slip in a localisation key", |site, index, random| {
        slip(site, use_of_own(site, site.value, index, |kind| kind == TEXT_KIND)?.span(), random)
    }),
    at_its_line("a wrong number for an event of the mod's", |site, index, _| {
        let used = use_of_own(site, site.value, index, |kind| kind == "event")?;
        Some(Edit::insert(used.span().end(), "97"))
    }),
    at_its_line("a lost `scope:` or `event_target:`", |site, index, _| {
        let is_saved = |kind: &str| ["saved scope", "event target"].contains(&kind);
        let used =
            use_of_own(site, site.key, index, is_saved).filter(|_| site.form == Form::Block)?;
        Some(Edit::delete(Span::new(site.key.start(), used.span().start())))
    }),
    Mistake {
        name: "an event given twice",
        reach: usize::MAX,
        plant: |site, _, _| {
            let is_event = site.key().ends_with("_event") || site.key().contains('.');
            let again = Span::new(site.key.start(), site.value.end());
            (is_event && site.owner.is_empty() && site.file.path().contains("events/")).then(|| {
                Edit::insert(site.value.end(), [b"\n", &site.file.bytes()[again.range()]].concat())
            })
        },
    },
    at_its_line("an effect among triggers", |site, _, _| {
        let key = site.key();
        let is_test =
            key.starts_with("has_") && (key.ends_with("_flag") || key.ends_with("_variable"));
        is_test.then(|| Edit::replace(Span::new(site.key.start(), site.key.start() + 3), "set"))
    }),
    Mistake {
        name: "a lost `limit`",
        reach: 3,
        plant: |site, _, _| {
            let whole = Span::new(site.key.start(), site.value.end());
            (site.key() == "limit" && site.owner.ends_with("if")).then(|| Edit::delete(whole))
        },
    },
    at_its_line("a text without its opening quote", |site, _, _| {
        let quote = Span::new(site.value.start().checked_sub(1)?, site.value.start());
        (site.form == Form::Text && !site.value.is_empty()).then(|| Edit::delete(quote))
    }),
    at_its_line("a command in a text without its `]`", |site, _, _| {
        let bracket =
            site.file.bytes()[site.value.range()].iter().position(|&byte| byte == b']')?;
        let span = Span::new(0, 1).shifted(site.value.start() + bracket);
        (site.form == Form::Text).then(|| Edit::delete(span))
    }),
];

fn last_byte(span: Span) -> Span {
    Span::new(span.end() - 1, span.end())
}

/// The name at the end of `span`, if it is used there, and the mod defines it as a kind that `fits`.
fn use_of_own(
    site: &Site,
    span: Span,
    index: &Index,
    fits: impl Fn(&str) -> bool,
) -> Option<Mention> {
    let is_word = span == site.key || matches!(site.form, Form::Word | Form::String);
    let used = index.mention_at(&site.file, span.end().checked_sub(2).filter(|_| is_word)?)?;
    let is_defined = || index.mentions(used.name()).iter().any(Mention::is_definition);
    let is_use = site.form != Form::Text && !used.is_definition() && used.is_literal();
    (is_use && fits(used.kind()) && is_defined()).then_some(used)
}

/// Drops or doubles a letter of the name at `span`, or swaps it with the next.
pub(super) fn slip(site: &Site, span: Span, random: &mut Pcg32) -> Option<Edit> {
    let name = &site.file.bytes()[span.range()];
    let is_pair = |pair: &[u8]| pair.iter().all(u8::is_ascii_lowercase) && pair[0] != pair[1];
    let places: Vec<_> =
        (0..name.len().saturating_sub(1)).filter(|&at| is_pair(&name[at..at + 2])).collect();
    let at = *places.get(random.next_u32() as usize % places.len().max(1))?;
    let (first, second) = (name[at], name[at + 1]);
    let typed = match random.next_u32() % 3 {
        0 => vec![first],
        1 => vec![first, first, second],
        _ => vec![second, first],
    };
    Some(Edit::replace(Span::new(at, at + 2).shifted(span.start()), typed))
}
