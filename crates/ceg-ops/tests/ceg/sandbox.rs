//! Lua code that runs away is stopped, and code that behaves runs as it does in Lua.

use ceg_ops::{LoadOptions, MemoryFiles};

use crate::{codes, findings, marked};

const PATH: &str = "effects/a.lua";

/// The file is stopped by the limit that `words` name, and the next one still loads.
#[track_caller]
fn assert_stopped(code: &str, words: &str) {
    let files = MemoryFiles::from_iter([(PATH, code), ("effects/b.lua", "return { next = {} }")]);
    let loaded = ceg_ops::load(&files, &LoadOptions::new());
    assert_eq!(codes(&loaded.diagnostics), ["ceg/limit"], "{code}: {:?}", loaded.diagnostics);
    assert!(loaded.diagnostics[0].message.contains(words), "{code}: {}", loaded.diagnostics[0]);
    assert!(loaded.tree.effect("next").is_some());
}

/// The string that a Lua expression gives.
#[track_caller]
fn value_of(expression: &str) -> String {
    let code = format!(
        "return {{ a = {{ smoke = {{ properties = {{ size = tostring({expression}) }} }} }} }}"
    );
    let game = ceg_ops::load(&MemoryFiles::from_iter([(PATH, code)]), &LoadOptions::new())
        .into_result()
        .unwrap();
    game.effect("a").unwrap().spawners[0].properties[0].value.as_ref().unwrap().as_str().into()
}

#[test]
fn no_handler_swallows_the_limit() {
    assert_stopped("while true do pcall(function() while true do end end) end", "steps");
    assert_stopped("xpcall(error, function() while true do end end) return {}", "steps");
    assert_stopped("pcall(string.rep, 'x', 1e8) return {}", "MiB");
}

#[test]
fn work_inside_luas_library_is_counted() {
    assert_stopped("string.rep('a', 60):find(('a*'):rep(30) .. 'b')", "steps");
    assert_stopped("string.rep('a', 1e5):match(('a?'):rep(1e5))", "steps");
    assert_stopped("string.rep('', 2e9)", "steps");
    assert_stopped("table.insert({}, -2e9, 1)", "steps");
    assert_stopped("string.rep('a', 1e6):find(('a'):rep(1e5) .. 'b', 1, true)", "steps");
    assert_stopped("loadstring('if x then ' .. ('elseif x then '):rep(3e4) .. 'end')", "steps");
}

#[test]
fn memory_is_limited() {
    assert_stopped("local s = 'x' while true do s = s .. s end", "64 MiB");
    assert_stopped(
        "local s = ('x'):rep(1e3):rep(1e4) table.concat({ s, s, s, s, s, s, s, s })",
        "64 MiB",
    );
}

#[test]
fn recursion_ends_before_the_native_stack_does() {
    assert_stopped("VFS.Include('effects/a.lua')", "nests");
    assert_stopped("local function f() return (('x'):gsub('.', f)) end f()", "nests");
    assert_stopped(&format!("return {}", "{".repeat(100_000)), "nests");
    let found = findings([(
        PATH,
        "local function f() return tostring(setmetatable({}, { __tostring = f })) end f()",
    )]);
    assert_eq!(codes(&found), ["ceg/lua-error"]);
}

#[test]
fn reading_the_result_is_limited() {
    let endless = "setmetatable({}, { __index = function() while true do end end })";
    assert_stopped(&format!("return {{ a = {{ b = {endless} }} }}"), "steps");
    let shared =
        "local function wide(of) local t = {} for n = 1, 500 do t['k' .. n] = of end return t end";
    assert_stopped(&format!("{shared} return wide(wide(wide(('x'):rep(4000))))"), "20 MiB");
    let cyclic = findings([(PATH, "local t = {} t.properties = t return t")]);
    assert_eq!(codes(&cyclic), ["ceg/unknown-class"]);
}

#[test]
fn nothing_reaches_past_the_game() {
    let absent = "io or os or require or package or debug or dofile or loadfile or load or newproxy or coroutine or string.dump";
    assert_eq!(value_of(&format!("{absent} or getfenv(0).io")), "nil");
    assert_eq!(value_of(r"loadstring('\27Lua')"), "nil");
    assert_eq!(codes(&findings([(PATH, "\x1bLuaQ")])), ["ceg/syntax"]);
    for path in ["../a.lua", "effects/../../a.lua", "/a.lua", "C:/a.lua"] {
        let found = findings([(PATH, format!("pcall(VFS.LoadFile, '{path}') return {{}}"))]);
        assert_eq!(codes(&found), ["ceg/outside-game"], "{path}");
    }
}

#[test]
fn no_result_depends_on_an_address() {
    let order = "(function()
        local set, order = {}, ''
        for n = 1, 9 do set[{ n }] = true end
        for key in pairs(set) do order = order .. key[1] end
        return order
    end)()";
    assert_eq!(value_of(order), "123456789");
    assert_eq!(value_of("{}"), value_of("{}"));
    assert_eq!(value_of("select('#', math.random())"), "0");
}

#[test]
fn the_guarded_library_gives_luas_results() {
    assert_eq!(value_of("(('a b'):gsub('%a', string.upper))"), "A B");
    assert_eq!(value_of("('k=v'):match('(%w+)=', 1) .. ('k=v'):find('=', 1, true)"), "k2");
    assert_eq!(value_of("('%d/%s'):format(3, ('ab'):rep(2))"), "3/abab");
    assert_eq!(value_of("select(2, xpcall(function() error('x', 0) end, string.upper))"), "X");
    let sorted = "(function(t) table.insert(t, 1, 9) table.insert(t, 5) table.sort(t) table.remove(t) return table.concat(t) end){ 3, 1 }";
    assert_eq!(value_of(sorted), "135");
    assert_eq!(
        value_of("next(lowerkeys{ A = 1 }) .. loadstring('return math.tau > 6 and 1')()"),
        "a1"
    );
    assert_eq!(
        value_of(
            "Spring.Utilities.MergeTable({ a = false, t = {} }, { a = 1, t = { b = 2 } }).t.b"
        ),
        "2"
    );
}

#[test]
fn findings_point_at_the_literal_wherever_it_is_written() {
    let library = "return { ground = true, properties = { size = '1 R2' } }";
    let file =
        "return { a = { smoke = Spring.Utilities.CopyTable(VFS.Include('lib/smoke.lua'), true) } }";
    let [found] =
        &findings([(PATH, file), ("lib/smoke.lua", library), ("gamedata/system.lua", "Utilities")])
            [..]
    else {
        panic!("not one finding")
    };
    assert_eq!((found.file.as_ref().unwrap().path(), marked(found)), ("lib/smoke.lua", "R".into()));

    let computed =
        "return { a = { smoke = { ground = true, properties = { size = 1 .. ' R2' } } } }";
    let [found] = &findings([(PATH, computed)])[..] else { panic!("not one finding") };
    assert_eq!((marked(found), &found.fix), ("1 .. ' R2'".into(), &None));
}

#[test]
fn a_long_condition_is_refused_before_it_is_compiled() {
    assert_stopped(&format!("local a local b = {}a", "a and ".repeat(40_000)), "steps");
    assert_stopped(&format!("local a local b = {}a", "(a or a) or ".repeat(20_000)), "steps");
    let many_short = format!("local a {} return {{}}", "a = a and a or a\n".repeat(20_000));
    assert_eq!(findings([(PATH, many_short)]), []);
}

#[test]
fn many_files_that_include_a_costly_one_are_stopped_once() {
    let costly = ("lib/costly.lua".into(), "string.rep('', 1e7) return {}");
    let includers =
        (0..500).map(|n| (format!("effects/{n}.lua"), "return VFS.Include('lib/costly.lua')"));
    let loaded =
        ceg_ops::load(&includers.chain([costly]).collect::<MemoryFiles>(), &LoadOptions::new());
    assert_eq!(codes(&loaded.diagnostics), ["ceg/limit"]);
    assert!(loaded.diagnostics[0].message.contains(&ceg_ops::limits::LUA_GAME_STEPS.to_string()));
}

#[test]
fn utilities_are_there_only_if_the_game_defines_them() {
    let file = (PATH, "return Spring.Utilities.CopyTable({})");
    let game = ("modinfo.lua", "return {}");
    assert_eq!(codes(&findings([file, game])), ["ceg/lua-error"]);
    assert_eq!(findings([file])[0].severity, ceg_ops::Severity::Note);
    let own = "Spring.Utilities = { CopyTable = function(t) return t end }";
    assert_eq!(findings([file, game, ("gamedata/explosions_pre.lua", own)]), []);
    assert_eq!(findings([file, game, ("gamedata/system.lua", own)]), []);
}

#[test]
fn findings_in_a_table_that_the_game_merged_point_at_the_key() {
    let code = "local function copy(from)
        local to = {}
        for key, value in pairs(from) do to[key] = type(value) == 'table' and copy(value) or value end
        return to
    end
    return { a = copy(VFS.Include('lib/smoke.lua')) }";
    let library = "return { smoke = { ground = true, properties = { Sise = 3 } } }";
    let [found] = &findings([(PATH, code), ("lib/smoke.lua", library)])[..] else {
        panic!("not one finding")
    };
    assert_eq!(
        (found.file.as_ref().unwrap().path(), marked(found)),
        ("lib/smoke.lua", "Sise".into())
    );
}
