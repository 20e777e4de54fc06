//! Single expressions, as an engine uses them.

use effect_expr::{Function, Input, Options, Program, Scope, Severity, Unit};

use crate::{codes, compile};

fn xy() -> Scope {
    Scope::new().with_variable("x").with_variable("y")
}

/// Every 40,009th `f32`, which covers all magnitudes, both signs and NaNs.
fn all_magnitudes() -> impl Iterator<Item = f32> {
    (0..=u32::MAX).step_by(40_009).map(f32::from_bits)
}

fn assert_within_one_step(got: f32, exact: f64, what: std::fmt::Arguments<'_>) {
    let rounded = exact as f32;
    let is_close = got.to_bits().abs_diff(rounded.to_bits()) <= 1;
    assert!(is_close || got.is_nan() && exact.is_nan(), "{what} is {got}, not {rounded}");
}

#[test]
fn the_guides_examples_give_their_values() {
    let at = |text, t, l| compile(text, &Scope::effect()).eval(&[t, l]);
    assert_eq!(at("1 - t", 0.25, 0.0), 0.75);
    assert_eq!(at("sin(t) / 2 + 0.5", 0.0, 0.0), 0.5);
    assert_eq!(at("t + l", 0.5, 3.0), 3.5);
    assert_eq!(at("rand(l)", 0.1, 3.0), at("rand(l)", 0.9, 3.0));
    assert_ne!(at("rand(t)", 0.1, 3.0), at("rand(t)", 0.9, 3.0));
}

#[test]
fn exp_and_log_are_right_to_the_last_place() {
    let [exp, log] = ["exp(x)", "log(x)"].map(|text| compile(text, &xy()));
    for x in all_magnitudes() {
        assert_within_one_step(exp.eval(&[x]), f64::from(x).exp(), format_args!("exp({x})"));
        assert_within_one_step(log.eval(&[x]), f64::from(x).ln(), format_args!("log({x})"));
    }
}

#[test]
fn sin_and_cos_are_right_for_any_angle() {
    for (text, exact) in [("sin(x)", f64::sin as fn(f64) -> f64), ("cos(x)", f64::cos)] {
        let program = compile(text, &xy());
        for x in all_magnitudes().filter(|x| x.is_finite()) {
            let (got, exact) = (f64::from(program.eval(&[x])), exact(x.into()));
            assert!((got - exact).abs() <= exact.abs() * 3e-7 + 1e-9, "{text} at {x} is {got}");
        }
    }
    let sine = compile("sin(x)", &xy());
    let mut around_the_peak = (1.569f32.to_bits()..1.573f32.to_bits()).map(f32::from_bits);
    assert!(around_the_peak.all(|x| sine.eval(&[x]) <= 1.0));
    assert_eq!(compile("floor(cos(x)) + floor(sin(pi / 2))", &xy()).eval(&[0.0]), 2.0);
}

#[test]
fn pow_and_mod_follow_c() {
    let [pow, remainder] = ["pow(x, y)", "mod(x, y)"].map(|text| compile(text, &xy()));
    let special =
        [0.0, 0.1, 0.5, 1.0, 1.5, 2.0, 3.0, 7.0, 31.0, 33.0, 1e9, f32::INFINITY, f32::NAN];
    let special = || special.into_iter().flat_map(|x| [x, -x]);
    for x in all_magnitudes().step_by(23).chain(special()) {
        for y in special() {
            let exact = f64::from(x).powf(y.into());
            // C libraries differ on a signalling NaN.
            if !x.is_nan() {
                assert_within_one_step(pow.eval(&[x, y]), exact, format_args!("pow({x}, {y})"));
            }
            let got = remainder.eval(&[x, y]);
            assert!(
                got.to_bits() == (x % y).to_bits() || got.is_nan() && (x % y).is_nan(),
                "{x} % {y}"
            );
        }
    }
    assert_eq!(pow.eval(&[4.0, 1.5]), 8.0);
}

#[test]
fn rand_is_even_over_neighbouring_seeds() {
    let rand = compile("rand(x)", &xy());
    let mut tenths = [0; 10];
    (0..10_000u16).for_each(|seed| tenths[(rand.eval(&[seed.into()]) * 10.0) as usize] += 1);
    assert!(tenths.iter().all(|count| (900..1100).contains(count)), "{tenths:?}");
    assert_eq!(rand.eval(&[-0.0]), rand.eval(&[0.0]));
}

#[test]
fn the_names_beyond_the_guide_work() {
    let mut unit = Unit::new(1).with_history([[5.0, 5.0, 0.0], [4.0, 8.0, 1.0]]);
    let mut value = |text| compile(text, &xy()).eval_with(&[], &mut unit);
    assert_eq!(["prime(0)", "prime(999)", "prime(-4)"].map(&mut value), [2.0, 7919.0, 2.0]);
    assert_eq!(
        ["wposx(1.9)", "wposy(50)", "wposz(1)", "wposyz(1)"].map(&mut value),
        [-1.0, 3.0, 1.0, 2.0]
    );
    assert_eq!(value("clamp(5, 3, 1)"), 1.0);
    let [first, second] = ["rpick(9, 3)"; 2].map(value);
    assert!(first != second && (3.0..=9.0).contains(&first));
}

#[test]
fn a_unit_forgets_places_past_its_track() {
    let mut unit = Unit::new(0);
    (0..9u8).for_each(|x| unit.move_to([x.into(), 0.0, 0.0], 3));
    assert_eq!(compile("wposx(100)", &xy()).eval_with(&[], &mut unit), -3.0);
}

#[test]
fn constants_are_folded_but_not_the_hosts_functions() {
    for function in Function::ALL {
        let call =
            format!("{}({})", function.name(), vec!["2"; function.parameters().len()].join(","));
        let asks_host = call.starts_with("wpos") || call.starts_with("rpick");
        assert_eq!(compile(&call, &xy()).as_constant().is_none(), asks_host, "{call}");
    }
    assert_eq!(compile("y * 0 + y", &xy()).variables(), [1]);
    assert_eq!(compile("y * 2", &xy().with_constant("y", 4.0)).as_constant(), Some(8.0));
}

#[test]
fn the_caller_can_add_and_replace_functions() {
    let scope = xy().with_function("rand", |[seed]| seed + 0.5).with_function("one", |[]| 1.0);
    let program = compile("rand(x) + one()", &scope);
    let mut results = [0.0; 2];
    program.eval_batch(&[Input::Column(&[1.0, 2.0])], &mut results);
    assert_eq!((program.eval(&[1.0]), results), (2.5, [2.5, 3.5]));
    assert_eq!(
        codes(&effect_expr::parse("one(x)").tree.compile(&scope).diagnostics),
        ["wrong-argument-count"]
    );
}

#[test]
fn a_batch_stops_at_its_shortest_column() {
    let program = compile("x * y + sin(y)", &xy());
    let mut results = [9.0; 3];
    assert_eq!(program.eval_batch(&[Input::Column(&[1.0, 2.0])], &mut results), 2);
    assert_eq!(results, [0.0, 0.0, 9.0]);
    assert_eq!(program.eval_batch(&[Input::Column(&[])], &mut results), 0);
}

#[test]
fn any_number_of_variables_can_be_columns() {
    let scope =
        (0..70).fold(Scope::new(), |scope, number| scope.with_variable(format!("v{number}")));
    let mut inputs = vec![Input::Value(3.0); 70];
    inputs[69] = Input::Column(&[1.0, 2.0]);
    let mut results = [0.0; 2];
    compile("abs(v68) * abs(v69) + abs(v0)", &scope).eval_batch(&inputs, &mut results);
    assert_eq!(results, [6.0, 9.0]);
}

#[test]
fn lenient_mode_reads_past_the_faults_of_published_effects() {
    let cases =
        [("2*(1+x", 8.0), ("x)*2", 6.0), ("2(x)", 6.0), ("100,300)", 100.0), ("r + 1", 1.0)];
    for (text, expected) in cases {
        let parsed = effect_expr::parse_with(text, &Options::new().with_lenient(true));
        let compiled = parsed.and_then(|expression| expression.compile(&xy()));
        assert_eq!(
            compiled.diagnostics.iter().map(|found| found.severity).max(),
            Some(Severity::Warning)
        );
        assert_eq!(compiled.tree.eval(&[3.0]), expected, "{text}");
    }
}

#[test]
fn a_program_can_be_shared_between_threads() {
    let program: Program = compile("x + 1", &xy());
    let value = std::thread::scope(|threads| threads.spawn(|| program.eval(&[1.0])).join());
    assert_eq!(value.unwrap(), 2.0);
}
