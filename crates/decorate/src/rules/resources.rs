//! Rules about archives, sprites and sounds.

modlang_base::rules! {
    /// A state shows a frame that has no picture.
    ///
    /// Both engines silently draw nothing. Pictures come from `sprites/`, WADs, TEXTURES and the games, and a
    /// voxel or a model needs none. States of 0 tics are left alone. A mod without any pictures gets one note.
    MISSING_SPRITE = Warning "decorate/missing-sprite" {
        path: "DECORATE.txt",
        bad: actor!("  Spawn:\n    LNTN B -1"),
        good: actor!("  Spawn:\n    LNTN A -1"),
        beside: [("sprites/LNTNA0.png", "")],
    }

    /// A frame of a sprite has only some of its eight rotations.
    ///
    /// Both engines refuse to start, once any state names the sprite. `LNTNA2A8` is rotation 2, and 8 mirrored.
    MISSING_ROTATION = Error "decorate/missing-rotation" {
        path: "DECORATE.txt",
        bad: actor!("  Spawn:\n    LNTN A -1"),
        good: actor!("  Spawn:\n    POSS A -1"),
        beside: [("sprites/LNTNA1.png", "")],
    }

    /// A sound is not defined in SNDINFO, or its definition names a lump that is not there.
    ///
    /// ZDoom silently plays nothing. A mod without any sounds gets one note.
    MISSING_SOUND = Warning "decorate/missing-sound" {
        path: "DECORATE.txt",
        bad: "actor Guard { SeeSound \"guard/hault\" }\n",
        good: "actor Guard { SeeSound \"guard/halt\" }\n",
        beside: [("SNDINFO.txt", "guard/halt GRDHALT\n"), ("sounds/grdhalt.wav", "")],
    }

    /// A WAD is broken, or passes a limit.
    ///
    /// Nothing in it is checked. The engines refuse to load a broken one, or lose its lumps.
    BROKEN_WAD = Error "decorate/broken-wad" {
        path: "guard.wad",
        bad: "PWAD",
        good: "PWAD⟨byte 00⟩⟨byte 00⟩⟨byte 00⟩⟨byte 00⟩⟨byte 00⟩⟨byte 00⟩⟨byte 00⟩⟨byte 00⟩",
    }
}
