//! A progress bar for long checks.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use modlang_check::{Mod, Project};
use rayon::prelude::*;

/// A check that ends sooner shows no bar.
const DELAY: Duration = Duration::from_millis(300);
const REFRESH: Duration = Duration::from_millis(80);

/// Runs `work` on each mod, on all cores. A terminal shows how many of the files have been read.
pub(super) fn for_each_mod<T: Send>(
    project: &Project,
    work: impl Fn(&Mod) -> T + Send + Sync,
) -> Vec<T> {
    let (working, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let still_working =
                |wait| finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
            if !still_working(DELAY) {
                return;
            }
            let total = |game_mod: &Mod| game_mod.selected().len() as u64;
            let style =
                ProgressStyle::with_template("{spinner} checking {bar:30} {pos}/{len} files");
            let bar = ProgressBar::new(project.mods().iter().map(total).sum())
                .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
            loop {
                let read = |game_mod: &Mod| game_mod.files().reads().min(total(game_mod));
                bar.set_position(project.mods().iter().map(read).sum());
                bar.tick();
                if !still_working(REFRESH) {
                    break bar.finish_and_clear();
                }
            }
        });
        let _working = working;
        project.prepare();
        project.mods().par_iter().map(work).collect()
    })
}
