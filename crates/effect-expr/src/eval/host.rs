//! What an expression asks of the game while it runs.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::math;

/// The game's side of `rpick` and the `wpos` functions.
///
/// `rand` and `prime` depend on their argument alone: replace them with
/// [`Scope::with_function`](crate::Scope::with_function).
pub trait Host {
    /// A fresh draw between `a` and `b`, either of which may be the larger. By default, the middle.
    fn rpick(&mut self, a: f32, b: f32) -> f32 {
        math::lerp(0.5, a, b)
    }

    /// The unit's x, y and height `frames` ago, minus those now. By default, it stands still.
    fn wpos(&self, frames: usize) -> [f32; 3] {
        let _ = frames;
        [0.0; 3]
    }
}

/// The host with the default answers.
impl Host for () {}

/// A [`Host`] with a random source and the places where a unit has been.
///
/// ```
/// use effect_expr::{Host, Unit};
///
/// let unit = Unit::new(7).with_history([[10.0, 0.0, 0.0], [8.0, 1.0, 0.0]]);
/// assert_eq!(unit.wpos(1), [-2.0, 1.0, 0.0]);
/// assert_eq!(unit.wpos(99), unit.wpos(1));
/// ```
#[derive(Clone, Debug)]
pub struct Unit<R = Pcg32> {
    random: R,
    history: Vec<[f32; 3]>,
}

impl Unit {
    /// A unit that stands still, whose draws start from `seed`.
    pub fn new(seed: u64) -> Self {
        Self::from_random(Pcg32::seed_from_u64(seed))
    }
}

impl<R: Rng> Unit<R> {
    /// A unit that stands still and draws from `random`.
    pub fn from_random(random: R) -> Self {
        Self { random, history: Vec::new() }
    }

    /// Sets the unit's x, y and height in each frame, starting now and going back.
    #[must_use]
    pub fn with_history(self, places: impl IntoIterator<Item = [f32; 3]>) -> Self {
        Self { history: places.into_iter().collect(), ..self }
    }

    /// Starts a new frame with the unit at `place`, and remembers `track` frames before it.
    pub fn move_to(&mut self, place: [f32; 3], track: usize) {
        self.history.truncate(track);
        self.history.insert(0, place);
    }
}

impl<R: Rng> Host for Unit<R> {
    fn rpick(&mut self, a: f32, b: f32) -> f32 {
        math::lerp(math::fraction(self.random.next_u32()), a, b)
    }

    fn wpos(&self, frames: usize) -> [f32; 3] {
        let Some(now) = self.history.first() else { return [0.0; 3] };
        let then = self.history[frames.min(self.history.len() - 1)];
        std::array::from_fn(|axis| then[axis] - now[axis])
    }
}
