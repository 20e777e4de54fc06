//! Operator strings: their ranges, formulas and fixes.

use ceg_ops::{Particle, Safety, Scope, Store};

fn ranges(text: &str, store: Store) -> Vec<String> {
    let mut scope = Scope::new().with_index(0..=9).with_damage(10.0..=100.0);
    let program = ceg_ops::parse(text).into_result().unwrap().compile(store);
    program.ranges(&mut scope).iter().map(ToString::to_string).collect()
}

fn formula(text: &str) -> String {
    let mut random = ceg_ops::random(0);
    let explained =
        ceg_ops::parse(text).tree.explain(Store::Float, Particle::new(), Scope::new(), &mut random);
    explained.components[0].formula.clone()
}

#[test]
fn ranges_are_tight_where_they_can_be() {
    assert_eq!(ranges("-15 r30, 3 i2, d-0.5", Store::Float), ["-15 to 15", "3 to 21", "-50 to -5"]);
    assert_eq!(
        ranges("-2 r5 p2, r100 k7, r100 m7, r7 s3", Store::Float),
        ["0 to 9", "0 to 98", "0 to 7", "-3 to 3"]
    );
    assert_eq!(ranges("-1 r5 p0.5, -1 p0.5, 13 m7", Store::Float), ["0 to 2, or NaN", "NaN", "6"]);
    assert_eq!(ranges("0.5 r3", Store::Int), ["0 to 3"]);
    assert_eq!(ranges("250 r10", Store::Bool), ["0 to 255"]);
}

#[test]
fn formulas_keep_the_order_of_operations() {
    assert_eq!(formula("10 r20 y7 5 r-10 x7"), "(5 - 10 * rand2) * (10 + 20 * rand1)");
    assert_eq!(formula("-2 p2 p-1"), "((-2)^2)^(-1)");
    assert_eq!(formula("-1 r2 y0 5 a0"), "5 - 1 + 2 * rand1");
    assert_eq!(formula("1 i1 k7 m3 s2"), "2 * sin(mod(7 * floor((1 + index) / 7), 3))");
}

#[test]
fn a_formula_does_not_double_with_each_use_of_a_slot() {
    let text = format!("r1 y0 {}a0", "a0 x0 y0 ".repeat(2000));
    assert!(formula(&text).len() < 100);
}

#[test]
fn a_stray_minus_is_moved_to_its_digits() {
    for (text, mended) in [("5 - 2", "5 -2"), ("0.2-r0.4, 1", "0.2 r-0.4, 1"), ("0, -i1", "0, i-1")]
    {
        let fix = ceg_ops::parse(text).diagnostics.remove(0).fix.unwrap();
        assert_eq!((fix.safety, fix.apply(text.as_bytes())), (Safety::Safe, mended.into()));
    }
}

#[test]
fn a_long_string_names_the_limit() {
    let errors = ceg_ops::parse(&"1 ".repeat(1_000_000)).into_result().unwrap_err();
    assert!(errors.to_string().contains("limit of 65536 bytes"), "{errors}");
}
