//! What holds for any input.

use ceg_ops::{Batch, Diagnostic, Options, Particle, Scope, Store};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

/// Strings without faults, rich in the edges of the arithmetic.
fn strings() -> impl Strategy<Value = String> {
    let edges = [
        "0", "-0", "1", "-1", "2", "-3", "0.5", "1.5708", "1e-40", "3e9", "-3e9", "3e38", "1e39",
        "-inf", "-nan",
    ];
    let number = prop_oneof![
        2 => select(edges.to_vec()).prop_map(String::from),
        3 => (-20.0_f32..20.0).prop_map(|number| number.to_string()),
    ];
    let step = prop_oneof![
        3 => ("[rrridmksp]?", number).prop_map(|(operator, number)| operator + &number),
        1 => "[yyaxq][01]",
    ];
    let component = prop::collection::vec(step, 1..7).prop_map(|steps| steps.join(" "));
    prop::collection::vec(component, 1..4).prop_map(|components| components.join(", "))
}

fn stores() -> impl Strategy<Value = Store> {
    select(vec![Store::Float, Store::Float, Store::Float, Store::Int, Store::Bool])
}

fn spans(found: &Diagnostic) -> impl Iterator<Item = ceg_ops::Span> {
    let edits = found.fix.iter().flat_map(|fix| &fix.edits).map(|edit| edit.span);
    edits.chain(found.related.iter().map(|label| label.span)).chain([found.span])
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn every_value_lies_in_its_range(text in strings(), store in stores(), low in -50.0_f32..50.0, width in 0.0_f32..200.0) {
        let program = ceg_ops::parse(&text).into_result().unwrap().compile(store);
        let ranges = program.ranges(&mut Scope::new().with_index(0..=6).with_damage(low..=low + width));
        let (mut random, mut values) = (ceg_ops::random(3), [0.0; 3]);
        for sample in 0..35 {
            let damage = low + width * (sample % 5) as f32 / 4.0;
            program.eval(&mut Particle::new().with_index(sample % 7).with_damage(damage), &mut random, &mut values);
            for (range, value) in ranges.iter().zip(values) {
                prop_assert!(range.contains(value), "{value} is outside {range}");
            }
        }
    }

    #[test]
    fn any_string_gives_nested_spans(text in r"([-+.,; \t0-9ridmkspyaxqeR*é]|dir|true|0x|inf|nan\(){0,12}", arity in 1..=4_usize) {
        let parsed = ceg_ops::check_string(&text, Store::Int, &Options::new().with_components(arity));
        for component in parsed.tree.components() {
            prop_assert!(text.get(component.span.range()).is_some());
            prop_assert!(component.steps.is_sorted_by(|a, b| a.span.end() <= b.span.start()));
            prop_assert!(component.steps.iter().all(|step| component.span.cover(step.span) == component.span));
        }
        for span in parsed.diagnostics.iter().flat_map(spans) {
            prop_assert!(text.get(span.range()).is_some(), "{span:?}");
        }
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn a_batch_equals_one_at_a_time(first in strings(), second in strings(), store in stores(), count in select(vec![0, 1, 7, 33, 600])) {
        let mut batch = Batch::new(0..count).with_damage(12.5);
        let mut particles: Vec<_> = (0..count).map(|index| Particle::new().with_index(index).with_damage(12.5)).collect();
        let (mut random, mut batch_random) = (ceg_ops::random(5), ceg_ops::random(5));
        // The second string sees the slots that the first leaves.
        for text in [first, second] {
            let program = ceg_ops::parse(&text).tree.compile(store);
            let mut columns = vec![vec![0.0; count as usize]; 3];
            program.eval_batch(&mut batch, &mut batch_random, &mut columns);
            for (index, particle) in particles.iter_mut().enumerate() {
                let mut values = [0.0; 3];
                program.eval(particle, &mut random, &mut values);
                for (value, column) in values.into_iter().zip(&columns) {
                    let batched = column[index];
                    prop_assert!(value.to_bits() == batched.to_bits() || value.is_nan() && batched.is_nan());
                }
            }
            prop_assert_eq!(&random, &batch_random);
        }
    }

    #[test]
    fn an_explanation_agrees_with_the_program(text in strings(), store in stores()) {
        let (expression, particle) = (ceg_ops::parse(&text).tree, Particle::new().with_index(2).with_damage(7.0));
        let mut values = [0.0; 3];
        expression.compile(store).eval(&mut particle.clone(), &mut ceg_ops::random(1), &mut values);
        let explained = expression.explain(store, particle, Scope::new(), &mut ceg_ops::random(1));
        for (component, value) in explained.components.iter().zip(values) {
            prop_assert!(component.value == value || component.value.is_nan() && value.is_nan());
        }
    }

    #[test]
    fn any_file_gives_spans_in_bounds(
        tdf in r#"(\[smoke\]|\[properties\]|size=|pos=1 2r|[\[\]{}{};;="\n\r /*é-]){0,24}"#,
        lua in r#"return \{a=\{smoke=\{air=1,properties=\{((size|pos)=("\\?[0-9]r"|\[\[\r?\n?-\]\]|'\\200r'|\{\}|x|f\{\}),|--|\n|[{}("]){0,5}\}\}\}\}"#,
    ) {
        let weapon = format!("custom:{lua}\"");
        for found in crate::findings([("effects/a.tdf", tdf), ("effects/b.lua", lua), ("units/c.lua", weapon)]) {
            let length = found.file.as_ref().unwrap().bytes().len();
            prop_assert!(spans(&found).all(|span| span.end() <= length), "{found}");
        }
    }
}

#[test]
fn a_batch_copes_with_more_draws_than_it_has_room_for() {
    let program = ceg_ops::parse(&"r1 ".repeat(20_000)).tree.compile(Store::Float);
    let mut column = [[0.0; 3]];
    program.eval_batch(&mut Batch::new(0..3), &mut ceg_ops::random(1), &mut column);
    let mut random = ceg_ops::random(1);
    for batched in column[0] {
        let mut value = [0.0];
        program.eval(&mut Particle::new(), &mut random, &mut value);
        assert_eq!(value, [batched]);
    }
}
