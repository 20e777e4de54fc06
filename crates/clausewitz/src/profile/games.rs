//! Each game's switches, and the tables that it reads.

use std::sync::OnceLock;

use super::{
    BranchRules, ExpansionRules, LoadRules, NameRules, Parameters, Profile, Recursion, RunRules,
    SpellingRules, TextRules,
};
use crate::Game;
use crate::localisation::Dialect;

const ALL: &str = include_str!("tables/all.txt");
/// What the games before Imperator share.
const OLDER: &str = include_str!("tables/older.txt");
/// What Imperator and the games after it share.
const NEWER: &str = include_str!("tables/newer.txt");

const OLDER_EXPANSION: ExpansionRules = ExpansionRules {
    parameters: Parameters::None,
    needs_every_argument: false,
    recursion: Recursion::Endless,
    has_inline_scripts: false,
    has_directives: false,
    has_value_calls: false,
    has_word_values: true,
    has_global_variables: false,
    pastes_variables: false,
    has_fixed_point_math: false,
};
const NEWER_EXPANSION: ExpansionRules =
    ExpansionRules { parameters: Parameters::Plain, needs_every_argument: true, ..OLDER_EXPANSION };

const RUNNING: RunRules = RunRules { days_in_year: 365, equal_is_at_least: false };

const OLDER_LOADING: LoadRules = LoadRules {
    reads_subfolders: false,
    has_known_winners: false,
    keys_events_by_id: false,
    needs_namespaces: true,
    namespace_key: "namespace",
    needs_tag_prefix: false,
};
const NEWER_LOADING: LoadRules = LoadRules {
    reads_subfolders: true,
    has_known_winners: true,
    keys_events_by_id: true,
    needs_tag_prefix: true,
    ..OLDER_LOADING
};

const OLDER_BRANCHING: BranchRules = BranchRules {
    else_must_follow: false,
    pastes_calls: false,
    else_takes_limit: false,
    scopes_take_limit: false,
};
const OLDEST_BRANCHING: BranchRules =
    BranchRules { else_takes_limit: true, scopes_take_limit: true, ..OLDER_BRANCHING };

const OLDER_NAMING: NameRules = NameRules {
    has_bare_names: true,
    numbered_scope: None,
    falls_back_to_owner: false,
    has_formulas: false,
    has_whole_docs: false,
};

const fn older(texts: &'static [&'static str]) -> Profile {
    Profile {
        expansion: OLDER_EXPANSION,
        running: RUNNING,
        loading: OLDER_LOADING,
        branching: OLDER_BRANCHING,
        spelling: SpellingRules::OLDER,
        localisation: TextRules::OLDER,
        naming: OLDER_NAMING,
        texts,
        tables: OnceLock::new(),
    }
}

const fn newer(texts: &'static [&'static str]) -> Profile {
    let mut profile = older(texts);
    profile.expansion = NEWER_EXPANSION;
    profile.loading = NEWER_LOADING;
    profile.spelling = SpellingRules::NEWER;
    profile.localisation = TextRules::NEWER;
    profile.branching.else_takes_limit = true;
    profile.naming = NameRules { has_bare_names: false, has_formulas: true, ..OLDER_NAMING };
    profile
}

static UNKNOWN: Profile = {
    let mut profile = older(&[ALL, include_str!("tables/unknown.txt")]);
    profile.expansion = ExpansionRules {
        parameters: Parameters::Conditional,
        has_inline_scripts: true,
        has_directives: true,
        has_value_calls: true,
        has_global_variables: true,
        ..OLDER_EXPANSION
    };
    profile.running.days_in_year = 360;
    profile.loading.needs_namespaces = false;
    profile.branching = OLDEST_BRANCHING;
    profile.spelling = SpellingRules::ANY;
    profile.localisation = TextRules::ANY;
    profile
};

static STELLARIS: Profile = {
    let mut profile = older(&[ALL, OLDER, include_str!("tables/stellaris.txt")]);
    profile.expansion = ExpansionRules {
        parameters: Parameters::Bracketed,
        needs_every_argument: false,
        recursion: Recursion::CutAt(5),
        has_inline_scripts: true,
        has_directives: false,
        has_value_calls: true,
        has_word_values: false,
        has_global_variables: true,
        pastes_variables: true,
        has_fixed_point_math: true,
    };
    profile.running.days_in_year = 360;
    profile.loading.has_known_winners = true;
    profile.branching.else_must_follow = true;
    profile.spelling = SpellingRules::STELLARIS;
    profile.naming = NameRules { has_bare_names: false, has_whole_docs: true, ..OLDER_NAMING };
    profile
};

static HOI4: Profile = {
    let mut profile = older(&[ALL, OLDER, include_str!("tables/hoi4.txt")]);
    profile.expansion.recursion = Recursion::AtRunTime;
    profile.loading.namespace_key = "add_namespace";
    profile.spelling = SpellingRules::HOI4;
    profile.localisation.dialect = Dialect::Hoi4;
    profile.naming.numbered_scope = Some("state");
    profile
};

static EU4: Profile = {
    let mut profile = older(&[ALL, OLDER, include_str!("tables/eu4.txt")]);
    profile.expansion.parameters = Parameters::Conditional;
    profile.running.equal_is_at_least = true;
    profile.branching.pastes_calls = true;
    profile.localisation.folders = TextRules::FOLDERS;
    profile.localisation.shows_only_latin = true;
    profile.naming.numbered_scope = Some("province");
    profile.naming.falls_back_to_owner = true;
    profile
};

static CK2: Profile = {
    let mut profile = older(&[ALL, OLDER, include_str!("tables/ck2.txt")]);
    profile.branching = OLDEST_BRANCHING;
    profile.localisation = TextRules::TABLES;
    profile
};

static VIC2: Profile = {
    let mut profile = older(&[ALL, OLDER, include_str!("tables/vic2.txt")]);
    profile.loading.needs_namespaces = false;
    profile.branching = OLDEST_BRANCHING;
    profile.localisation = TextRules::TABLES;
    profile
};

static CK3: Profile = {
    let mut profile = newer(&[ALL, NEWER, include_str!("tables/ck3.txt")]);
    profile.expansion.has_directives = true;
    profile
};

static VIC3: Profile = {
    let mut profile = newer(&[ALL, NEWER, include_str!("tables/vic3.txt")]);
    profile.spelling.has_entry_modes = true;
    profile
};

static IMPERATOR: Profile = newer(&[ALL, NEWER, include_str!("tables/imperator.txt")]);

static EU5: Profile = {
    let mut profile = newer(&[ALL, NEWER, include_str!("tables/eu5.txt")]);
    profile.spelling.has_entry_modes = true;
    profile
};

pub(super) fn profile(game: Option<Game>) -> &'static Profile {
    match game {
        Some(Game::Stellaris) => &STELLARIS,
        Some(Game::Hoi4) => &HOI4,
        Some(Game::Eu4) => &EU4,
        Some(Game::Ck2) => &CK2,
        Some(Game::Vic2) => &VIC2,
        Some(Game::Ck3) => &CK3,
        Some(Game::Vic3) => &VIC3,
        Some(Game::Imperator) => &IMPERATOR,
        Some(Game::Eu5) => &EU5,
        _ => &UNKNOWN,
    }
}
