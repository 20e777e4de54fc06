//! What holds for any input.

use decorate::rand_pcg::Pcg32;
use decorate::{Dialect, Options, RunOptions, Span, State, Table};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::{actor, load, thing, weapon};

const LABELS: &[&str] = &["Spawn", "See", "Death", "XDeath", "Ready", "Odd", "Death.Fire"];

/// Mostly well-formed blocks, with uneven blanks.
fn block() -> impl Strategy<Value = String> {
    let target = || {
        (select(&["", "", "", "Super::", "T::"][..]), select(LABELS))
            .prop_map(|(a, b)| format!("{a}{b}"))
    };
    let action = prop_oneof![
        select(
            &[
                "",
                "",
                "A_Look",
                "bright",
                "fast A_Chase",
                "offset(0, 9)",
                "A_SetCounter(0, 1, add)"
            ][..]
        )
        .prop_map(String::from),
        ("(9|256)", target()).prop_map(|(chance, to)| format!("A_Jump({chance}, \"{to}\")")),
        "A_Jump\\(256, [0-4]\\)",
        target().prop_map(|to| format!("A_CounterJump(\"{to}\", less, 3, 0)")),
    ];
    let frame =
        ("[ \t]{0,3}TEST {1,3}[A-C]{1,3}[ \t]{1,2}(0|0|1|12|-1) {1,3}", action, " ?(//é)?\n")
            .prop_map(|(start, action, end)| start + &action + &end);
    let ending = prop_oneof![
        " ?(stop|loop|wait|) ?",
        (target(), "(\\+[0-2])?").prop_map(|(to, n)| format!("goto {to}{n}"))
    ];
    let unit = (" {0,2}", select(LABELS), ":[ \n]", prop::collection::vec(frame, 0..4), ending)
        .prop_map(|(indent, label, colon, frames, ending)| {
            [&indent, label, &colon, &frames.concat(), &ending, "\n"].concat()
        });
    prop::collection::vec(unit, 1..5).prop_map(|units| units.concat())
}

fn file() -> impl Strategy<Value = String> {
    (0..3_usize, block(), block()).prop_map(|(kind, parent, child)| {
        let wrap = [thing, weapon, actor][kind];
        wrap(&parent) + &wrap(&child).replacen(" T ", " U : T ", 1)
    })
}

/// The same, with some bytes overwritten.
fn damaged() -> impl Strategy<Value = Vec<u8>> {
    let byte = prop_oneof![select(&b"{}()\"'@\\/*#:;,+-.\r\n \0"[..]), any::<u8>()];
    (file(), prop::collection::vec((any::<prop::sample::Index>(), byte), 0..4)).prop_map(
        |(file, damage)| {
            let mut bytes = file.into_bytes();
            damage.into_iter().for_each(|(place, byte)| *place.get_mut(&mut bytes) = byte);
            bytes
        },
    )
}

/// The table of each block, without its spans.
pub fn tables(file: &[u8], options: Options) -> Vec<impl PartialEq + std::fmt::Debug + use<>> {
    let plain = |table: Table| {
        let state = |state: &State| {
            let action =
                state.action.as_ref().map(|action| action.to_string().replace([' ', '\t'], ""));
            (state.sprite, state.frame, state.tics, state.flags(), action, state.next)
        };
        (
            table.states.iter().map(state).collect::<Vec<_>>(),
            table.labels,
            table.removed,
            table.outside_gotos,
        )
    };
    let document = decorate::read_with(file, &options).tree;
    document
        .sections()
        .flat_map(|section| &section.blocks)
        .map(|block| plain(block.parse().tree.resolve().tree))
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(35), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn nothing_panics_and_spans_stay_in_the_file(file in damaged()) {
        let loaded = load(&file);
        for found in &loaded.diagnostics {
            let edits = found.fix.iter().flat_map(|fix| &fix.edits).map(|edit| edit.span);
            let mut spans = edits.chain(found.related.iter().map(|label| label.span)).chain([found.span]);
            prop_assert!(spans.all(|span: Span| span.end() <= file.len()), "{found}");
        }
        prop_assert!(!decorate::graph(loaded.tree.classes()).has_errors());
        for class in loaded.tree.classes() {
            let states = class.table().states;
            prop_assert!(states.iter().filter_map(|state| state.next.state()).all(|next| next < states.len()));
            if let Some(played) = class.play("Spawn", &RunOptions::new().with_tics(20), &mut Pcg32::new(1, 1)) {
                let shown: usize = played.tree.steps.iter().map(|step| step.shown).sum();
                prop_assert_eq!(shown, played.tree.pictures.len());
            }
        }
    }

    #[test]
    fn formatting_changes_only_blanks_keeps_the_tables_and_settles(file in damaged()) {
        let options = Options::new().with_dialect(Dialect::of_content(&file).unwrap_or_default());
        if let Ok(once) = decorate::format_with(&file, &options) {
            let ink = |bytes: &[u8]| bytes.iter().copied().filter(|byte| !b" \t".contains(byte)).collect::<Vec<_>>();
            prop_assert_eq!(ink(&once), ink(&file));
            prop_assert_eq!(tables(&once, options), tables(&file, options));
            let twice = decorate::format_with(&once, &options).unwrap();
            prop_assert_eq!(String::from_utf8_lossy(&twice), String::from_utf8_lossy(&once));
        }
    }

    #[test]
    fn the_checker_foresees_each_cycle_that_needs_no_jump(block in block()) {
        let loaded = load(weapon(&block.replace("A_Jump", "A_Light0").replace("A_CounterJump", "A_Light1").replace("A_Chase", "")));
        let class = loaded.tree.class("T").unwrap();
        let stalls = class.labels().any(|label| {
            class.play(&label.name, &RunOptions::new(), &mut Pcg32::new(1, 1)).unwrap().has_errors()
        });
        prop_assert!(!stalls || crate::codes(&loaded.diagnostics).contains(&"zero-tic-cycle"));
    }
}
