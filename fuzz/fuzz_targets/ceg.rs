#![no_main]

use modlang::ceg_ops::{self, Batch, Impact, Particle, Scope, Store};
use modlang_check::Language;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let expression = ceg_ops::parse(&String::from_utf8_lossy(bytes)).tree;
    let program = expression.compile(Store::Float);
    let (mut values, mut columns) = ([0.0; 4], [[0.0; 1]; 4]);
    program.eval(&mut Particle::new(), &mut ceg_ops::random(1), &mut values);
    program.eval_batch(&mut Batch::new([0]), &mut ceg_ops::random(1), &mut columns);
    let agree = |(one, [batch]): (f32, [f32; 1])| one == batch || (one.is_nan() && batch.is_nan());
    assert!(values.into_iter().zip(columns).all(agree), "{values:?} {columns:?}");
    program.ranges(&mut Scope::new().with_index(0..=9).with_damage(0.0..=100.0));

    let game = ceg_ops::read(bytes).tree;
    for effect in game.effects().take(2) {
        let _ = game.spawn(effect, &Impact::new(), &mut ceg_ops::random(1));
    }
    let is_lua = bytes.windows(6).any(|word| word == b"return");
    modlang_fuzz::as_file(
        Language::Ceg,
        if is_lua { "effects/a.lua" } else { "effects/a.tdf" },
        bytes,
    );
});
