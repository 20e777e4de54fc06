//! Paradox script tests and weights through the command.
