//! What holds for any input.

use effect_expr::{Diagnostic, Function, Input, NodeKind, Scope, Unit};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use crate::{check, codes, compile};

const NAMES: [&str; 3] = ["x", "y", "z"];

fn scope() -> Scope {
    NAMES.into_iter().fold(Scope::new(), Scope::with_variable)
}

fn expression() -> impl Strategy<Value = String> {
    let leaves = ["x", "y", "z", "x", "y", "0", "1", "2", "3", "0.5", "0.1", "1.5", "40", "pi"];
    select(leaves.to_vec()).prop_map(String::from).prop_recursive(5, 40, 3, |inner| {
        let call = (select(Function::ALL), [inner.clone(), inner.clone(), inner.clone()]);
        prop_oneof![
            3 => (inner.clone(), "[-+*/]", inner.clone()).prop_map(|(a, operator, b)| a + &operator + &b),
            1 => ("-?", inner).prop_map(|(sign, inner)| format!("{sign}({inner})")),
            3 => call.prop_map(|(function, arguments)| {
                format!("{}({})", function.name(), arguments[..function.parameters().len()].join(","))
            }),
        ]
    })
}

fn value() -> impl Strategy<Value = f32> {
    let special =
        [0.0, -0.0, 0.5, 1.0, 2.0, -3.0, 1e7, 1e-42, f32::MAX, f32::NEG_INFINITY, f32::NAN];
    prop_oneof![select(special.to_vec()), -4f32..4.0, any::<u32>().prop_map(f32::from_bits)]
}

fn soup(pieces: &'static [&'static str]) -> impl Strategy<Value = String> {
    prop::collection::vec(select(pieces), 0..30).prop_map(|pieces| pieces.concat())
}

fn unit() -> Unit {
    Unit::new(5).with_history([[0.0; 3], [1.0, 2.0, 3.0], [-4.0, 0.5, 1.0]])
}

fn assert_in_bounds(found: &Diagnostic, text: &str) {
    let edits = found.fix.iter().flat_map(|fix| &fix.edits).map(|edit| edit.span);
    for span in edits.chain(found.related.iter().map(|label| label.span)).chain([found.span]) {
        assert!(text.get(span.range()).is_some(), "{found} has {span:?} in {text:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 600,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_batch_has_the_bits_of_single_evaluations(
        text in expression(),
        pattern in prop::collection::vec([value(), value(), value()], 1..40),
        rows in select(vec![1, 7, 70, 1300]),
        is_column in any::<[bool; 3]>(),
    ) {
        let program = compile(&text, &scope());
        let at = |row: usize, variable: usize| pattern[if is_column[variable] { row % pattern.len() } else { 0 }][variable];
        let columns = [0, 1, 2].map(|variable| (0..rows).map(|row| at(row, variable)).collect::<Vec<_>>());
        let inputs = [0, 1, 2].map(|variable| match is_column[variable] {
            true => Input::Column(&columns[variable]),
            false => Input::Value(at(0, variable)),
        });
        let mut results = vec![0.0; rows];
        program.eval_batch_with(&inputs, &mut unit(), &mut results);
        let mut unit = unit();
        for (row, result) in results.into_iter().enumerate() {
            let single = program.eval_with(&[0, 1, 2].map(|variable| at(row, variable)), &mut unit);
            prop_assert_eq!(result.to_bits(), single.to_bits(), "row {}", row);
        }
    }

    #[test]
    fn folding_changes_no_result(text in expression(), values in [value(), value(), value()], fixed in 0..8usize) {
        // With each number as a variable too, nothing at all is folded.
        let parsed = effect_expr::parse(&text).tree;
        let (mut open, mut open_scope, mut open_values) = (text.clone(), scope(), values.to_vec());
        for node in parsed.nodes().iter().rev() {
            if let NodeKind::Number(number) = node.kind {
                let name = format!("n{}", open_values.len());
                open.replace_range(node.span.range(), &name);
                open_scope = open_scope.with_variable(name);
                open_values.push(number);
            }
        }
        let constants = (0..3).filter(|variable| fixed >> variable & 1 == 1);
        let folded = constants.fold(scope(), |scope, at| scope.with_constant(NAMES[at], values[at]));
        prop_assert_eq!(
            compile(&text, &folded).eval_with(&values, &mut unit()).to_bits(),
            compile(&open, &open_scope).eval_with(&open_values, &mut unit()).to_bits()
        );
    }

    #[test]
    fn printing_keeps_the_tree(text in expression()) {
        let printed = effect_expr::parse(&text).tree.to_string();
        prop_assert_eq!(effect_expr::parse(&printed).into_result().unwrap().to_string(), printed);
    }

    #[test]
    fn any_text_parses_with_nested_spans(
        text in soup(&["(", ")", ",", "+", "-", "*", "1", ".", "2e", "x", "q", "min(", "sin(", " ", "é", "^"]),
    ) {
        let parsed = effect_expr::parse(&text);
        let nodes = parsed.tree.nodes();
        for node in nodes {
            prop_assert!(text.get(node.span.range()).is_some());
            let operands = match &node.kind {
                NodeKind::Negate(operand) => vec![*operand],
                NodeKind::Binary(_, left, right) => vec![*left, *right],
                NodeKind::Call(_, arguments) => arguments.clone(),
                _ => Vec::new(),
            };
            prop_assert!(operands.iter().all(|&operand| node.span.cover(nodes[operand].span) == node.span));
        }
        let compiled = parsed.and_then(|expression| expression.compile(&scope()));
        compiled.diagnostics.iter().for_each(|found| assert_in_bounds(found, &text));
        let mut result = [0.0];
        compiled.tree.eval_batch(&[Input::Column(&[2.0])], &mut result);
        prop_assert_eq!(result[0].to_bits(), compiled.tree.eval(&[2.0]).to_bits());
    }

    #[test]
    fn a_bracket_fix_mends_its_finding(text in expression(), lost in any::<prop::sample::Index>()) {
        let brackets: Vec<_> = text.match_indices(['(', ')']).collect();
        let mut broken = text.clone();
        if !brackets.is_empty() {
            broken.remove(lost.get(&brackets).0);
        }
        for found in effect_expr::parse(&broken).diagnostics.iter().filter(|found| found.code().ends_with("paren")) {
            let Some(fix) = &found.fix else { continue };
            let mended = String::from_utf8(fix.apply(broken.as_bytes())).unwrap();
            let left = effect_expr::parse(&mended).diagnostics;
            prop_assert!(codes(&left).iter().all(|code| !code.ends_with("paren")), "{}", mended);
        }
    }

    #[test]
    fn any_file_is_checked_and_played(
        text in soup(&[
            "<effect>", "</effect>", "<sprite ", "<light>", "<trail>", "<size ", "</sprite", "<frame time=\"9\">",
            "<particle_spawner color=\"", "pos-x=\"", "value=\"", "angle=\"1\" ", "num-sprites=\"2\"", "=", "\"", "'",
            ">", "/>", "<", "<!--", "-->", "\n", " ", "é", "(t", "X", "%%A%%", "#12", ";", "\n%if F\n", "\n%else\n",
            "\n%endif\n", "\n%replace X é)\n", "\n%defblock B A\n", "\n%endblock\n", "\n%block B \"1 (\"\n", "\n%",
        ]),
    ) {
        let text = format!("<effect>{text}");
        check(&text).iter().for_each(|found| assert_in_bounds(found, &text));
        let timeline = effect_expr::read(text.as_bytes()).tree.timeline().tree;
        for sample in timeline.sample([0.0, 5.0], &mut ()).unwrap() {
            prop_assert_eq!(sample.values.len(), timeline.channels(sample.component).len());
        }
    }
}
