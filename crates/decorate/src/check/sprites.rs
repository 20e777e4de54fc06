//! Frames that have no picture, or only some of their rotations.

use modlang_base::text::{counted, quoted};
use modlang_base::{Diagnostic, Severity};
use rustc_hash::FxHashSet;

use super::Checker;
use crate::engine::{SPRITES, StockSprite};
use crate::load::model::Placed;
use crate::resolve::state::{Sprite, State};
use crate::resources::Resources;
use crate::rules;
use crate::syntax::ast::Tics;

/// Mods show these to show nothing.
const BLANK_SPRITES: [&str; 5] = ["TNT1", "TNT0", "NULL", "####", "----"];

/// States that lack their picture, all from one line.
struct Gap<'m> {
    placed: &'m Placed,
    state: &'m State,
    sprite: Sprite,
    frames: String,
}

impl<'m> Checker<'m> {
    pub fn check_sprites(&mut self, resources: &Resources<'_>) {
        let within = self.within;
        let (mut gaps, mut told, mut installed) =
            (Vec::<Gap<'m>>::new(), FxHashSet::default(), FxHashSet::default());
        for (index, placed) in within
            .placed
            .iter()
            .enumerate()
            .filter(|(_, placed)| !placed.from_base && !placed.blocks.is_empty())
        {
            for (_, state) in self.states_of(index) {
                let Some(sprite) =
                    state.sprite.filter(|sprite| !BLANK_SPRITES.contains(&sprite.as_str()))
                else {
                    continue;
                };
                if installed.insert(sprite)
                    && let Some(found) = self.lacking_rotations(sprite, state, resources)
                {
                    self.tell(placed, found);
                }
                let is_stock = |stock: &StockSprite| {
                    stock.has(state.frame)
                        || !stock.is_known_in_full() && !resources.sprites.has_sprite(sprite)
                };
                let is_stock = SPRITES.get(sprite.as_str()).iter().any(is_stock);
                let is_shown =
                    state.tics != Tics::Fixed(0) && state.frame != '#' && !state.always_jumps();
                if !is_shown || is_stock || resources.sprites.has_frame(sprite, state.frame) {
                    continue;
                }
                // A sprite that has no picture at all is one cause.
                let has_others = resources.sprites.has_sprite(sprite)
                    || !SPRITES.get(sprite.as_str()).is_empty();
                let is_new =
                    told.insert((placed.file.name(), sprite, has_others.then_some(state.frame)));
                match gaps
                    .last_mut()
                    .filter(|gap| gap.state.span == state.span && gap.placed.file == placed.file)
                {
                    Some(gap) if is_new => gap.frames.push(state.frame),
                    _ if is_new => gaps.push(Gap {
                        placed,
                        state,
                        sprite,
                        frames: String::from_iter(has_others.then_some(state.frame)),
                    }),
                    _ => {}
                }
            }
        }
        if resources.sprites.are_shipped {
            gaps.iter().for_each(|gap| self.report_gap(gap, resources));
        } else if let Some(first) = gaps.first() {
            let count = gaps.iter().map(|gap| gap.sprite).collect::<FxHashSet<_>>().len();
            let message = format!(
                "this mod has no pictures, so {} could not be checked",
                counted(count, "sprite")
            );
            let found =
                rules::MISSING_SPRITE.at(first.state.span, message).with_severity(Severity::Note);
            self.tell(
                first.placed,
                found.with_help("supply the archive that has them with `--mod` or `--base`"),
            );
        }
    }

    fn report_gap(&mut self, gap: &Gap<'m>, resources: &Resources<'_>) {
        let name = quoted(gap.sprite.as_str());
        let found = if gap.frames.is_empty() {
            let stock = SPRITES.rows().map(|stock| stock.name as &str);
            let near = self
                .hints
                .nearest(gap.sprite.as_str(), || resources.sprites.names())
                .or_else(|| self.hints.nearest(gap.sprite.as_str(), || stock));
            let found = rules::MISSING_SPRITE
                .at(gap.state.span, format!("there is no picture of the sprite {name}"));
            near.iter()
                .fold(found, |found, near| found.with_help(modlang_base::names::did_you_mean(near)))
        } else {
            let message = format!("the sprite {name} has no picture for {}", quoted(&gap.frames));
            rules::MISSING_SPRITE.at(gap.state.span, message)
        };
        let severity = if self.within.is_add_on { Severity::Note } else { Severity::Warning };
        self.tell(gap.placed, found.with_severity(severity).with_label("nothing is drawn"));
    }

    /// The engine looks at every frame of a sprite that any state names.
    fn lacking_rotations(
        &self,
        sprite: Sprite,
        state: &State,
        resources: &Resources<'_>,
    ) -> Option<Diagnostic> {
        let is_stock = |frame| SPRITES.get(sprite.as_str()).iter().any(|stock| stock.has(frame));
        let (frame, lacking) =
            resources.sprites.incomplete_frames(sprite).find(|&(frame, _)| !is_stock(frame))?;
        let message = format!(
            "frame {frame} of the sprite {} lacks some rotations: {lacking}",
            quoted(sprite.as_str())
        );
        let severity = if self.within.is_add_on { Severity::Warning } else { Severity::Error };
        let found = rules::MISSING_ROTATION.at(state.span, message).with_severity(severity);
        Some(
            found
                .with_label("the engine refuses to start")
                .with_help("a frame has rotation 0, or all of 1 to 8"),
        )
    }
}
