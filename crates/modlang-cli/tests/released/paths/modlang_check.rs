use modlang::{Diagnostic, Parsed, Rule, Safety, Severity, Source};
use modlang_check::*;

paths! {
    modlang_check { Analysis, Baseline, Completion, Error, Findings, Fixed, Folder, Formatted,
        Hover, Language, Location, Mod, Project, Rewrite, Selector, Settings, Symbol, SymbolKind,
        explain, limits::CROWDED_FIX_ROUNDS, limits::FILE_BYTES, limits::FIX_ROUNDS,
        limits::PACKED_DEPTH, limits::PACKED_FILE_BYTES, limits::PACKED_MOD_BYTES, rules,
        write_atomically }
}

functions! {
    Baseline::read: fn(&std::path::Path) -> Result<Baseline, Error>;
    Baseline::write: fn(&std::path::Path, &[Diagnostic]) -> Result<(), Error>;
    Findings::count: fn(&Findings, Severity) -> usize;
    Folder::open: fn(&std::path::Path) -> Result<Folder, Error>;
    Folder::root: fn(&Folder) -> &std::path::Path;
    Folder::reads: fn(&Folder) -> u64;
    Folder::holds: fn(&Folder, &Source) -> bool;
    Folder::set_unsaved: fn(&mut Folder, &str, Vec<u8>);
    Folder::clear_unsaved: fn(&mut Folder, &str);
    Folder::location: fn(&Folder, &str) -> Option<std::path::PathBuf>;
    Language::prefix: fn(Language) -> &str;
    Language::analysis: fn(Language) -> Box<dyn Analysis>;
    Mod::fix: fn(&Mod, Safety) -> Fixed;
    Mod::write: fn(&Mod, &Source, &[u8]) -> Result<(), Error>;
    Mod::language: fn(&Mod) -> Language;
    Mod::files: fn(&Mod) -> &Folder;
    Mod::files_mut: fn(&mut Mod) -> &mut Folder;
    Mod::selected: fn(&Mod) -> &[String];
    Mod::select_as: fn(&mut Mod, &Mod);
    Mod::is_forced: fn(&Mod, &str) -> bool;
    Mod::settings: fn(&Mod) -> &Settings;
    Mod::base: fn(&Mod) -> Option<&Folder>;
    Mod::dependencies: fn(&Mod) -> &[Folder];
    Mod::libraries: fn(&Mod) -> &[Folder];
    Mod::script_docs: fn(&Mod) -> Option<&Folder>;
    Mod::location: fn(&Mod, &Source) -> Option<std::path::PathBuf>;
    Mod::check: fn(&Mod) -> Findings;
    Mod::check_file: fn(&Mod, &Source, &mut dyn Analysis) -> Findings;
    Mod::format: fn(&Mod) -> Vec<Formatted>;
    Mod::take_unreadable: fn(&Mod) -> Vec<Diagnostic>;
    Mod::clausewitz_game: fn(&Mod) -> Option<modlang::clausewitz::Game>;
    Mod::load_clausewitz: fn(&Mod) -> Parsed<modlang::clausewitz::Mods>;
    Mod::load_states: fn(&Mod, &Source, Option<modlang::decorate::Game>, modlang::decorate::Dialect)
        -> Parsed<modlang::decorate::Mod>;
    Mod::load_effect: fn(&Mod, &Source, &modlang::effect_expr::LoadOptions) ->
        Parsed<modlang::effect_expr::Effect>;
    Mod::gdl_options: fn(&Mod) -> modlang::gdl_math::Options<'_>;
    Project::discover: fn(&[std::path::PathBuf], &Settings) -> Result<Project, Error>;
    Project::unsaved: fn(&std::path::Path, &[u8], &Settings) -> Result<Project, Error>;
    Project::mods: fn(&Project) -> &[Mod];
    Project::into_mods: fn(Project) -> Vec<Mod>;
    Project::preface: fn(&Project) -> &Findings;
    Project::check: fn(&Project) -> Findings;
    Project::gather: fn(&Project, Vec<Findings>) -> Findings;
    Selector::matches: fn(&Selector, &Rule) -> bool;
    Selector::names: fn(&Selector, &Rule) -> bool;
    explain: fn(&Rule) -> String;
    rules: fn() -> Vec<&Rule>;
    write_atomically: fn(&std::path::Path, &[u8]) -> Result<(), Error>;
}

constants! {
    Language::ALL: &[Language];
    limits::CROWDED_FIX_ROUNDS: usize;
    limits::FILE_BYTES: u64;
    limits::FIX_ROUNDS: usize;
    limits::PACKED_DEPTH: usize;
    limits::PACKED_FILE_BYTES: u64;
    limits::PACKED_MOD_BYTES: u64;
}

fields! {
    Completion { name, kind, detail, typed }
    Findings { files, diagnostics, hidden_notes, baselined, remarks }
    Fixed { rewrites, count, findings }
    Formatted { file, result }
    Hover { span, text }
    Location { file, span }
    Rewrite { file, bytes }
    Settings { language, game, dialect, base, mods, libraries, script_docs, select, ignore, notes,
        fix_notes, baseline }
    Symbol { name, kind, span, name_span, children }
}

variants! {
    Error { Read, Write, Invalid, UnsupportedArchive, UnknownName }
    Language { Ceg, Clausewitz, Decorate, Effect, Gdl }
    SymbolKind { Variable, Function, Type, Object, Property, Label, File }
}
