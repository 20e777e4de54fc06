//! What is well formed, but likely not as meant.

use super::PATH;

modlang_base::rules! {
    /// A value is NaN somewhere on the timeline.
    ///
    /// A root or a fractional power of a negative number, `0 / 0` and infinity times 0 have no value,
    /// and what is drawn with one is unpredictable. The check tries 32 moments of each of the first
    /// three loops, for a few copies, with the params' defaults. If the cause is a param that defaults
    /// to 0, this is only a note.
    NAN = Warning "effect/nan" {
        path: PATH,
        bad: sprite!(r#"color-a="sqrt(sin(t * pi * 2))""#),
        good: sprite!(r#"color-a="sqrt(max(sin(t * pi * 2), 0))""#),
    }

    /// Part of an expression is infinite at the start.
    ///
    /// It takes `log(0)` or divides by 0 while `t` is 0. The game's own effects do so, often inside a
    /// `max` or a `saturate` that makes the result finite again.
    INFINITE_STEP = Note "effect/infinite-step" {
        path: PATH,
        bad: sprite!(r#"color-a="saturate(0.1 / t)""#),
        good: sprite!(r#"color-a="saturate(0.1 / max(t, 0.001))""#),
    }

    /// A value jumps where a looping effect wraps.
    ///
    /// When `t` reaches 1 it goes back to 0, so a motion that does not end where it starts shows a
    /// jump. Whole turns of an angle, a value that is seeded anew in each loop, and a component that
    /// has faded out at that moment do not count.
    LOOP_JUMP = Note "effect/loop-jump" {
        path: PATH,
        bad: sprite!(r#"pos-x="sin(t * pi * 0.2) * 16""#),
        good: sprite!(r#"pos-x="sin(t * pi * 2) * 16""#),
    }

    /// `lerp` or `smoothstep` has the time as its last argument.
    ///
    /// In effects the weight comes first, unlike in the game's scripts and in shaders. So `lerp(0, 1,
    /// t)` is always 1.
    WEIGHT_LAST = Warning "effect/weight-last" {
        path: PATH,
        bad: sprite!(r#"color-a="lerp(0, 1, t)""#),
        good: sprite!(r#"color-a="lerp(t, 0, 1)""#),
    }

    /// `i`, `it` or `il` is used where there is nothing to count.
    ///
    /// `i` numbers the segments of a trail and the copies of a sprite with `num-sprites`; `it` and `il`
    /// belong to those copies. Elsewhere `i` is taken to be 0. The game's own effects often do this.
    IDLE_INDEX = Note "effect/idle-index" {
        path: PATH,
        bad: sprite!(r#"pos-x="i * 4""#),
        good: sprite!(r#"pos-x="i * 4" num-sprites="3""#),
    }

    /// A `wpos` function is used in an effect without `wpos-track`.
    ///
    /// That attribute appears to say how many frames of the unit's position are kept. With none, every
    /// offset is taken to be 0.
    UNTRACKED_POSITION = Note "effect/untracked-position" {
        path: PATH,
        bad: r#"<effect> <trail> <pos-x value="wposx(i)" /> </trail> </effect>"#,
        good: r#"<effect wpos-track="8"> <trail> <pos-x value="wposx(i)" /> </trail> </effect>"#,
    }

    /// A param has a name that the game uses itself.
    ///
    /// The names `t`, `l`, `u`, `i`, `it`, `il` and `pi` are taken. A modder also reports that a param
    /// named `r` reads as 0.
    RESERVED_PARAM = Warning "effect/reserved-param" {
        path: PATH,
        bad: effect!(r#"<param name="r" default="8" />"#),
        good: effect!(r#"<param name="radius" default="8" />"#),
    }

    /// No expression reads a param.
    ///
    /// This is harmless, since scripts send the same params to many effects. The rule is off unless it
    /// is selected.
    UNUSED_PARAM = Warning "effect/unused-param" {
        path: PATH,
        bad: effect!(r#"<param name="radius" default="8" />"#),
        good: effect!(
            r#"<param name="radius" default="8" />"#,
            r#"<light> <size value="radius" /> </light>"#
        ),
        opt_in: true,
    }
}
