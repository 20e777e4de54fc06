use modlang::decorate::*;

paths! {
    modlang::decorate { Action, Block, BlockText, Call, Class, ClassKind, Code, Diagnostic, Dialect,
        Document, Edit, Encoding, Ending, Errors, Example, Files, Fix, Flag, FlagKind, Frames, Game,
        Goto, Host, Keyword, Label, LabelDefinition, LoadOptions, Machine, MemoryFiles, Mod, Name,
        NativeLabel, Offset, Options, OutsideGoto, Parsed, Picture, Position, Rule, RunOptions,
        Safety, Section, SectionKind, Sequence, Severity, Source, Span, Sprite, Stall, State,
        Statement, StatementKind, Step, TICS_PER_SECOND, Table, Target, Tics, Timeline, Word,
        format, format_block, format_with, graph, is_block, limits::ACTION_BYTES,
        limits::ALIAS_DEPTH, limits::BLOCK_BYTES, limits::DEFINITIONS, limits::FILE_BYTES,
        limits::GRAPH_STATES, limits::INCLUDE_DEPTH, limits::INHERITANCE_DEPTH, limits::NESTING,
        limits::STATES, limits::TIMELINE_STEPS, limits::TIMELINE_TICS, load, load_block, parse,
        parse_with, rand_pcg, read, read_with, rules }
}

functions! {
    Action::integer: fn(&Action, usize) -> Option<i32>;
    Action::is_null: fn(&Action) -> bool;
    Block::resolve: fn(&Block<'_>) -> Parsed<Table>;
    BlockText::whole_file: fn(&[u8], Dialect) -> BlockText;
    BlockText::text: fn(&BlockText) -> &str;
    BlockText::span: fn(&BlockText) -> Span;
    BlockText::parse: fn(&BlockText) -> Parsed<Block<'_>>;
    Class::name: fn(Class<'_>) -> &str;
    Class::kind: fn(Class<'_>) -> ClassKind;
    Class::is_weapon: fn(Class<'_>) -> bool;
    Class::file: fn(Class<'_>) -> &Source;
    Class::is_in: fn(Class<'_>, &Source) -> bool;
    Class::name_span: fn(Class<'_>) -> Span;
    Class::parent: fn(Class<'_>) -> Option<Class<'_>>;
    Class::label: fn(Class<'_>, &str) -> Option<&LabelDefinition>;
    Class::find: fn(Class<'_>, &str) -> Option<&LabelDefinition>;
    Class::native: fn(Class<'_>, NativeLabel) -> Option<&LabelDefinition>;
    Class::pain: fn(Class<'_>, Option<&str>) -> Option<&LabelDefinition>;
    Class::death: fn(Class<'_>, Option<&str>, bool) -> Option<&LabelDefinition>;
    Class::labels: fn(Class<'_>) -> _;
    Class::table: fn(Class<'_>) -> Table;
    Class::play: fn(Class<'_>, &str, &RunOptions, &mut rand_pcg::Pcg32) -> Option<Parsed<Timeline>>;
    Code::calls: fn(&Code<'_>) -> &[Call<'_>];
    Code::span: fn(&Code<'_>) -> Span;
    Dialect::of_path: fn(&str) -> Option<Dialect>;
    Dialect::of_root: fn(&str) -> Option<Dialect>;
    Dialect::of_content: fn(&[u8]) -> Option<Dialect>;
    Dialect::actions: fn(Dialect) -> _;
    Document::sections: fn(&Document) -> _;
    Keyword::name: fn(Keyword) -> &str;
    LoadOptions::new: fn() -> LoadOptions<'_>;
    LoadOptions::with_dialect: fn(LoadOptions<'_>, Dialect) -> LoadOptions<'_>;
    LoadOptions::with_base: fn(LoadOptions<'_>, &dyn Files) -> LoadOptions<'_>;
    LoadOptions::with_game: fn(LoadOptions<'_>, Game) -> LoadOptions<'_>;
    Machine::new: fn(Class<'_>, &RunOptions) -> Machine<'_>;
    Machine::spawn: fn(&mut Machine<'_>, &mut rand_pcg::Pcg32, &mut ());
    Machine::enter: fn(&mut Machine<'_>, Target, &mut rand_pcg::Pcg32, &mut ());
    Machine::tick: fn(&mut Machine<'_>, &mut rand_pcg::Pcg32, &mut ());
    Machine::class: fn(&Machine<'_>) -> Class<'_>;
    Machine::at: fn(&Machine<'_>) -> Target;
    Machine::state: fn(&Machine<'_>) -> Option<&State>;
    Machine::tics: fn(&Machine<'_>) -> i32;
    Machine::set_tics: fn(&mut Machine<'_>, i32);
    Machine::picture: fn(&Machine<'_>) -> Picture;
    Machine::stall: fn(&Machine<'_>) -> Option<Stall>;
    Machine::counters: fn(&Machine<'_>) -> &[i32];
    Machine::counters_mut: fn(&mut Machine<'_>) -> &mut [i32];
    Machine::argument: fn(&Machine<'_>, usize) -> Option<Target>;
    Mod::check: fn(&Mod) -> Vec<Diagnostic>;
    Mod::dialect: fn(&Mod) -> Dialect;
    Mod::states: fn(&Mod) -> &[State];
    Mod::classes: fn(&Mod) -> _;
    Mod::class: fn(&Mod, &str) -> Option<Class<'_>>;
    Mod::files: fn(&Mod) -> &[Source];
    Mod::depends_on_game: fn(&Mod) -> bool;
    Mod::class_around: fn(&Mod, &Source, usize) -> Option<Class<'_>>;
    Mod::file_of: fn(&Mod, usize) -> Option<&Source>;
    Mod::name_of: fn(&Mod, usize) -> Option<String>;
    Mod::sequence: fn(&Mod, usize) -> Option<Sequence>;
    NativeLabel::name: fn(NativeLabel) -> &str;
    NativeLabel::field: fn(NativeLabel) -> Option<&str>;
    NativeLabel::from_name: fn(&str) -> Option<NativeLabel>;
    NativeLabel::is_for_weapons: fn(NativeLabel) -> bool;
    Options::new: fn() -> Options;
    Options::with_dialect: fn(Options, Dialect) -> Options;
    Picture::position_at: fn(&Picture, f32) -> (f32, f32);
    RunOptions::new: fn() -> RunOptions;
    RunOptions::with_fast: fn(RunOptions, bool) -> RunOptions;
    RunOptions::with_slow: fn(RunOptions, bool) -> RunOptions;
    RunOptions::with_tics: fn(RunOptions, usize) -> RunOptions;
    Sprite::as_str: fn(&Sprite) -> &str;
    State::flags: fn(&State) -> Vec<String>;
    Target::state: fn(Target) -> Option<usize>;
    Timeline::seconds: fn(&Timeline) -> f64;
    format: fn(&[u8]) -> Result<Vec<u8>, Errors>;
    format_block: fn(&[u8], &Options) -> Result<Vec<u8>, Errors>;
    format_with: fn(&[u8], &Options) -> Result<Vec<u8>, Errors>;
    graph: fn(Vec<Class<'_>>) -> Parsed<String>;
    is_block: fn(&[u8]) -> bool;
    load: fn(&dyn Files, &[&str], &LoadOptions<'_>) -> Parsed<Mod>;
    load_block: fn(&Source, &LoadOptions<'_>) -> Parsed<Mod>;
    parse: fn(&str) -> Parsed<Block<'_>>;
    parse_with: fn(&str, &Options) -> Parsed<Block<'_>>;
    read: fn(&[u8]) -> Parsed<Document>;
    read_with: fn(&[u8], &Options) -> Parsed<Document>;
    rules: fn() -> _;
}

constants! {
    NativeLabel::ALL: &[NativeLabel];
    TICS_PER_SECOND: u32;
    limits::ACTION_BYTES: usize;
    limits::ALIAS_DEPTH: usize;
    limits::BLOCK_BYTES: usize;
    limits::DEFINITIONS: usize;
    limits::FILE_BYTES: usize;
    limits::GRAPH_STATES: usize;
    limits::INCLUDE_DEPTH: usize;
    limits::INHERITANCE_DEPTH: usize;
    limits::NESTING: usize;
    limits::STATES: usize;
    limits::TIMELINE_STEPS: usize;
    limits::TIMELINE_TICS: usize;
}

fields! {
    Action { name, args, span }
    Block { dialect, statements }
    Call { name, args, span }
    Flag { kind, span }
    Frames { sprite, letters, tics, duration, flags, code }
    Goto { label, offset, written_offset }
    LabelDefinition { name, target, file, span }
    Name { text, span }
    Offset { x, y, interpolate }
    OutsideGoto { state, label, offset }
    Picture { sprite, frame, bright, position, glides_from }
    Section { kind, name, parent, blocks, span }
    Sequence { states, tics, then }
    State { sprite, frame, tics, bright, fast, slow, can_raise, no_delay, offset, action, next, span
        }
    Statement { kind, span }
    Step { state, tic, shown, acts }
    Table { states, labels, removed, outside_gotos }
    Timeline { pictures, steps, ending }
    Word { text, quoted, span }
}

variants! {
    ClassKind { Thing, Weapon, Actor, FrameBlock }
    Code { Call, Function }
    Dialect { Eternity, ZDoom }
    Ending { Removed, Rests, Repeats, Unknown, Stalls, NeedsGame, GoesOn }
    FlagKind { Bright, Fast, Offset, Slow, CanRaise, NoDelay, Light }
    Game { Doom, Heretic }
    Keyword { Stop, Wait, Loop, Fail }
    NativeLabel { Spawn, See, Melee, Missile, Pain, Death, XDeath, Raise, Crash, Active, Inactive,
        Heal, Crunch, Crush, PickupRespawn, PickupRemove, Blood0, Blood1, Blood2, Blood3, AirDeath,
        Select, Deselect, Ready, Fire, Flash, Hold, AltFire, AltFlash, AltHold, Reload, Zoom, User1,
        User2, User3, User4, Powerdown }
    SectionKind { Thing, Weapon, ThingDelta, WeaponDelta, FrameBlock, Frame, FrameDelta,
        GameProperties, Actor }
    Stall { Cycle, Hang, Destroyed }
    StatementKind { Label, Frames, Keyword, Goto, Error }
    Target { State, Null, Unknown }
    Tics { Fixed, Random }
}
