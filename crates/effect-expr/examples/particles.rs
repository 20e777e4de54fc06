//! How an engine embeds expressions: compile once, then place every particle in one call a frame.
//!
//! `cargo run -p effect-expr --example particles -- "radius * ease(t) * cos(rand(i) * pi * 2)"`

use effect_expr::{Input, Scope};

const PARTICLES: u16 = 1000;
const FRAMES: u8 = 5;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let text = std::env::args().nth(1).unwrap_or_else(|| "radius * ease(t) * sqrt(rand(i))".into());
    let scope = Scope::new()
        .with_variable("t")
        .with_variable("i")
        .with_constant("radius", 32.0)
        .with_function("ease", |[x]| x * (2.0 - x));
    let distance = effect_expr::parse(&text).into_result()?.compile(&scope).into_result()?;

    let names: Vec<_> = scope.variables().collect();
    let read: Vec<_> = distance.variables().iter().map(|&index| names[index]).collect();
    println!("`{text}` reads {read:?}");

    let indices: Vec<_> = (0..PARTICLES).map(f32::from).collect();
    let mut distances = vec![0.0; indices.len()];
    for frame in 0..=FRAMES {
        let t = f32::from(frame) / f32::from(FRAMES);
        distance.eval_batch(&[Input::Value(t), Input::Column(&indices)], &mut distances);
        let furthest = distances.iter().copied().fold(f32::MIN, f32::max);
        println!("t = {t:.1}: the furthest particle is at {furthest:.2}");
    }
    Ok(())
}
