//! The functions that the sandbox's Lua side calls, and what they note while a file runs.

use std::cell::{Cell, OnceCell, Ref, RefCell};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use mlua::chunk::ChunkMode;
use mlua::{FromLuaMulti, Function, IntoLuaMulti, Lua, LuaString, Scope, Table, Value};
use modlang_base::report::Report;
use modlang_base::text::bom_len;
use modlang_base::{Diagnostic, Files, Source};

use super::failure::{self, Trace};
use super::globals::Extent;
use super::meter::{Limit, Line, Meter, chunk_name, running_line};
use super::outline::{CONSTRUCTORS, Outline};
use super::pattern::{self, Search};
use super::{compiling, vfs};
use crate::limits;

/// The steps that a call to the host counts for, and one that asks for a file or a folder.
const CALL_STEPS: u64 = 8;
const FILE_STEPS: u64 = 2000;

/// In how many included files a key is looked for when its place is lost.
const SEARCHED_INCLUDES: usize = 8;

pub(super) struct Host<'f> {
    pub(super) files: &'f dyn Files,
    pub(super) meter: Rc<Meter>,
    /// The outline of each file that has been compiled, by its chunk's number.
    pub(super) outlines: RefCell<Vec<Outline>>,
    pub(super) trace: RefCell<Trace>,
    pub(super) report: RefCell<Report>,
    pub(super) extent: Cell<Extent>,
    /// The words in the game's own files that set up what effect files see, in lower case.
    pub(super) environment: OnceCell<HashSet<Vec<u8>>>,
    /// By lower-case path.
    compiled: RefCell<HashMap<String, Compiled>>,
}

/// A file is compiled once, however many others include it.
#[derive(Clone)]
struct Compiled {
    chunk: usize,
    /// Makes the file's own function from a tagging function.
    make: Function,
}

impl<'f> Host<'f> {
    pub(super) fn new(files: &'f dyn Files, meter: Rc<Meter>) -> Self {
        let (outlines, trace, report, extent, environment, compiled) = Default::default();
        Self { files, meter, outlines, trace, report, extent, environment, compiled }
    }

    /// The table that `guards.lua` and `engine.lua` know as `host`.
    pub(super) fn functions<'s>(
        &'s self,
        lua: &Lua,
        scope: &'s Scope<'s, '_>,
    ) -> mlua::Result<Table> {
        lua.create_table_from([
            ("charge", self.bind(scope, Self::charge)?),
            ("rehearse", self.bind(scope, Self::rehearse)?),
            ("enter", self.bind(scope, Self::enter)?),
            ("caught", self.bind(scope, Self::caught)?),
            ("lends", self.bind(scope, Self::lends)?),
            ("note_missing", self.bind(scope, Self::note_missing)?),
            // An error handler that failed would be called again, so this one is free of charge.
            ("note_error", scope.create_function(|lua, error| Ok(self.note_error(lua, error)))?),
            ("compile_file", self.bind(scope, Self::compile_file)?),
            ("compile_text", self.bind(scope, Self::compile_text)?),
            ("load_file", self.bind(scope, Self::load_file)?),
            ("file_exists", self.bind(scope, Self::file_exists)?),
            ("list_files", self.bind(scope, Self::list_files)?),
            ("list_folders", self.bind(scope, Self::list_folders)?),
        ])
    }

    /// Puts a finding that has no place yet on `line`.
    pub(super) fn place(&self, found: Diagnostic, line: Option<Line>) -> Diagnostic {
        let outlines = self.outlines.borrow();
        match line.and_then(|line| Some((outlines.get(line.chunk)?, line.number))) {
            Some((outline, number)) if found.file.is_none() => {
                let span = failure::line_span(&outline.file, number);
                found.map_spans(|_| span).in_file(&outline.file)
            }
            _ => found,
        }
    }

    pub(super) fn outline_of(&self, file: &Source) -> Option<Ref<'_, Outline>> {
        let chunk = self.compiled.borrow().get(&file.path().to_ascii_lowercase())?.chunk;
        Ref::filter_map(self.outlines.borrow(), |outlines| outlines.get(chunk)).ok()
    }

    /// The first few files that the running one has included, in order of path.
    pub(super) fn included_files(&self) -> Vec<Source> {
        let (trace, compiled, outlines) =
            (self.trace.borrow(), self.compiled.borrow(), self.outlines.borrow());
        let known = trace.included.iter().filter_map(|path| compiled.get(path));
        known.take(SEARCHED_INCLUDES).map(|it| outlines[it.chunk].file.clone()).collect()
    }

    fn bind<'s, A: FromLuaMulti + 's, R: IntoLuaMulti + 's>(
        &'s self,
        scope: &'s Scope<'s, '_>,
        function: fn(&Self, &Lua, A) -> mlua::Result<R>,
    ) -> mlua::Result<Function> {
        scope.create_function(move |lua, arguments| {
            self.meter.charge(lua, CALL_STEPS)?;
            function(self, lua, arguments)
        })
    }

    fn charge(&self, lua: &Lua, steps: f64) -> mlua::Result<()> {
        self.meter.charge(lua, steps as u64)
    }

    fn rehearse(
        &self,
        lua: &Lua,
        (search, subject, pattern, start, steps): (
            LuaString,
            Value,
            Value,
            Option<f64>,
            Option<u64>,
        ),
    ) -> mlua::Result<()> {
        // Lua's own function refuses any other argument.
        let Some((subject, pattern)) = lua.coerce_string(subject)?.zip(lua.coerce_string(pattern)?)
        else {
            return Ok(());
        };
        let search = match &*search.as_bytes() {
            b"first" => Search::First,
            b"each" => Search::Each,
            _ => Search::Replace(steps.unwrap_or(0)),
        };
        let (subject, pattern) = (subject.as_bytes(), pattern.as_bytes());
        // A start that C cannot convert becomes the subject's beginning.
        let start = match start.filter(|start| start.abs() < 1e9).unwrap_or(1.0) as isize {
            from_end @ ..0 => subject.len().saturating_add_signed(from_end),
            start => start.unsigned_abs().saturating_sub(1),
        };
        let steps = pattern::cost(&subject, &pattern, start, search, self.meter.steps_left());
        self.meter.charge(lua, steps.map_or(u64::MAX, |steps| steps + pattern.len() as u64 / 16))
    }

    fn enter(&self, lua: &Lua, depth: usize) -> mlua::Result<()> {
        if depth > limits::NESTING { Err(self.meter.stop(lua, Limit::Nesting)) } else { Ok(()) }
    }

    /// What `pcall` hands back for `error`. It may not catch the end of memory.
    fn caught(&self, lua: &Lua, error: Value) -> mlua::Result<Value> {
        match error {
            _ if failure::is_out_of_memory(&error) => Err(self.meter.stop(lua, Limit::Memory)),
            Value::Error(error) => lua.pack(failure::message(&error)),
            other => Ok(other),
        }
    }

    fn lends(&self, lua: &Lua, name: String) -> mlua::Result<bool> {
        if let Some(note) = self.borrowed(&name) {
            let note = self.place(note, running_line(lua));
            self.report.borrow_mut().push_once(note);
        }
        Ok(self.may_define(&name))
    }

    fn note_missing(&self, lua: &Lua, name: LuaString) -> mlua::Result<()> {
        self.meter.charge(lua, name.as_bytes().len() as u64)?;
        self.trace.borrow_mut().note_missing(name.to_string_lossy(), running_line(lua));
        Ok(())
    }

    fn note_error(&self, lua: &Lua, error: Value) -> Value {
        self.trace.borrow_mut().failed_at = running_line(lua);
        error
    }

    /// A function that makes the file's own from a tagging function, and its first constructor's number.
    fn compile_file(&self, lua: &Lua, written: LuaString) -> mlua::Result<(Function, usize)> {
        let path = self.resolve(lua, &written)?.ok_or_else(failure::reported)?;
        let key = path.to_ascii_lowercase();
        let is_running = |file: &Source| file.path().eq_ignore_ascii_case(&path);
        if !self.trace.borrow().file.as_ref().is_some_and(is_running) {
            self.trace.borrow_mut().included.insert(key.clone());
        }
        if !self.compiled.borrow().contains_key(&key) {
            let file = vfs::read(self.files, &path).map_err(|found| {
                mlua::Error::external(self.place_at_path(lua, *found, &written))
            })?;
            let compiled = self.compile_anew(lua, file)?;
            self.compiled.borrow_mut().insert(key.clone(), compiled);
        }
        let Compiled { chunk, make } = self.compiled.borrow()[&key].clone();
        Ok((make, chunk * CONSTRUCTORS))
    }

    fn compile_anew(&self, lua: &Lua, file: Source) -> mlua::Result<Compiled> {
        let cost = compiling::cost(file.bytes());
        self.meter.charge(lua, cost)?;
        let (chunk, tagged) = self.outline(lua, &file)?;
        self.report.borrow_mut().extend(crate::load::byte_order_mark(&file));
        let make = compile(lua, &tagged, &chunk_name(chunk)).or_else(|_| {
            // The tags took the file past one of the compiler's own limits.
            let meter = Rc::clone(&self.meter);
            lua.create_function(move |lua, ()| {
                meter.charge(lua, cost)?;
                compile(lua, code(&file), &chunk_name(chunk))
            })
        })?;
        Ok(Compiled { chunk, make })
    }

    fn outline(&self, lua: &Lua, file: &Source) -> mlua::Result<(usize, Vec<u8>)> {
        compile(lua, code(file), "=").map_err(|error| match error {
            mlua::Error::SyntaxError { message, .. } => {
                mlua::Error::external(failure::syntax(file, &message))
            }
            other => other,
        })?;
        let (outline, tagged) = Outline::new(file, &mut self.report.borrow_mut());
        let mut outlines = self.outlines.borrow_mut();
        outlines.push(outline);
        Ok((outlines.len() - 1, tagged))
    }

    fn compile_text(
        &self,
        lua: &Lua,
        code: LuaString,
    ) -> mlua::Result<(Option<Function>, Option<String>)> {
        self.meter.charge(lua, compiling::cost(&code.as_bytes()))?;
        match compile(lua, &code.as_bytes(), "=loadstring") {
            Err(mlua::Error::SyntaxError { message, .. }) => Ok((None, Some(message))),
            compiled => Ok((Some(compiled?), None)),
        }
    }

    fn load_file(&self, lua: &Lua, written: LuaString) -> mlua::Result<Option<LuaString>> {
        self.read(lua, &written)?.map(|file| lua.create_string(file.bytes())).transpose()
    }

    fn file_exists(&self, lua: &Lua, written: LuaString) -> mlua::Result<bool> {
        Ok(self.read(lua, &written)?.is_some())
    }

    fn list_files(
        &self,
        lua: &Lua,
        (written, is_deep): (LuaString, bool),
    ) -> mlua::Result<Vec<String>> {
        let (folder, paths) = self.list(lua, &written)?;
        Ok(if is_deep { paths } else { vfs::own_files(&folder, paths) })
    }

    fn list_folders(&self, lua: &Lua, written: LuaString) -> mlua::Result<Vec<String>> {
        let (folder, paths) = self.list(lua, &written)?;
        Ok(vfs::own_folders(&folder, &paths))
    }

    fn read(&self, lua: &Lua, written: &LuaString) -> mlua::Result<Option<Source>> {
        let file = self.resolve(lua, written)?.and_then(|path| self.files.read(&path).ok());
        self.meter.charge(lua, file.as_ref().map_or(0, |file| file.bytes().len() as u64 / 64))?;
        Ok(file)
    }

    fn list(&self, lua: &Lua, written: &LuaString) -> mlua::Result<(String, Vec<String>)> {
        let Some(folder) = self.resolve(lua, written)? else { return Ok(Default::default()) };
        let paths = self.files.list(&folder);
        self.meter.charge(lua, paths.len() as u64 * CALL_STEPS)?;
        Ok((folder, paths))
    }

    /// The path in the game. One outside it is reported, whatever the code then makes of the refusal.
    fn resolve(&self, lua: &Lua, written: &LuaString) -> mlua::Result<Option<String>> {
        self.meter.charge(lua, FILE_STEPS + written.as_bytes().len() as u64)?;
        let path = vfs::resolve(&written.to_string_lossy());
        let report = |found| self.report.borrow_mut().push(self.place_at_path(lua, found, written));
        Ok(path.map_err(|found| report(*found)).ok())
    }

    /// Puts a finding about a path at its literal, or else on the running line. After
    /// `return VFS.Include(..)` there is no such line, since Lua drops the caller of a tail call.
    fn place_at_path(&self, lua: &Lua, found: Diagnostic, written: &LuaString) -> Diagnostic {
        let Some(running) = self.trace.borrow().file.clone().filter(|_| found.file.is_none())
        else {
            return found;
        };
        let found = self.place(found, running_line(lua)).in_file(&running);
        let outline = found.file.as_ref().and_then(|file| self.outline_of(file));
        match outline.and_then(|outline| outline.string(b"", &written.as_bytes())) {
            Some(path) if found.span.is_empty() || found.span.touches(path.content.start()) => {
                found.map_spans(|_| path.content)
            }
            _ => found,
        }
    }
}

fn code(file: &Source) -> &[u8] {
    &file.bytes()[bom_len(file.bytes())..]
}

/// Text only: bytecode can corrupt the interpreter.
fn compile(lua: &Lua, code: &[u8], name: &str) -> mlua::Result<Function> {
    lua.load(code).set_name(name).set_mode(ChunkMode::Text).into_function()
}
