//! Rules about where states lead.

modlang_base::rules! {
    /// A `goto` names a label that is not there.
    ///
    /// Eternity says nothing, and removes the thing when it gets there. ZDoom prints a message and does the
    /// same, or refuses to start if there is an offset or a wrong `Class::`. A label that an absent parent may
    /// have is only a note.
    GOTO_TARGET = Error "decorate/goto-target" {
        path: "things.edf",
        bad: thing!("  Spawn:\n    GARD A 10\n    goto Spwan"),
        good: thing!("  Spawn:\n    GARD A 10\n    goto Spawn"),
    }

    /// An action's argument names a state that is not there.
    ///
    /// The jump never happens; `A_GenRefire` removes the thing instead. Such a label is looked up as the game
    /// runs, so one that only a child defines is fine. A label that an absent parent may have is only a note.
    JUMP_TARGET = Warning "decorate/jump-target" {
        path: "things.edf",
        bad: thing!("  Spawn:\n    GARD A 10 A_Jump(8, Daeth)\n    loop\n  Death:\n    GARD B -1"),
        good: thing!("  Spawn:\n    GARD A 10 A_Jump(8, Death)\n    loop\n  Death:\n    GARD B -1"),
    }

    /// An argument that looks like an offset or a label means a global frame.
    ///
    /// In Eternity only `A_Jump` and the counter jumps that end in `Ex` count from the current state. For every
    /// other action a number is a DeHackEd frame number, and a global frame wins over a label of the same name.
    GLOBAL_JUMP = Warning "decorate/global-jump" {
        path: "things.edf",
        bad: thing!("  Spawn:\n    GARD A 10 A_CounterJump(1, equal, 3, 0)\n    GARD B 10\n    loop"),
        good: thing!("  Spawn:\n    GARD A 10 A_CounterJumpEx(1, equal, 3, 0)\n    GARD B 10\n    loop"),
    }

    /// An offset lands among the frames of another label.
    ///
    /// The engines count states straight across labels and keywords, so this is what a frame that was added or
    /// taken out leaves behind. Landing on a label, or where the frames run on to anyway, is only a note.
    OFFSET_LEAVES_LABEL = Warning "decorate/offset-leaves-label" {
        path: "things.edf",
        bad: thing!("  Spawn:\n    GARD AB 10\n    goto Spawn+3\n  Death:\n    GARD CD 5\n    stop"),
        good: thing!("  Spawn:\n    GARD AB 10\n    goto Spawn+1\n  Death:\n    GARD CD 5\n    stop"),
    }

    /// States of 0 tics form a cycle that no action leaves.
    ///
    /// In an Eternity weapon this hangs the game. ZDoom destroys the actor after 300,000 steps. An Eternity thing
    /// stops and prints a message in every tic, which is a warning. `0 A_Raise` with `loop`, and `fail`, are fine.
    ZERO_TIC_CYCLE = Error "decorate/zero-tic-cycle" {
        path: "weapons.edf",
        bad: weapon!("  Ready:\n    BLAS A 0 A_WeaponReady\n    loop"),
        good: weapon!("  Ready:\n    BLAS A 1 A_WeaponReady\n    loop"),
    }

    /// Nothing leads to some states.
    ///
    /// They follow a frame of -1 tics, a jump that is always taken or a keyword, or their label is one that
    /// neither the engine nor any state uses. Where a script or an absent parent may well use the label, this is
    /// only a note.
    UNREACHABLE = Warning "decorate/unreachable" {
        path: "things.edf",
        bad: thing!("  Spawn:\n    GARD A -1\n  Daeth:\n    GARD B -1"),
        good: thing!("  Spawn:\n    GARD A -1\n  Death:\n    GARD B -1"),
    }

    /// The first state of `Spawn` has an action, and no state leads back to it.
    ///
    /// Neither engine runs that action as a thing spawns, unless in ZDoom the frame has `nodelay`. A script or a
    /// pickup may still enter the state later.
    SPAWN_ACTION = Note "decorate/spawn-action" {
        path: "things.edf",
        bad: thing!("  Spawn:\n    GARD A 10 A_Scream\n    stop"),
        good: thing!("  Spawn:\n    TNT1 A 0\n    GARD A 10 A_Scream\n    stop"),
    }

    /// The last frame has no keyword after it.
    ///
    /// Eternity removes the thing there. ZDoom goes on at the actor's first state, whichever that is.
    RUNS_OFF_END = Warning "decorate/runs-off-end" {
        path: "things.edf",
        bad: thing!("  Spawn:\n    GARD AB 10"),
        good: thing!("  Spawn:\n    GARD AB 10\n    loop"),
    }
}
