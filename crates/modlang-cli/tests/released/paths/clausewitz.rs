use modlang::clausewitz::*;

use modlang::ceg_ops::rand_pcg;

use crate::traits::Empty;

paths! {
    modlang::clausewitz { Block, CheckOptions, Color, ColorSpace, Condition, Date, Definition,
        DefinitionKind, Diagnostic, Edit, Editor, Encoding, Entry, Errors, Example, Files, Fix,
        Fixed, Game, Item, Items, Label, Literal, LoadOptions, MemoryFiles, Mods, Operator, Options,
        Parsed, Position, ReadError, Reader, Rule, Safety, Save, Scalar, Script, ScriptDocs,
        Severity, Source, Span, Tagged, Tape, Token, UnknownGame, Value, WriteError, Writer, check,
        data::Compared, data::Error, data::from_block, data::from_slice, data::from_slice_with,
        data::records::deserialize, data::records::serialize, data::repeated::deserialize,
        data::repeated::serialize, data::to_vec, data::to_vec_with, expand::Call, expand::CallKind,
        expand::Content, expand::Node, expand::Origin, expand::Printed, expand::Word, format,
        format_with, json::Document, json::DuplicateKeys, json::Narrowing, json::Tree,
        limits::CHECKED_FILE_BYTES, limits::EXPANDED_BYTES, limits::EXPANDED_ITEMS,
        limits::EXPANDED_NESTING, limits::EXPLAINED_STATEMENTS, limits::FILE_BYTES,
        limits::INLINE_SCRIPT_NESTING, limits::MATH_NESTING, limits::NESTING,
        limits::OVERSIZED_FILES, limits::REPAIRS, limits::REPAIR_BYTES, limits::RUN_DEPTH,
        limits::RUN_STEPS, limits::STREAM_TOKEN_BYTES, limits::UNPACKED_BYTES, load, parse,
        parse_with, rules, run::Argument, run::Context, run::Event, run::Explanation,
        run::Interpreter, run::Leaf, run::Link, run::Memory, run::Operand, run::Outcome,
        run::TEST_FORMAT, run::Test, run::Verdict, run::World, run::tests }
}

functions! {
    Block::select: fn(Block<'_>, &str) -> _;
    Block::items: fn(Block<'_>) -> Items<'_>;
    Block::entries: fn(Block<'_>) -> _;
    Block::values: fn(Block<'_>) -> _;
    Block::get: fn(Block<'_>, &str) -> Option<Value<'_>>;
    Block::get_all: fn(Block<'_>, &str) -> _;
    Block::is_empty: fn(Block<'_>) -> bool;
    Block::span: fn(Block<'_>) -> Span;
    Block::inner_span: fn(Block<'_>) -> Span;
    CheckOptions::new: fn() -> CheckOptions<'_>;
    CheckOptions::with_script_docs: fn(CheckOptions<'_>, Option<&ScriptDocs>) -> CheckOptions<'_>;
    Color::new: fn(ColorSpace, [f64; 3]) -> Color;
    Color::to_rgb: fn(Color) -> [u8; 3];
    Condition::parameter: fn(Condition<'_>) -> Scalar<'_>;
    Condition::is_negated: fn(Condition<'_>) -> bool;
    Condition::block: fn(Condition<'_>) -> Block<'_>;
    Condition::span: fn(Condition<'_>) -> Span;
    Date::new: fn(i32, u8, u8) -> Option<Date>;
    Date::with_hour: fn(Date, u8) -> Option<Date>;
    Date::parse: fn(&[u8]) -> Option<Date>;
    Date::year: fn(Date) -> i32;
    Date::month: fn(Date) -> u8;
    Date::day: fn(Date) -> u8;
    Date::hour: fn(Date) -> Option<u8>;
    Definition::name: fn(&Definition<'_>) -> &str;
    Definition::place: fn(&Definition<'_>) -> (&Source, Span);
    Definition::value: fn(&Definition<'_>) -> Option<&str>;
    Definition::parameters: fn(&Definition<'_>) -> Vec<String>;
    Editor::new: fn(Vec<u8>, &Options) -> Result<Editor, Errors>;
    Editor::open: fn(Source, &Options) -> Result<Editor, Errors>;
    Editor::root: fn(&Editor) -> Block<'_>;
    Editor::bytes: fn(&Editor) -> &[u8];
    Editor::set: fn(&mut Editor, &str, Literal) -> Result<usize, WriteError>;
    Editor::rename: fn(&mut Editor, &str, &str) -> Result<usize, WriteError>;
    Editor::remove: fn(&mut Editor, &str) -> Result<usize, WriteError>;
    Editor::insert: fn(&mut Editor, &str, Literal) -> Result<usize, WriteError>;
    Editor::push: fn(&mut Editor, &str, Literal) -> Result<usize, WriteError>;
    Entry::key: fn(Entry<'_>) -> Scalar<'_>;
    Entry::operator: fn(Entry<'_>) -> Option<Operator>;
    Entry::value: fn(Entry<'_>) -> Option<Value<'_>>;
    Entry::span: fn(Entry<'_>) -> Span;
    Fixed::from_raw: fn(i64) -> Fixed;
    Fixed::raw: fn(Fixed) -> i64;
    Fixed::parse: fn(&[u8]) -> Option<Fixed>;
    Fixed::from_f64: fn(f64) -> Fixed;
    Fixed::to_f64: fn(Fixed) -> f64;
    Fixed::to_i64: fn(Fixed) -> i64;
    Fixed::checked_rem: fn(Fixed, Fixed) -> Option<Fixed>;
    Fixed::abs: fn(Fixed) -> Fixed;
    Fixed::floor: fn(Fixed) -> Fixed;
    Fixed::ceil: fn(Fixed) -> Fixed;
    Fixed::round: fn(Fixed) -> Fixed;
    Game::name: fn(Game) -> &str;
    Game::encoding: fn(Game) -> Encoding;
    Game::of_mod: fn(&dyn Files) -> Option<Game>;
    Item::span: fn(Item<'_>) -> Span;
    Literal::quoted: fn(String) -> Literal;
    Literal::script: fn(String) -> Literal;
    LoadOptions::new: fn() -> LoadOptions<'_>;
    LoadOptions::with_game: fn(LoadOptions<'_>, Option<Game>) -> LoadOptions<'_>;
    LoadOptions::with_base: fn(LoadOptions<'_>, &dyn Files) -> LoadOptions<'_>;
    Mods::definition: fn(&Mods, DefinitionKind, &str) -> Option<Definition<'_>>;
    Mods::definitions: fn(&Mods, DefinitionKind) -> Vec<Definition<'_>>;
    Mods::game: fn(&Mods) -> Option<Game>;
    Mods::expand: fn(&Mods, &Source) -> Parsed<Vec<expand::Node>>;
    Mods::expand_block: fn(&Mods, &Script, Block<'_>) -> Parsed<Vec<expand::Node>>;
    Mods::expand_item: fn(&Mods, &Script, Item<'_>) -> Parsed<Vec<expand::Node>>;
    Mods::defines: fn(&Mods, expand::CallKind, &str) -> bool;
    Mods::call: fn(&Mods, expand::CallKind, &str, &[(&str, &str)]) ->
        Option<Parsed<std::sync::Arc<[expand::Node]>>>;
    Mods::event: fn(&Mods, &str) -> Option<Parsed<expand::Node>>;
    Mods::event_ids: fn(&Mods) -> _;
    Mods::update: fn(&mut Mods, &Source) -> bool;
    Operator::symbol: fn(Operator) -> &str;
    Options::new: fn() -> Options;
    Options::with_game: fn(Options, Option<Game>) -> Options;
    Options::game: fn(&Options) -> Option<Game>;
    Reader::new: fn(std::io::Empty) -> Reader<std::io::Empty>;
    Reader::with_options: fn(std::io::Empty, &Options) -> Reader<std::io::Empty>;
    Reader::offset: fn(&Reader<std::io::Empty>) -> u64;
    Reader::depth: fn(&Reader<std::io::Empty>) -> u64;
    Reader::next_token: fn(&mut Reader<std::io::Empty>) -> Result<Option<Token<'_>>, ReadError>;
    Reader::find: fn(&mut Reader<std::io::Empty>, &str) -> Result<bool, ReadError>;
    Reader::enter: fn(&mut Reader<std::io::Empty>, &str) -> Result<bool, ReadError>;
    Reader::skip_block: fn(&mut Reader<std::io::Empty>) -> Result<(), ReadError>;
    Reader::read_block: fn(&mut Reader<std::io::Empty>) -> Result<Parsed<Script>, ReadError>;
    Save::open: fn(&[u8]) -> Result<Save<'_>, Errors>;
    Save::members: fn(&Save<'_>) -> &[String];
    Save::gamestate_name: fn(&Save<'_>) -> Option<&str>;
    Save::gamestate: fn(&Save<'_>) -> Result<std::borrow::Cow<'_, [u8]>, Errors>;
    Save::stream: fn(&mut Save<'_>) -> Result<_, Errors>;
    Save::metadata: fn(&Save<'_>) -> Result<Option<std::borrow::Cow<'_, [u8]>>, Errors>;
    Save::member: fn(&Save<'_>, &str) -> Result<Vec<u8>, Errors>;
    Save::with_gamestate: fn(&Save<'_>, &[u8]) -> Result<Vec<u8>, Errors>;
    Save::with_member: fn(&Save<'_>, &str, &[u8]) -> Result<Vec<u8>, Errors>;
    Scalar::bytes: fn(Scalar<'_>) -> &[u8];
    Scalar::text: fn(Scalar<'_>) -> std::borrow::Cow<'_, str>;
    Scalar::is_quoted: fn(Scalar<'_>) -> bool;
    Scalar::span: fn(Scalar<'_>) -> Span;
    Scalar::to_i64: fn(Scalar<'_>) -> Option<i64>;
    Scalar::to_u64: fn(Scalar<'_>) -> Option<u64>;
    Scalar::to_f64: fn(Scalar<'_>) -> Option<f64>;
    Scalar::to_fixed: fn(Scalar<'_>) -> Option<Fixed>;
    Scalar::to_percent: fn(Scalar<'_>) -> Option<Fixed>;
    Scalar::to_date: fn(Scalar<'_>) -> Option<Date>;
    Scalar::to_bool: fn(Scalar<'_>) -> Option<bool>;
    Scalar::is_none: fn(Scalar<'_>) -> bool;
    Script::parse: fn(Source, &Options) -> Parsed<Script>;
    Script::root: fn(&Script) -> Block<'_>;
    Script::source: fn(&Script) -> &Source;
    ScriptDocs::read: fn(&dyn Files) -> Option<ScriptDocs>;
    Tagged::tag: fn(Tagged<'_>) -> Scalar<'_>;
    Tagged::block: fn(Tagged<'_>) -> Block<'_>;
    Tagged::span: fn(Tagged<'_>) -> Span;
    Tape::root: fn(&Tape<'_>) -> Block<'_>;
    Tape::bytes: fn(&Tape<'_>) -> &[u8];
    Tape::header: fn(&Tape<'_>) -> Option<&str>;
    Tape::game: fn(&Tape<'_>) -> Option<Game>;
    Tape::encoding: fn(&Tape<'_>) -> Encoding;
    Tape::heap_bytes: fn(&Tape<'_>) -> usize;
    Tape::reparse: fn(Tape<'_>, &[u8], &Options) -> Parsed<Tape<'_>>;
    Value::as_scalar: fn(Value<'_>) -> Option<Scalar<'_>>;
    Value::as_block: fn(Value<'_>) -> Option<Block<'_>>;
    Value::get: fn(Value<'_>, &str) -> Option<Value<'_>>;
    Value::to_color: fn(Value<'_>) -> Option<Color>;
    Value::span: fn(Value<'_>) -> Span;
    Writer::new: fn() -> Writer;
    Writer::with_options: fn(&Options) -> Writer;
    Writer::entry: fn(&mut Writer, Literal, Literal) -> &mut Writer;
    Writer::compare: fn(&mut Writer, Literal, Operator, Literal) -> &mut Writer;
    Writer::value: fn(&mut Writer, Literal) -> &mut Writer;
    Writer::list: fn(&mut Writer, Literal, Vec<Literal>) -> &mut Writer;
    Writer::block: fn(&mut Writer, Literal, fn(&mut Writer)) -> &mut Writer;
    Writer::bare_block: fn(&mut Writer, fn(&mut Writer)) -> &mut Writer;
    Writer::comment: fn(&mut Writer, &str) -> &mut Writer;
    Writer::blank_line: fn(&mut Writer) -> &mut Writer;
    Writer::finish: fn(Writer) -> Result<Vec<u8>, WriteError>;
    check: fn(&Mods, &[Source], &CheckOptions<'_>) -> Vec<Diagnostic>;
    data::Error::message: fn(&data::Error) -> &str;
    data::Error::path: fn(&data::Error) -> String;
    data::Error::span: fn(&data::Error) -> Option<Span>;
    data::Error::position: fn(&data::Error) -> Option<Position>;
    data::from_block: fn(Block<'_>) -> Result<String, data::Error>;
    data::from_slice: fn(&[u8]) -> Result<String, data::Error>;
    data::from_slice_with: fn(&[u8], &Options) -> Result<String, data::Error>;
    data::to_vec: fn(&String) -> Result<Vec<u8>, data::Error>;
    data::to_vec_with: fn(&String, &Options) -> Result<Vec<u8>, data::Error>;
    expand::Call::scopes: fn(&expand::Call) -> Option<&str>;
    expand::Node::is: fn(&expand::Node, &str) -> bool;
    expand::Node::word: fn(&expand::Node) -> Option<&expand::Word>;
    expand::Node::block: fn(&expand::Node) -> Option<&[expand::Node]>;
    expand::Node::call: fn(&expand::Node) -> Option<&expand::Call>;
    expand::Node::get: fn(&expand::Node, &str) -> Option<&expand::Node>;
    expand::Node::origin: fn(&expand::Node) -> Option<&expand::Origin>;
    expand::Origin::place: fn(&expand::Origin) -> (&Source, Span);
    expand::Origin::report: fn(&expand::Origin, &Rule, String) -> Diagnostic;
    expand::Word::text: fn(&expand::Word) -> &str;
    expand::Word::is_quoted: fn(&expand::Word) -> bool;
    expand::Word::is_unresolved: fn(&expand::Word) -> bool;
    expand::Word::origin: fn(&expand::Word) -> &expand::Origin;
    expand::Word::is: fn(&expand::Word, &str) -> bool;
    expand::Word::to_fixed: fn(&expand::Word) -> Option<Fixed>;
    expand::Word::to_bool: fn(&expand::Word) -> Option<bool>;
    format: fn(&[u8]) -> Result<Vec<u8>, Errors>;
    format_with: fn(&[u8], &Options) -> Result<Vec<u8>, Errors>;
    json::Document::new: fn(Block<'_>) -> json::Document<'_>;
    json::Document::of_value: fn(Value<'_>) -> json::Document<'_>;
    json::Document::with_duplicate_keys: fn(json::Document<'_>, json::DuplicateKeys) ->
        json::Document<'_>;
    json::Document::with_narrowing: fn(json::Document<'_>, json::Narrowing) -> json::Document<'_>;
    json::Tree::new: fn(Block<'_>) -> json::Tree<'_>;
    load: fn(&[&dyn Files], &LoadOptions<'_>) -> Parsed<Mods>;
    parse: fn(&[u8]) -> Parsed<Tape<'_>>;
    parse_with: fn(&[u8], &Options) -> Parsed<Tape<'_>>;
    rules: fn() -> _;
    run::Context::new: fn(u8) -> run::Context<u8>;
    run::Context::with_root: fn(run::Context<u8>, u8) -> run::Context<u8>;
    run::Context::with_from: fn(run::Context<u8>, u8) -> run::Context<u8>;
    run::Context::with_target: fn(run::Context<u8>, String, u8) -> run::Context<u8>;
    run::Context::target: fn(&run::Context<u8>, &str) -> Option<u8>;
    run::Event::new: fn(expand::Node) -> run::Event;
    run::Event::id: fn(&run::Event) -> &str;
    run::Event::options: fn(&run::Event) -> _;
    run::Event::options_named: fn(&run::Event, &str) -> _;
    run::Explanation::holds: fn(&run::Explanation) -> bool;
    run::Explanation::value: fn(&run::Explanation) -> Option<Fixed>;
    run::Interpreter::new: fn(Empty, rand_pcg::Pcg32) -> run::Interpreter<'_, Empty,
        rand_pcg::Pcg32>;
    run::Interpreter::with_mods: fn(run::Interpreter<'_, Empty, rand_pcg::Pcg32>, &Mods) ->
        run::Interpreter<'_, Empty, rand_pcg::Pcg32>;
    run::Interpreter::with_game: fn(run::Interpreter<'_, Empty, rand_pcg::Pcg32>, Game) ->
        run::Interpreter<'_, Empty, rand_pcg::Pcg32>;
    run::Interpreter::with_steps: fn(run::Interpreter<'_, Empty, rand_pcg::Pcg32>, usize) ->
        run::Interpreter<'_, Empty, rand_pcg::Pcg32>;
    run::Interpreter::world: fn(&run::Interpreter<'_, Empty, rand_pcg::Pcg32>) -> &Empty;
    run::Interpreter::world_mut: fn(&mut run::Interpreter<'_, Empty, rand_pcg::Pcg32>) -> &mut
        Empty;
    run::Interpreter::memory: fn(&run::Interpreter<'_, Empty, rand_pcg::Pcg32>) -> &run::Memory<u8>;
    run::Interpreter::memory_mut: fn(&mut run::Interpreter<'_, Empty, rand_pcg::Pcg32>) -> &mut
        run::Memory<u8>;
    run::Interpreter::holds: fn(&mut run::Interpreter<'_, Empty, rand_pcg::Pcg32>, &[expand::Node],
        &mut run::Context<u8>) -> Parsed<bool>;
    run::Interpreter::explain: fn(&mut run::Interpreter<'_, Empty, rand_pcg::Pcg32>,
        &[expand::Node], &mut run::Context<u8>) -> Parsed<run::Explanation>;
    run::Interpreter::run: fn(&mut run::Interpreter<'_, Empty, rand_pcg::Pcg32>, &[expand::Node],
        &mut run::Context<u8>) -> Parsed<()>;
    run::Interpreter::weight: fn(&mut run::Interpreter<'_, Empty, rand_pcg::Pcg32>, &[expand::Node],
        &mut run::Context<u8>) -> Parsed<Fixed>;
    run::Interpreter::explain_weight: fn(&mut run::Interpreter<'_, Empty, rand_pcg::Pcg32>,
        &[expand::Node], &mut run::Context<u8>) -> Parsed<run::Explanation>;
    run::Interpreter::value: fn(&mut run::Interpreter<'_, Empty, rand_pcg::Pcg32>, &[expand::Node],
        &mut run::Context<u8>) -> Parsed<Fixed>;
    run::Interpreter::explain_value: fn(&mut run::Interpreter<'_, Empty, rand_pcg::Pcg32>,
        &[expand::Node], &mut run::Context<u8>) -> Parsed<run::Explanation>;
    run::Interpreter::fire: fn(&mut run::Interpreter<'_, Empty, rand_pcg::Pcg32>, &run::Event, &mut
        run::Context<u8>) -> Parsed<run::Explanation>;
    run::Interpreter::choose: fn(&mut run::Interpreter<'_, Empty, rand_pcg::Pcg32>, &run::Event,
        &expand::Node, &mut run::Context<u8>) -> Parsed<run::Explanation>;
    run::Leaf::operand: fn(&run::Leaf<u8>) -> Option<&run::Operand<u8>>;
    run::Leaf::parameters: fn(&run::Leaf<u8>) -> &[run::Leaf<u8>];
    run::Leaf::get: fn(&run::Leaf<u8>, &str) -> Option<&run::Leaf<u8>>;
    run::Leaf::accepts: fn(&run::Leaf<u8>, run::Operand<u8>) -> bool;
    run::Link::object: fn(run::Link<u8>) -> Option<u8>;
    run::Memory::has_flag: fn(&run::Memory<u8>, Option<u8>, &str, i64) -> bool;
    run::Memory::set_flag: fn(&mut run::Memory<u8>, Option<u8>, String);
    run::Memory::remove_flag: fn(&mut run::Memory<u8>, Option<u8>, &str);
    run::Memory::variable: fn(&run::Memory<u8>, Option<u8>, &str) -> Option<Fixed>;
    run::Memory::set_variable: fn(&mut run::Memory<u8>, Option<u8>, String, Fixed);
    run::Memory::clear_variable: fn(&mut run::Memory<u8>, Option<u8>, &str);
    run::Memory::target: fn(&run::Memory<u8>, &str) -> Option<u8>;
    run::Memory::set_target: fn(&mut run::Memory<u8>, String, u8);
    run::Operand::of: fn(u8) -> run::Operand<u8>;
    run::Operand::text: fn(&run::Operand<u8>) -> &str;
    run::Operand::number: fn(&run::Operand<u8>) -> Option<Fixed>;
    run::Operand::object: fn(&run::Operand<u8>) -> Option<u8>;
    run::Operand::to_bool: fn(&run::Operand<u8>) -> Option<bool>;
    run::Test::name: fn(&run::Test<'_>) -> &str;
    run::Test::run: fn(&run::Test<'_>) -> Parsed<run::Verdict>;
    run::Test::weight: fn(&run::Test<'_>, &[expand::Node]) -> Parsed<Option<run::Explanation>>;
    run::Test::value: fn(&run::Test<'_>, &[expand::Node]) -> Parsed<Option<run::Explanation>>;
    run::Verdict::passed: fn(&run::Verdict) -> bool;
    run::Verdict::name: fn(&run::Verdict) -> &str;
    run::Verdict::origin: fn(&run::Verdict) -> &expand::Origin;
    run::Verdict::explanations: fn(&run::Verdict) -> _;
    run::Verdict::to_diagnostic: fn(&run::Verdict) -> Option<Diagnostic>;
    run::tests: fn(&Mods, &Source) -> Parsed<Vec<run::Test<'_>>>;
}

constants! {
    Fixed::ZERO: Fixed;
    Fixed::ONE: Fixed;
    Game::ALL: &[Game];
    limits::CHECKED_FILE_BYTES: usize;
    limits::EXPANDED_BYTES: usize;
    limits::EXPANDED_ITEMS: usize;
    limits::EXPANDED_NESTING: usize;
    limits::EXPLAINED_STATEMENTS: usize;
    limits::FILE_BYTES: usize;
    limits::INLINE_SCRIPT_NESTING: usize;
    limits::MATH_NESTING: usize;
    limits::NESTING: usize;
    limits::OVERSIZED_FILES: usize;
    limits::REPAIRS: usize;
    limits::REPAIR_BYTES: usize;
    limits::RUN_DEPTH: usize;
    limits::RUN_STEPS: usize;
    limits::STREAM_TOKEN_BYTES: usize;
    limits::UNPACKED_BYTES: usize;
    run::TEST_FORMAT: u32;
}

fields! {
    Color { space, components, alpha }
    data::Compared<u8> { operator, value }
    expand::Call { kind, name, is_negated, body }
    expand::Node { key, operator, content }
    run::Explanation { text, outcome, detail, origin, children }
    run::Leaf<u8> { name, operator, argument }
}

variants! {
    ColorSpace { Rgb, Hsv, Hsv360 }
    DefinitionKind { Variable, Scripted, InlineScript, Event }
    Game { Stellaris, Eu4, Eu5, Hoi4, Ck2, Ck3, Vic2, Vic3, Imperator }
    Item { Entry, Value, Condition }
    Operator { Equal, Less, LessOrEqual, Greater, GreaterOrEqual, NotEqual, Exact, Exists }
    ReadError { Io, Text }
    Token { Open, Close, Operator, Scalar }
    Value { Scalar, Block, Tagged }
    expand::CallKind { Effect, Trigger, Value }
    expand::Content { Word, Block, Tagged, Call, Missing }
    json::DuplicateKeys { Preserve, Group, KeyValuePairs }
    json::Narrowing { All, Unquoted, None }
    run::Argument { Operand, Parameters }
    run::Link { To, Missing, Unknown }
    run::Outcome { Held, Failed, Value }
}
