//! What can be wrong with a save's container.

modlang_base::rules! {
    /// A zipped save cannot be unpacked, or a binary one is cut short or corrupt.
    ///
    /// A zip lists its members at its very end, so a save that was copied while the game was still
    /// writing it has none. The game does not load it either. For a binary save, the message gives the offset.
    DAMAGED_SAVE = Error "clausewitz/damaged-save" {
        path: "common/autosave.sav",
        bad: "PK⟨byte 03⟩⟨byte 04⟩",
        good: "version=\"Corvus v4.0.9\"\n",
    }
}
