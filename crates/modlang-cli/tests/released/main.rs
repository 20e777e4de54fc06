//! What has been released keeps working. Lines are added to these lists, and never changed or removed.
//!
//! `paths` and `traits` are checked by the compiler, and `command` by running `modlang`.

mod command;
mod paths;
mod traits;
