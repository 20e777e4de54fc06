//! One Lua state for all of a game's files, as in the engine, with limits for each file.

use std::rc::Rc;

use mlua::{Function, HookTriggers, Lua, LuaOptions, StdLib, Value, VmState};
use modlang_base::{Diagnostic, Source, Span};

use super::failure::{Trace, is_out_of_memory};
use super::host::Host;
use super::meter::Limit;
use super::result::{Reader, Size};
use crate::load::table::Table;
use crate::{limits, rules};

/// The instructions between two looks at the meter.
const TICK: u32 = 100;

/// Garbage is collected between files once there is this much more in use than after the last time.
const GARBAGE_BYTES: usize = 16 << 20;

/// What earlier files may keep alive before it comes out of a later one's share.
const KEPT_BYTES: usize = 2 * limits::LUA_BYTES;

pub(super) struct Sandbox<'s> {
    lua: &'s Lua,
    host: &'s Host<'s>,
    run: Function,
    origins: mlua::Table,
    kept_bytes: usize,
    returned: Size,
}

/// Why a file gave nothing; `None` if that has been reported already.
type Failure = Option<Box<Diagnostic>>;

impl Sandbox<'_> {
    pub(super) fn with<T>(
        host: &Host<'_>,
        work: impl FnOnce(&mut Sandbox<'_>) -> T,
    ) -> mlua::Result<T> {
        let lua = Lua::new_with(StdLib::MATH | StdLib::STRING | StdLib::TABLE, LuaOptions::new())?;
        lua.scope(|scope| {
            let functions = host.functions(&lua, scope)?;
            let xpcall: Function = lua.globals().get("xpcall")?;
            let guards: mlua::Table =
                lua.load(include_str!("guards.lua")).set_name("=guards").call(&functions)?;
            let engine = lua.load(include_str!("engine.lua")).set_name("=engine");
            let (run, origins) = engine.call((functions, guards, xpcall))?;
            let meter = Rc::clone(&host.meter);
            lua.set_hook(HookTriggers::new().every_nth_instruction(TICK), move |lua, _| {
                meter.charge(lua, TICK.into()).map(|()| VmState::Continue)
            })?;
            Ok(work(&mut Sandbox {
                lua: &lua,
                host,
                run,
                origins,
                kept_bytes: 0,
                returned: Size::default(),
            }))
        })
    }

    /// Runs `file`, and gives what it returns.
    pub(super) fn run(&mut self, file: &Source) -> Result<Value, Failure> {
        if self.host.meter.is_game_stopped() {
            return Err(None);
        }
        self.host.trace.replace(Trace::of(file));
        match self.prepare().and_then(|()| self.run.call(file.path())) {
            Ok((true, value)) if self.host.meter.verdict().is_none() => Ok(value),
            Ok((_, error)) => Err(self.failure(file, &error)),
            Err(error) => Err(self.failure(file, &Value::Error(error.into()))),
        }
    }

    /// Runs `file`, and reads the effects that it returns.
    pub(super) fn effects(&mut self, file: &Source) -> Result<Table, Failure> {
        let Value::Table(effects) = self.run(file)? else {
            return Err(Some(self.host.no_table().in_file(file).into()));
        };
        let Self { lua, host, ref origins, returned: size, .. } = *self;
        let mut reader = Reader { lua, host, origins, file, included: host.included_files(), size };
        let table = reader.read(&effects);
        let table = table.map_err(|error| self.failure(file, &Value::Error(error.into())))?;
        self.returned = reader.size;
        host.report.borrow_mut().extend(host.lost_field());
        Ok(table)
    }

    /// The archives that a `modinfo.lua` depends on.
    pub(super) fn dependencies(&mut self, file: &Source) -> Vec<String> {
        let Ok(Value::Table(info)) = self.run(file) else { return Vec::new() };
        let Ok(names) = info.raw_get::<mlua::Table>("depend") else { return Vec::new() };
        names.sequence_values().map_while(Result::ok).take(limits::NESTING).collect()
    }

    /// Nothing is collected while a file runs. So its memory limit also bounds the copying that it
    /// can cause, and it cannot tell when a collection happens.
    fn prepare(&mut self) -> mlua::Result<()> {
        self.host.meter.reset();
        self.lua.set_memory_limit(0)?;
        if self.lua.used_memory() > self.kept_bytes + GARBAGE_BYTES {
            self.lua.gc_collect()?;
            self.kept_bytes = self.lua.used_memory();
        }
        self.lua.gc_stop();
        self.lua.set_memory_limit(self.lua.used_memory().min(KEPT_BYTES) + limits::LUA_BYTES)?;
        Ok(())
    }

    fn failure(&self, file: &Source, error: &Value) -> Failure {
        if is_out_of_memory(error) {
            self.host.meter.stop(self.lua, Limit::Memory);
        }
        let found = match self.host.meter.verdict() {
            Some((message, line)) => {
                let found = rules::LIMIT.at(Span::at(0), message);
                self.host.place(found.with_help("the file's effects are not checked"), line)
            }
            None => self.host.failure(error)?,
        };
        Some(found.in_file(file).into())
    }
}
