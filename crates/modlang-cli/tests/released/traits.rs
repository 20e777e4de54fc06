//! Each public trait can still be implemented with the methods that it first asked for.

use std::io;

use modlang::clausewitz::Fixed;
use modlang::clausewitz::run::{Leaf, Link, World};
use modlang::{Files, Source, effect_expr};
use modlang_check::{Analysis, Completion, Hover, Location, Mod, Symbol};

pub struct Empty;

impl Files for Empty {
    fn read(&self, _path: &str) -> io::Result<Source> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn list(&self, _folder: &str) -> Vec<String> {
        Vec::new()
    }
}

impl effect_expr::Host for Empty {}

impl Analysis for Empty {
    fn symbols(&mut self, _: &Mod, _: &Source) -> Vec<Symbol> {
        Vec::new()
    }

    fn definition(&mut self, _: &Mod, _: &Source, _: usize) -> Option<Location> {
        None
    }

    fn completions(&mut self, _: &Mod, _: &Source, _: usize) -> Vec<Completion> {
        Vec::new()
    }

    fn hover(&mut self, _: &Mod, _: &Source, _: usize) -> Option<Hover> {
        None
    }
}

impl World for Empty {
    type Object = u8;

    fn kind(&self, _: u8) -> &str {
        "country"
    }

    fn id(&self, object: u8) -> String {
        object.to_string()
    }

    fn link(&self, _: u8, _: &str) -> Link<u8> {
        Link::Unknown
    }

    fn list(&self, _: u8, _: &str) -> Vec<u8> {
        Vec::new()
    }

    fn holds(&self, _: u8, _: &Leaf<u8>) -> bool {
        false
    }

    fn number(&self, _: u8, _: &str, _: &[Leaf<u8>]) -> Option<Fixed> {
        None
    }

    fn apply(&mut self, _: u8, _: Leaf<u8>) {}
}
