#![no_main]

use modlang::effect_expr::{self, Input, Options, Scope, Unit};
use modlang_check::Language;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let expression = effect_expr::parse_with(&text, &Options::new().with_lenient(true)).tree;
    let program = expression.compile(&Scope::new().with_variable("t")).tree;
    let (times, mut batch) = ([0.0, 0.25, -3.0, 1e9, f32::NAN], [0.0; 5]);
    program.eval_batch(&[Input::Column(&times)], &mut batch);
    assert_eq!(times.map(|t| program.eval(&[t]).to_bits()), batch.map(f32::to_bits));

    let _ = effect_expr::read(bytes).tree.timeline().tree.sample([0.0, 150.0], &mut Unit::new(0));
    modlang_fuzz::as_file(Language::Effect, "effects/a.effect", bytes);
});
