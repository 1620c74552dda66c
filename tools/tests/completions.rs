//! `life6502 completions`.

use crate::desk::{Desk, assert_has};

#[test]
fn completions_know_the_commands_options_and_programs() {
    let desk = Desk::new();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = desk.run(&format!("completions {shell}"));
        assert_has(&script, "extract");
        assert_has(&script, "machine");
    }
    assert_has(&desk.run("completions bash"), "clife fastlife slife studio");
}
