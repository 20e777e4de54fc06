use modlang::gdl_math::*;

paths! {
    modlang::gdl_math { Cause, Diagnostic, Dialect, Dice, Difference, Edit, Encoding, Errors,
        Example, Files, Fix, Form, FormKind, Game, Kind, Label, List, MemoryFiles, Module, Options,
        Parsed, Place, Position, Property, Rule, Safety, Severity, Source, Span, Step, Table,
        TableSpec, Text, Type, UnknownDialect, Value, Write, check, check_modules, diff, eval,
        eval_with, game_at, limits::CELLS, limits::EVALUATION_DEPTH, limits::FILE_BYTES,
        limits::INCLUDE_DEPTH, limits::NESTING, limits::STEPS, limits::TYPES, limits::VALUE_ITEMS,
        limits::VARIANT_STEPS, load, parse, rules }
}

functions! {
    Dice::decode: fn(i16) -> Option<Dice>;
    Dice::code: fn(Dice) -> i16;
    Dice::count: fn(Dice) -> i32;
    Dice::sides: fn(Dice) -> i32;
    Dice::offset: fn(Dice) -> i32;
    Form::items: fn(&Form<'_>) -> &[Form<'_>];
    Form::symbol: fn(&Form<'_>) -> Option<&[u8]>;
    Form::text: fn(&Form<'_>) -> Option<&[u8]>;
    Form::head: fn(&Form<'_>) -> Option<&[u8]>;
    Game::types: fn(&Game, Kind) -> &[Type];
    Game::name_of: fn(&Game, &Type) -> &Text;
    Game::table: fn(&Game, &str) -> Option<Table<'_>>;
    Game::tables: fn(&Game) -> _;
    Game::table_specs: fn(&Game) -> _;
    Game::property: fn(&Game, Kind, &str) -> Option<Vec<&Value>>;
    Game::global: fn(&Game, &str) -> Option<&Value>;
    Game::symbol: fn(&Game, &[u8]) -> Option<Value>;
    Game::symbols: fn(&Game) -> _;
    Game::definition: fn(&Game, &[u8]) -> Option<&Place>;
    Game::modules: fn(&Game) -> &[Source];
    Game::eval: fn(&Game, &[u8]) -> Parsed<Option<Value>>;
    Kind::named: fn(&str) -> Option<Kind>;
    Kind::name: fn(Kind) -> &str;
    List::iter: fn(&List) -> _;
    List::len: fn(&List) -> usize;
    List::is_empty: fn(&List) -> bool;
    Module::all_forms: fn(&Module<'_>) -> _;
    Module::forms_at: fn(&Module<'_>, usize) -> Vec<&Form<'_>>;
    Options::new: fn() -> Options<'_>;
    Options::with_dialect: fn(Options<'_>, Dialect) -> Options<'_>;
    Options::with_library: fn(Options<'_>, &dyn Files) -> Options<'_>;
    Options::with_variant: fn(Options<'_>, String, i32) -> Options<'_>;
    Options::with_symbol: fn(Options<'_>, String, Value) -> Options<'_>;
    Options::with_table: fn(Options<'_>, TableSpec) -> Options<'_>;
    Property::of: fn(Kind) -> _;
    Property::globals: fn() -> _;
    Table::spec: fn(&Table<'_>) -> &TableSpec;
    Table::rows: fn(&Table<'_>) -> &[Type];
    Table::columns: fn(&Table<'_>) -> &[Type];
    Table::cells: fn(&Table<'_>) -> _;
    Table::cell: fn(&Table<'_>, usize, usize) -> Option<i16>;
    Table::get: fn(&Table<'_>, &str, &str) -> Option<i16>;
    Table::why: fn(&Table<'_>, usize, usize) -> Vec<Write>;
    TableSpec::new: fn(String, Kind, Kind) -> TableSpec;
    TableSpec::with_default: fn(TableSpec, i16) -> TableSpec;
    TableSpec::with_range: fn(TableSpec, std::ops::RangeInclusive<i16>) -> TableSpec;
    TableSpec::with_dice: fn(TableSpec, bool) -> TableSpec;
    TableSpec::show: fn(&TableSpec, i16) -> String;
    Text::as_bytes: fn(&Text) -> &[u8];
    Text::to_str: fn(&Text) -> std::borrow::Cow<'_, str>;
    Type::kind: fn(&Type) -> Kind;
    Type::index: fn(&Type) -> usize;
    Type::name: fn(&Type) -> &Text;
    Value::nil: fn() -> Value;
    Value::is_nil: fn(&Value) -> bool;
    Value::as_number: fn(&Value) -> Option<i32>;
    check: fn(&dyn Files, &Options<'_>) -> Vec<Diagnostic>;
    check_modules: fn(&dyn Files, &[Source], &Options<'_>) -> Vec<Diagnostic>;
    diff: fn(&Game, &Game) -> _;
    eval: fn(&[u8]) -> Parsed<Option<Value>>;
    eval_with: fn(&[u8], &Options<'_>) -> Parsed<Option<Value>>;
    game_at: fn(&dyn Files, &Source, usize, &Options<'_>) -> Game;
    load: fn(&dyn Files, &Source, &Options<'_>) -> Parsed<Game>;
    parse: fn(&[u8]) -> Parsed<Module<'_>>;
    rules: fn() -> _;
}

constants! {
    Kind::ALL: &[Kind];
    limits::CELLS: usize;
    limits::EVALUATION_DEPTH: usize;
    limits::FILE_BYTES: usize;
    limits::INCLUDE_DEPTH: usize;
    limits::NESTING: usize;
    limits::STEPS: usize;
    limits::TYPES: usize;
    limits::VALUE_ITEMS: usize;
    limits::VARIANT_STEPS: usize;
}

fields! {
    Form { kind, span }
    Module { forms, unfinished }
    Place { file, span }
    Property { name, default, range }
    Step { expression, value, definition }
    TableSpec { name, rows, columns, default, range, dice }
    Write { cause, place, value, steps }
}

variants! {
    Cause { Reset, Fill, Clause }
    Dialect { Announced, Xconq }
    Difference { Removed, Added, Global, Property, Cell }
    FormKind { Number, Dice, String, Symbol, List, Quote }
    Kind { Unit, Material, Terrain, Advance }
    Value { Number, String, Symbol, List, Type, Namer }
}
