#![no_main]

use std::io::Read;

use modlang::clausewitz::{self, BinaryOptions, Save, TokenList};

const HEADERS: [&[u8]; 5] =
    [b"", b"EU4bin", b"HOI4bin", b"SAV0101a1b2c3d400000000\n", b"SAV0201a1b2c3d400000000\n"];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = TokenList::parse(bytes);
    let tokens = TokenList::parse(b"2 save_version\n5 alive_data\n6 gold\n7 {").unwrap();
    let options = BinaryOptions::new().with_tokens(&tokens).with_guessed_dates(true);
    let header = HEADERS[bytes.len() % HEADERS.len()];
    let file = [header, bytes].concat();
    let Ok(mut save) = Save::open_with(&file, options) else { return };
    let whole = save.to_text();
    if let Ok(text) = &whole {
        let _ = clausewitz::parse(text);
    }
    if !header.is_empty() {
        let mut streamed = Vec::new();
        let is_read = save.stream().is_ok_and(|mut stream| stream.read_to_end(&mut streamed).is_ok());
        assert_eq!(whole.ok().as_deref(), is_read.then_some(&streamed[..]), "the stream differs");
    }
});
