#![no_main]

use modlang_check::Language;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = modlang::gdl_math::eval(bytes).tree.map(|value| value.to_string());
    modlang_fuzz::as_file(Language::Gdl, "a.g", bytes);
});
