use modlang_lsp::*;

paths! {
    modlang_lsp { Error, serve }
}

functions! {
    serve: fn(modlang_check::Settings) -> Result<(), Error>;
}
