//! `bindgen MODULE FOLDER`: what the `wasm-bindgen` command does, without that command's many dependencies.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { bail!("give a .wasm file and a folder") };
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .out_name("modlang")
        .typescript(true)
        .omit_default_module_path(true)
        // After a trap, the package starts a fresh instance.
        .reset_state_function(true)
        .demangle(false)
        .remove_name_section(true)
        .generate(folder)
}
