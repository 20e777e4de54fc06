//! What the npm package calls: one function, from a request in JSON to its reply in JSON.
//!
//! `web/npm/src` gives each request a typed function, and documents its options.

mod ceg;
mod check;
mod clausewitz;
mod decorate;
mod effect;
mod excerpt;
mod gdl;
mod host;
mod named;
mod reply;

use anyhow::Result;
use modlang_commands::explain::describe;
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::host::Host;
use crate::reply::reply;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Check(check::Request),
    Fix(check::Request),
    Format(check::Request),
    Rules {},
    CegEval(ceg::Eval),
    CegExplain(ceg::Explain),
    ClausewitzExpand(clausewitz::InMod),
    ClausewitzRead(clausewitz::Read),
    ClausewitzTest(clausewitz::InMod),
    DecorateRun(decorate::Request),
    DecorateTable(decorate::Request),
    DecorateThings(decorate::Request),
    EffectEval(effect::Request),
    EffectPlot(effect::Request),
    EffectVariables(effect::Request),
    GdlEval(gdl::Eval),
    GdlTable(gdl::Tables),
    GdlWhy(gdl::Why),
}

/// Answers a request about the files of `host`. Paradox script expands at most `stack_levels` deep.
///
/// A request that cannot be met gives `{"error": why}`. So whatever is thrown has left this
/// instance halfway through its work, and the caller must replace it.
#[wasm_bindgen]
pub fn run(request: &str, host: Host, stack_levels: usize) -> String {
    modlang::clausewitz::expand::set_stack_levels(stack_levels);
    answer(request, &host).unwrap_or_else(|why| json!({ "error": why.to_string() }).to_string())
}

#[wasm_bindgen(start)]
fn throw_on_panic() {
    // Otherwise a panic is a bare trap, which cannot be told from a lack of memory.
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&format!("modlang {panic}"))));
}

fn answer(request: &str, host: &Host) -> Result<String> {
    // Through a `Value`, so that a message names no column of a text that the user never saw.
    match serde_json::from_value(serde_json::from_str(request)?)? {
        Request::Check(request) => request.check(host),
        Request::Fix(request) => request.fix(host),
        Request::Format(request) => request.format(host),
        Request::Rules {} => {
            reply(&Vec::from_iter(modlang_check::rules().into_iter().map(describe)), &[])
        }
        Request::CegEval(request) => request.run(),
        Request::CegExplain(request) => request.run(),
        Request::ClausewitzExpand(request) => request.expand(host),
        Request::ClausewitzRead(request) => request.run(host),
        Request::ClausewitzTest(request) => request.test(host),
        Request::DecorateRun(request) => request.run(host),
        Request::DecorateTable(request) => request.table(host),
        Request::DecorateThings(request) => request.things(host),
        Request::EffectEval(request) => request.eval(),
        Request::EffectPlot(request) => request.plot(),
        Request::EffectVariables(request) => request.variables(),
        Request::GdlEval(request) => request.run(),
        Request::GdlTable(request) => request.run(host),
        Request::GdlWhy(request) => request.run(host),
    }
}
