//! Playing an effect.

use effect_expr::{Scope, Timeline, Unit};

fn timeline(text: &str) -> Timeline {
    effect_expr::read(text.as_bytes()).and_then(|effect| effect.timeline()).into_result().unwrap()
}

/// The first channel of everything that plays at `elapsed`.
fn firsts(timeline: &Timeline, elapsed: f32) -> Vec<f32> {
    let mut unit = Unit::new(0).with_history((0..9u8).map(|back| [-f32::from(back), 0.0, 0.0]));
    timeline.sample([elapsed], &mut unit).unwrap().iter().map(|sample| sample.values[0]).collect()
}

#[test]
fn each_component_has_its_own_clock() {
    let timeline = timeline(
        r#"<effect looping="true">
            <sprite> <frame time="100" /> <frame time="300" /> </sprite>
            <sprite looping="false" start="50" delay="50"> <frame time="200" /> </sprite>
            <sprite loopback="300"> <frame time="400" /> </sprite>
        </effect>"#,
    );
    let at = |component, elapsed| timeline.clock(component).unwrap().at(elapsed);
    assert_eq!(timeline.length(), 400.0);
    assert_eq!(
        [100.0, 400.0, 1000.0].map(|ms| at(0, ms)),
        [Some((0.25, 0.0)), Some((0.0, 1.0)), Some((0.5, 2.0))]
    );
    assert_eq!(
        [99.0, 200.0, 300.0, 301.0].map(|ms| at(1, ms)),
        [None, Some((0.5, 0.0)), Some((1.0, 0.0)), None]
    );
    assert_eq!(at(2, 550.0), Some((0.875, 2.0)));
}

#[test]
fn params_set_the_length_and_the_segments() {
    let mut timeline = timeline(
        r#"<effect wpos-track="2"> <param name="n" default="2" />
            <trail> <pos-x value="wposx(i)" /> <segments value="n" /> <length value="n * 100" /> </trail>
        </effect>"#,
    );
    assert_eq!(firsts(&timeline, 0.0), [0.0, -1.0]);
    assert!(timeline.set_param("n", 4.9) && !timeline.set_param("t", 1.0));
    assert_eq!(firsts(&timeline, 300.0), [0.0, -1.0, -2.0, -2.0]);
    timeline.set_copies(1..2);
    assert_eq!(firsts(&timeline, 300.0), [-1.0]);
}

#[test]
fn copies_are_spread_over_the_loop() {
    let timeline = timeline(
        r#"<effect><sprite pos-x="it + il * 10" num-sprites="4"><frame time="8" /></sprite></effect>"#,
    );
    assert_eq!(firsts(&timeline, 4.0), [0.5, 0.75, 10.0, 10.25]);
}

#[test]
fn one_variation_plays_with_the_rest() {
    let mut timeline = timeline(
        r#"<effect> <light pos-x="u" />
            <variation> <light pos-x="10" /> </variation> <variation> <light pos-x="20" /> </variation>
        </effect>"#,
    );
    assert_eq!(firsts(&timeline, 0.0), [1.0, 10.0]);
    timeline.set_variation(1);
    timeline.set_unit(7);
    assert_eq!(firsts(&timeline, 0.0), [7.0, 20.0]);
}

#[test]
fn an_engine_can_bring_its_own_rand() {
    let effect = effect_expr::read(br#"<effect><light pos-x="rand(u)" /></effect>"#).tree;
    let timeline =
        effect.timeline_with(&Scope::new().with_function("rand", |[seed]| seed / 4.0)).tree;
    assert_eq!(firsts(&timeline, 0.0), [0.25]);
}
