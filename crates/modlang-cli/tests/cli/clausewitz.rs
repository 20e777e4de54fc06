//! `modlang clausewitz`.
