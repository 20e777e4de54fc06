use modlang::effect_expr::*;

paths! {
    modlang::effect_expr { Attribute, Attributes, Behavior, Clock, Color, Component, ComponentKind,
        Diagnostic, Edit, Effect, Encoding, Errors, Example, Expression, Files, Fix, Formula, Frame,
        Function, Host, Include, Input, Label, LoadOptions, MemoryFiles, Node, NodeKind, Operator,
        Options, Param, Parsed, Place, Position, Program, Rule, Safety, Sample, Scope, Severity,
        Source, Span, Timeline, Unit, Value, Variable, check, limits::BRACKET_DEPTH,
        limits::CHECKED_BYTES, limits::ELEMENT_DEPTH, limits::EXPANSION_DEPTH,
        limits::EXPRESSION_BYTES, limits::FILE_BYTES, limits::FLAG_SETS, limits::PARAMS,
        limits::SAMPLED_OPERATIONS, limits::SAMPLED_VALUES, load, load_branches, parse, parse_with,
        rand_pcg, read, rules }
}

functions! {
    Attributes::iter: fn(&Attributes) -> _;
    Attributes::get: fn(&Attributes, &str) -> Option<&Attribute>;
    Attributes::formula: fn(&Attributes, &str) -> Option<&Formula>;
    Attributes::number: fn(&Attributes, &str) -> Option<f32>;
    Attributes::flag: fn(&Attributes, &str) -> Option<bool>;
    Attributes::text: fn(&Attributes, &str) -> Option<&str>;
    Clock::at: fn(&Clock, f32) -> Option<(f32, f32)>;
    Component::all_attributes: fn(&Component) -> _;
    Component::formulas: fn(&Component) -> _;
    Effect::is_looping: fn(&Effect) -> bool;
    Effect::wpos_track: fn(&Effect) -> usize;
    Effect::formulas: fn(&Effect) -> _;
    Effect::timeline: fn(&Effect) -> Parsed<Timeline>;
    Effect::timeline_with: fn(&Effect, &Scope) -> Parsed<Timeline>;
    Expression::compile: fn(&Expression, &Scope) -> Parsed<Program>;
    Expression::text: fn(&Expression) -> &str;
    Expression::nodes: fn(&Expression) -> &[Node];
    Expression::names: fn(&Expression) -> _;
    Expression::calls: fn(&Expression) -> _;
    Formula::expression: fn(&Formula) -> &Expression;
    Formula::place: fn(&Formula) -> Place;
    Formula::place_of: fn(&Formula, Span) -> Place;
    Function::named: fn(&str) -> Option<Function>;
    Function::name: fn(Function) -> &str;
    Function::summary: fn(Function) -> &str;
    Function::parameters: fn(Function) -> &[&str];
    Function::signature: fn(Function) -> String;
    LoadOptions::new: fn() -> LoadOptions;
    LoadOptions::with_lenient: fn(LoadOptions, bool) -> LoadOptions;
    LoadOptions::with_flag: fn(LoadOptions, String) -> LoadOptions;
    LoadOptions::with_whole_game: fn(LoadOptions, bool) -> LoadOptions;
    Options::new: fn() -> Options;
    Options::with_lenient: fn(Options, bool) -> Options;
    Program::eval: fn(&Program, &[f32]) -> f32;
    Program::eval_with: fn(&Program, &[f32], &mut dyn Host) -> f32;
    Program::eval_batch: fn(&Program, &[Input<'_>], &mut [f32]) -> usize;
    Program::eval_batch_with: fn(&Program, &[Input<'_>], &mut dyn Host, &mut [f32]) -> usize;
    Program::variables: fn(&Program) -> &[usize];
    Program::as_constant: fn(&Program) -> Option<f32>;
    Scope::new: fn() -> Scope;
    Scope::effect: fn() -> Scope;
    Scope::with_variable: fn(Scope, String) -> Scope;
    Scope::with_constant: fn(Scope, String, f32) -> Scope;
    Scope::with_function: fn(Scope, String, fn([f32; 2]) -> f32) -> Scope;
    Scope::variables: fn(&Scope) -> _;
    Scope::index_of: fn(&Scope, &str) -> Option<usize>;
    Timeline::range: fn(&Timeline, usize, &Formula) -> Option<std::ops::RangeInclusive<f32>>;
    Timeline::set_param: fn(&mut Timeline, &str, f32) -> bool;
    Timeline::set_unit: fn(&mut Timeline, u32);
    Timeline::set_variation: fn(&mut Timeline, usize);
    Timeline::set_copies: fn(&mut Timeline, std::ops::Range<usize>);
    Timeline::length: fn(&Timeline) -> f32;
    Timeline::clock: fn(&Timeline, usize) -> Option<Clock>;
    Timeline::channels: fn(&Timeline, usize) -> &[String];
    Timeline::sample: fn(&Timeline, Vec<f32>, &mut dyn Host) -> Result<Vec<Sample>, Errors>;
    Unit::new: fn(u64) -> Unit;
    Unit::from_random: fn(rand_pcg::Pcg32) -> Unit<rand_pcg::Pcg32>;
    Unit::with_history: fn(Unit<rand_pcg::Pcg32>, Vec<[f32; 3]>) -> Unit<rand_pcg::Pcg32>;
    Unit::move_to: fn(&mut Unit<rand_pcg::Pcg32>, [f32; 3], usize);
    Value::formulas: fn(&Value) -> _;
    Variable::named: fn(&str) -> Option<Variable>;
    Variable::name: fn(Variable) -> &str;
    Variable::summary: fn(Variable) -> &str;
    Variable::default_value: fn(Variable) -> f32;
    check: fn(&dyn Files, &Source, &LoadOptions) -> Vec<Diagnostic>;
    load: fn(&dyn Files, &Source, &LoadOptions) -> Parsed<Effect>;
    load_branches: fn(&dyn Files, &Source, &LoadOptions) -> Vec<Effect>;
    parse: fn(&str) -> Parsed<Expression>;
    parse_with: fn(&str, &Options) -> Parsed<Expression>;
    read: fn(&[u8]) -> Parsed<Effect>;
    rules: fn() -> _;
}

constants! {
    Function::ALL: &[Function];
    Variable::ALL: &[Variable];
    limits::BRACKET_DEPTH: usize;
    limits::CHECKED_BYTES: usize;
    limits::ELEMENT_DEPTH: usize;
    limits::EXPANSION_DEPTH: usize;
    limits::EXPRESSION_BYTES: usize;
    limits::FILE_BYTES: usize;
    limits::FLAG_SETS: usize;
    limits::PARAMS: usize;
    limits::SAMPLED_OPERATIONS: usize;
    limits::SAMPLED_VALUES: usize;
}

fields! {
    Attribute { name, value, place }
    Behavior { name, attributes }
    Clock { start, length, is_looping, loopback }
    Component { kind, variation, attributes, frames, behaviors, particles, place }
    Effect { attributes, params, components, variations, includes }
    Frame { time, rectangle, attributes }
    Include { file, place }
    Node { kind, span }
    Param { name, default, place }
    Place { file, span }
    Sample { elapsed, component, index, t, l, values }
}

variants! {
    Color { Hex, Formulas }
    ComponentKind { Sprite, Light, Trail, Spawner }
    Function { Sin, Cos, Abs, Ceil, Floor, Exp, Log, Saturate, Sign, Sqrt, Clamp, Lerp, Smoothstep,
        Min, Max, Pow, Rand, Wposx, Wposy, Wposz, Wposyz, Mod, Prime, Rpick }
    Input { Value, Column }
    NodeKind { Number, Name, Negate, Binary, Call, Missing }
    Operator { Add, Subtract, Multiply, Divide }
    Value { Formula, List, Colors, Number, Flag, Text }
    Variable { Time, Loop, Unit, Index, CopyTime, CopyLoop }
}
