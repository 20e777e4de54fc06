use modlang::ceg_ops::*;

paths! {
    modlang::ceg_ops { Batch, Class, Component, Diagnostic, Edit, Effect, Encoding, Errors, Example,
        ExplainedComponent, ExplainedStep, Explanation, Explosion, Expression, Files, Fix, Flag,
        Form, Game, Impact, Kind, Label, LoadOptions, MemoryFiles, Operator, Options, Parsed,
        Particle, PlayedEffect, PlayedSpawner, Position, Program, Property, Range, Rule, Safety,
        Scope, Severity, SlotOperator, Source, Span, Spawner, Status, Step, StepKind, Store, Text,
        check, check_string, classes, is_effect_file, limits::FILE_BYTES, limits::FILE_KEYS,
        limits::LUA_BYTES, limits::LUA_RESULT_BYTES, limits::LUA_RESULT_KEYS, limits::LUA_SECONDS,
        limits::LUA_STEPS, limits::NESTING, limits::SPAWN_STEPS, limits::STRING_BYTES, load, parse,
        parse_with, rand_pcg, random, read, rules }
}

functions! {
    Batch::new: fn(Vec<u32>) -> Batch;
    Batch::with_damage: fn(Batch, f32) -> Batch;
    Batch::with_direction: fn(Batch, [f32; 3]) -> Batch;
    Class::named: fn(&str) -> Option<&Class>;
    Class::name: fn(&Class) -> &str;
    Class::names: fn(&Class) -> _;
    Class::properties: fn(&Class) -> _;
    Class::property: fn(&Class, &str) -> Option<Kind>;
    Effect::uses_default_explosions: fn(&Effect) -> bool;
    Effect::shows_ground_flash: fn(&Effect) -> bool;
    Expression::explain: fn(&Expression, Store, Particle, Scope, &mut rand_pcg::Pcg32) ->
        Explanation;
    Expression::compile: fn(&Expression, Store) -> Program;
    Expression::components: fn(&Expression) -> &[Component];
    Expression::uses: fn(&Expression, Operator) -> bool;
    Flag::named: fn(&str) -> Option<Flag>;
    Flag::name: fn(Flag) -> &str;
    Game::files: fn(&Game) -> &[Source];
    Game::definitions: fn(&Game) -> &[Effect];
    Game::effects: fn(&Game) -> _;
    Game::effect: fn(&Game, &str) -> Option<&Effect>;
    Game::references: fn(&Game) -> &[Text];
    Game::spawn: fn(&Game, &Effect, &Impact, &mut rand_pcg::Pcg32) -> Parsed<Explosion<'_>>;
    Impact::new: fn() -> Impact;
    Impact::with_flag: fn(Impact, Flag) -> Impact;
    Impact::with_damage: fn(Impact, f32) -> Impact;
    Impact::with_direction: fn(Impact, [f32; 3]) -> Impact;
    Kind::numeric: fn(Kind) -> Option<(Options, Store)>;
    LoadOptions::new: fn() -> LoadOptions;
    LoadOptions::with_clock: fn(LoadOptions, fn() -> std::time::Instant) -> LoadOptions;
    LoadOptions::with_whole_game: fn(LoadOptions, bool) -> LoadOptions;
    LoadOptions::with_file: fn(LoadOptions, String) -> LoadOptions;
    Options::new: fn() -> Options;
    Options::with_components: fn(Options, usize) -> Options;
    Particle::new: fn() -> Particle;
    Particle::with_index: fn(Particle, u32) -> Particle;
    Particle::with_damage: fn(Particle, f32) -> Particle;
    Particle::with_direction: fn(Particle, [f32; 3]) -> Particle;
    Program::eval_batch: fn(&Program, &mut Batch, &mut rand_pcg::Pcg32, &mut [Vec<f32>]) -> usize;
    Program::eval: fn(&Program, &mut Particle, &mut rand_pcg::Pcg32, &mut [f32]) -> usize;
    Program::ranges: fn(&Program, &mut Scope) -> Vec<Range>;
    Property::compile: fn(&Property) -> Option<Program>;
    Property::parse: fn(&Property) -> Option<Parsed<Expression>>;
    Property::effect_name: fn(&Property) -> Option<&str>;
    Range::bounds: fn(Range) -> Option<(f32, f32)>;
    Range::may_be_nan: fn(Range) -> bool;
    Range::contains: fn(Range, f32) -> bool;
    Scope::new: fn() -> Scope;
    Scope::with_index: fn(Scope, std::ops::RangeInclusive<u32>) -> Scope;
    Scope::with_damage: fn(Scope, std::ops::RangeInclusive<f32>) -> Scope;
    Scope::with_direction: fn(Scope, [f32; 3]) -> Scope;
    Spawner::class_name: fn(&Spawner) -> &Text;
    Text::as_str: fn(&Text) -> &str;
    Text::file: fn(&Text) -> &Source;
    Text::span: fn(&Text) -> Span;
    check: fn(&Game) -> Vec<Diagnostic>;
    check_string: fn(&str, Store, &Options) -> Parsed<Expression>;
    classes: fn() -> &[Class];
    is_effect_file: fn(&str) -> bool;
    load: fn(&dyn Files, &LoadOptions) -> Parsed<Game>;
    parse: fn(&str) -> Parsed<Expression>;
    parse_with: fn(&str, &Options) -> Parsed<Expression>;
    random: fn(u64) -> _;
    read: fn(&[u8]) -> Parsed<Game>;
    rules: fn() -> _;
}

constants! {
    Flag::ALL: &[Flag];
    limits::FILE_BYTES: usize;
    limits::FILE_KEYS: usize;
    limits::LUA_BYTES: usize;
    limits::LUA_RESULT_BYTES: usize;
    limits::LUA_RESULT_KEYS: usize;
    limits::LUA_SECONDS: u64;
    limits::LUA_STEPS: u64;
    limits::NESTING: usize;
    limits::SPAWN_STEPS: u64;
    limits::STRING_BYTES: usize;
}

fields! {
    Component { steps, span }
    Effect { name, span, status, spawners }
    ExplainedComponent { steps, formula, value, range }
    ExplainedStep { span, meaning, value, range, slots }
    Explanation { components, definitions }
    Explosion { effects, particles, is_cut_short }
    Expression { form, arity }
    PlayedEffect { effect, plays, ground_flashes, spawners }
    PlayedSpawner { spawner, runs, particles, values }
    Property { name, kind, value }
    Spawner { name, span, class, count, flags, properties }
    Step { kind, span }
}

variants! {
    Flag { Ground, Water, Air, Underwater, VoidGround, VoidWater, Unit, NoUnit }
    Form { Direction, Components }
    Kind { Scalar, Vector, Texture, ColorMap, Effect }
    Operator { Random, Index, Damage, Sawtooth, Discretize, Sine, Power }
    SlotOperator { Yank, Add, Multiply, Power }
    Status { Active, Replaced, Discarded }
    StepKind { Number, Operator, Slot, BrokenNumber, Unknown }
    Store { Float, Int, Bool }
}
