//! Elapsed time to `t` and `l`.

/// When a component plays, in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Clock {
    /// When it starts.
    pub start: f32,
    /// How long `t` takes to go from 0 to 1. With no length, `t` stays 0.
    pub length: f32,
    /// Whether it starts again.
    pub is_looping: bool,
    /// How far into its length each later loop starts.
    pub loopback: f32,
}

impl Clock {
    /// `t` and `l` at `elapsed`, or `None` before the start and after the end.
    pub fn at(&self, elapsed: f32) -> Option<(f32, f32)> {
        self.position(elapsed).map(|(position, loops)| (self.progress(position), loops))
    }

    /// The milliseconds into the length, and the loops finished.
    pub(super) fn position(&self, elapsed: f32) -> Option<(f32, f32)> {
        let own = Some(elapsed - self.start).filter(|own| *own >= 0.0)?;
        let period = self.length - self.loopback;
        if self.length == 0.0 {
            Some((0.0, 0.0))
        } else if own < self.length {
            Some((own, 0.0))
        } else if !self.is_looping {
            (elapsed <= self.start + self.length).then_some((self.length, 0.0))
        } else if period <= 0.0 {
            Some((self.length, 0.0))
        } else {
            let later = own - self.length;
            let rest = later % period;
            Some((self.loopback + rest, 1.0 + ((later - rest) / period).round()))
        }
    }

    pub(super) fn progress(&self, position: f32) -> f32 {
        if self.length == 0.0 { 0.0 } else { position / self.length }
    }
}
