//! Tests of the `life6502` command, run as a user runs it.

mod asm;
mod bench;
mod build;
mod completions;
mod console;
mod coverage;
mod desk;
mod disc;
mod mutate;
mod own_kernel;
mod pattern;
mod planted;
mod play;
mod record;
mod run;
mod sources;
mod verify;
mod window;
