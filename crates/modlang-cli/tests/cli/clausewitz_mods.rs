//! Paradox mods through the command.
