//! Every name that a mod defines or uses, and all that is wrong in it.
//!
//! Each file is expanded and walked alone, which gives its [`Facts`]. Those are merged into a
//! [`Table`], against which names are judged.

mod base;
mod conflicts;
mod facts;
mod gather;
mod query;
mod table;
mod text_uses;
mod texts;

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use modlang_base::{Diagnostic, Files, Source};
use rustc_hash::FxHashMap;

pub use self::base::BaseGame;
pub use self::conflicts::{Claim, Conflict, conflicts};
pub use self::facts::Mention;
pub(crate) use self::facts::{Facts, KeyUse, LooseRole, LooseWord, Mode, Place, Shape, fold};
pub(crate) use self::gather::{Gatherer, local_kind};
pub(crate) use self::table::{Defined, IndexedFile, Table, Tally};
pub(crate) use self::texts::{TextFile, Texts, Written};
use crate::check::{self, Evidence, KeyOrders, ModOptions};
use crate::expand::Reach;
use crate::load::{Cover, Loaded, Stack};
use crate::profile::{Profile, Role};
use crate::{CheckOptions, Game, Mods, parallel};

/// How many files one step of a refresh walks.
const FILES_IN_A_STEP: usize = 32;

/// A mod with the mods and the base game around it, read and checked, as an editor keeps it.
///
/// ```
/// use clausewitz::{Game, Index, MemoryFiles, ModOptions};
///
/// let files = MemoryFiles::from_iter([
///     ("common/edicts/dikes.txt", "dikes = { effect = { set_country_flag = diked } }\n"),
///     ("common/edicts/mills.txt", "mills = { allow = { has_country_flag = diked } }\n"),
/// ]);
/// let index = Index::new(&files, &ModOptions::new().with_game(Game::Stellaris));
///
/// let mentions = index.mentions("diked");
/// let places: Vec<_> = mentions.iter().map(|flag| flag.file().path()).collect();
/// assert_eq!(places, ["common/edicts/dikes.txt", "common/edicts/mills.txt"]);
/// ```
pub struct Index {
    pub(crate) mods: Mods,
    pub(crate) base: Option<BaseGame>,
    pub(crate) cover: Arc<Cover>,
    pub(crate) table: Table,
    pub(crate) texts: Texts,
    /// The layer of the mod that is checked.
    pub(crate) own_layer: usize,
    /// Whether every file of the mods is here, and not just some.
    pub(crate) is_whole: bool,
    by_source: FxHashMap<Source, usize>,
    evidence: OnceLock<Evidence>,
    key_orders: OnceLock<KeyOrders>,
    staleness: Staleness,
    /// The one file that is known to be up to date, however stale the others are.
    last_examined: Option<usize>,
}

/// What edits have left to be done again.
#[derive(Clone, Copy, PartialEq)]
enum Staleness {
    Fresh,
    /// What the mod's names have in common, such as its prefix.
    Evidence,
    /// The files from this one on, since something that others call or include has changed.
    FilesFrom(usize),
}

impl Index {
    /// Reads and checks all the script of the mod in `files`.
    pub fn new(files: &dyn Files, options: &ModOptions<'_>) -> Self {
        let stack: Vec<_> = [options.before, &[files], options.after].concat();
        let base = options.base.cloned();
        let game = (options.game.or_else(|| Game::of_mod(files)))
            .or_else(|| stack.iter().find_map(|&files| Game::of_mod(files)))
            .or_else(|| base.as_ref()?.game());
        let (profile, first_layer) = (Profile::of(game), usize::from(base.is_some()));
        let stack = Stack { profile, mods: &stack, first_layer };
        let (mut loaded, cover) =
            stack.read(profile.script_places(), |path| profile.is_script(path));
        let own_layer = first_layer + options.before.len();
        let selected = options.selection.unwrap_or_default().iter();
        let others = selected.filter(|path| {
            !profile.is_script(path) && !profile.is_localisation(path) && !check::is_save(path)
        });
        let others = others.filter_map(|path| files.read(path).ok());
        loaded.extend(others.map(|source| Loaded { source, layer: own_layer }));

        let cover = Arc::new(cover);
        let mut mods = Mods::over(game, base.as_ref().map(BaseGame::mods), &loaded, &cover);
        mods.has_other_mods = options.before.len() + options.after.len() > 0;
        let table = Table::gather(&mods, loaded, &cover, Some(own_layer), &options.checks);
        Self {
            texts: Texts::of_mods(&stack, own_layer),
            ..Self::assemble(mods, base, cover, table, own_layer)
        }
    }

    /// The loaded variables, inline scripts and scripted definitions.
    pub fn mods(&self) -> &Mods {
        &self.mods
    }

    /// Whether it has a file of the same [name](Source::name) as `file`.
    pub fn holds(&self, file: &Source) -> bool {
        self.by_source.contains_key(file) || self.texts.file(file).is_some()
    }

    /// Takes `file` in place of the one of the same [name](Source::name), and checks it again.
    ///
    /// What that changes in other files waits for [`refresh`](Self::refresh). Gives `false` if
    /// there was no such file, or if it is the descriptor: then build a new index.
    pub fn update(&mut self, file: &Source, options: &CheckOptions<'_>) -> bool {
        let Some(&id) = self.by_source.get(file) else {
            self.key_orders.take();
            return self.texts.update(self.profile(), file, self.own_layer);
        };
        let known = &self.table.files[id].loaded;
        if known.source.bytes() == file.bytes() {
            return true;
        } else if file.path().eq_ignore_ascii_case("descriptor.mod") {
            return false;
        }
        let loaded = Loaded { source: file.clone(), layer: known.layer };
        self.mods.update(file);
        self.staleness = match self.profile().role(file.path()) {
            Role::Variables | Role::Definitions(_) | Role::InlineScript => Staleness::FilesFrom(0),
            _ if self.staleness == Staleness::Fresh => Staleness::Evidence,
            _ => self.staleness,
        };
        self.examine(id, loaded, options);
        true
    }

    /// Checks `file` again, if edits to others may have changed what it comes to.
    pub fn revisit(&mut self, file: &Source, options: &CheckOptions<'_>) {
        if let Staleness::FilesFrom(_) = self.staleness
            && let Some(&id) = self.by_source.get(file)
            && self.last_examined != Some(id)
        {
            self.examine(id, self.table.files[id].loaded.clone(), options);
        }
    }

    /// Brings every file up to date with the edits so far, as if the index were new.
    pub fn refresh(&mut self, options: &CheckOptions<'_>) {
        while self.refresh_in_part(options) {}
    }

    /// Does a short part of a [`refresh`](Self::refresh), and says whether more is left.
    /// Edits may come between the parts.
    pub fn refresh_in_part(&mut self, options: &CheckOptions<'_>) -> bool {
        match self.staleness {
            Staleness::Fresh => return false,
            // Which files come after the oversized ones may have changed.
            _ if self.table.files.iter().any(|file| file.facts.is_oversized) => {
                let files = std::mem::take(&mut self.table).files;
                let loaded = files.into_iter().map(|file| file.loaded).collect();
                self.table =
                    Table::gather(&self.mods, loaded, &self.cover, Some(self.own_layer), options);
            }
            Staleness::FilesFrom(first) if first < self.table.files.len() => {
                let end = self.table.files.len().min(first + FILES_IN_A_STEP);
                self.examine_again(first..end, options);
                self.staleness = Staleness::FilesFrom(end);
                return true;
            }
            // Which inline scripts are included may have changed.
            _ => self.table.reach_inline_scripts(&self.mods, Some(self.own_layer), options),
        }
        self.staleness = Staleness::Fresh;
        self.evidence.take();
        false
    }

    /// All that is wrong in the mod.
    pub fn findings(&self) -> Vec<Diagnostic> {
        let own: Vec<_> = self.own_files().map(|(id, _)| id).collect();
        self.findings_of(&own, &Vec::from_iter(self.own_texts()), &|file| self.is_own(file))
    }

    /// All that is wrong in `file`. An error in a definition elsewhere is shown at the call that leads there.
    pub fn findings_in(&self, file: &Source) -> Vec<Diagnostic> {
        if check::is_save(file.path()) {
            return check::check_save(file, self.mods.game());
        }
        let ids: Vec<_> = self.by_source.get(file).copied().into_iter().collect();
        self.findings_of(&ids, self.texts.file(file).as_slice(), &|own| own == file)
    }

    /// An index of `files` alone, of which `mods` knows only the events and scripted definitions.
    pub(crate) fn of_part(mods: &Mods, files: &[Source], options: &CheckOptions<'_>) -> Self {
        let layer = usize::from(mods.library.has_base);
        let mut loaded: Vec<_> =
            files.iter().map(|file| Loaded { source: file.clone(), layer }).collect();
        loaded.sort_by(|a, b| a.path().cmp(b.path()));
        let cover = Arc::default();
        let table = Table::gather(mods, loaded, &cover, Some(layer), options);
        Self { is_whole: false, ..Self::assemble(mods.share(), None, cover, table, layer) }
    }

    pub(crate) fn profile(&self) -> &'static Profile {
        self.mods.library.profile
    }

    pub(crate) fn evidence(&self) -> &Evidence {
        self.evidence.get_or_init(|| Evidence::weigh(self))
    }

    pub(crate) fn key_orders(&self) -> &KeyOrders {
        self.key_orders.get_or_init(|| KeyOrders::of(self))
    }

    pub(crate) fn own_files(&self) -> impl Iterator<Item = (usize, &IndexedFile)> {
        self.table.files.iter().enumerate().filter(|(_, file)| file.loaded.layer == self.own_layer)
    }

    pub(crate) fn own_texts(&self) -> impl Iterator<Item = &TextFile> {
        self.texts.files.iter().filter(|file| file.loaded.layer == self.own_layer)
    }

    /// The mods' texts, and then the base game's.
    pub(crate) fn all_texts(&self) -> impl Iterator<Item = &Texts> + Clone {
        std::iter::once(&self.texts).chain(self.base.as_ref().map(BaseGame::texts))
    }

    pub(crate) fn is_own(&self, file: &Source) -> bool {
        self.layer_of(file) == Some(self.own_layer)
    }

    /// The layer of the mod that `file` belongs to. The base game's files have none.
    pub(crate) fn layer_of(&self, file: &Source) -> Option<usize> {
        self.by_source.get(file).map(|&id| self.table.files[id].loaded.layer)
    }

    /// Every definition of `name`, in the files that the game reads. It must be [folded](fold).
    pub(crate) fn defined<'i>(&'i self, name: &str) -> impl Iterator<Item = Defined<'i>> + use<'i> {
        let of_base = self.base.as_ref().map(|base| base.table().defined(name));
        let is_read = |found: &Defined<'_>| self.cover.hider(self.profile(), found.file).is_none();
        of_base.into_iter().flatten().filter(is_read).chain(self.table.defined(name))
    }

    pub(crate) fn findings_of(
        &self,
        ids: &[usize],
        texts: &[&TextFile],
        is_shown: &dyn Fn(&Source) -> bool,
    ) -> Vec<Diagnostic> {
        let is_base = |file: &Source| self.base.is_some() && self.layer_of(file).is_none();
        let findings = check::judge(self, ids).into_iter();
        let mut findings: Vec<_> =
            findings.filter_map(|found| check::anchored(found, is_shown, is_base)).collect();
        let scripts = self.own_files().map(|(_, file)| &file.loaded.source);
        check::weigh_by_habit(self.profile(), scripts, &mut findings);
        findings.extend(check::judge_texts(self, ids, texts));
        findings
    }

    fn examine(&mut self, id: usize, loaded: Loaded, options: &CheckOptions<'_>) {
        let is_own = loaded.layer == self.own_layer;
        let facts = check::examine(&self.mods, &loaded.source, options, Reach::All, is_own);
        self.table.replace(id, loaded, facts);
        self.last_examined = Some(id);
    }

    fn examine_again(&mut self, ids: Range<usize>, options: &CheckOptions<'_>) {
        let examined = parallel::map(&self.table.files[ids.clone()], |_, file| {
            let is_own = file.loaded.layer == self.own_layer;
            let is_inline_script = self.profile().role(file.loaded.path()) == Role::InlineScript;
            // One that nothing includes is walked in full at the end of the refresh.
            let reach = if is_inline_script { Reach::NoInlineScripts } else { Reach::All };
            check::examine(&self.mods, &file.loaded.source, options, reach, is_own)
        });
        for (id, facts) in ids.zip(examined) {
            self.table.replace(id, self.table.files[id].loaded.clone(), facts);
        }
        self.last_examined = None;
    }

    fn assemble(
        mods: Mods,
        base: Option<BaseGame>,
        cover: Arc<Cover>,
        table: Table,
        own_layer: usize,
    ) -> Self {
        let sources = table.files.iter().map(|file| file.loaded.source.clone());
        Self {
            by_source: sources.zip(0..).collect(),
            mods,
            base,
            cover,
            table,
            texts: Texts::default(),
            own_layer,
            is_whole: true,
            evidence: OnceLock::new(),
            key_orders: OnceLock::new(),
            staleness: Staleness::Fresh,
            last_examined: None,
        }
    }
}

impl fmt::Debug for Index {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (f.debug_struct("Index").field("game", &self.mods.game()))
            .field("files", &self.table.files.len())
            .finish_non_exhaustive()
    }
}
