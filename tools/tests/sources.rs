//! `life6502 sources`.

use crate::desk::{Desk, MANIFEST, assert_has};

#[test]
fn sources_writes_the_checkouts_text_and_overwrites_only_by_force() {
    let desk = Desk::new();
    std::fs::remove_file(desk.path("tiny/disk/boot.txt")).unwrap();
    assert_has(
        &desk.refusal("sources tiny"),
        "already exists; --force replaces it",
    );
    assert_has(&desk.text(MANIFEST), "TINY");
    assert!(!desk.path("tiny/disk/boot.txt").exists());

    desk.run("sources tiny --force");
    assert_eq!(
        desk.text(MANIFEST),
        include_str!("../../disk/manifest.toml")
    );
    assert_eq!(
        desk.text("tiny/asm/allocate.inc"),
        include_str!("../../asm/allocate.inc")
    );
    assert!(!desk.path("tiny/disk/life.ssd").exists());
}

#[test]
fn the_suggested_command_can_be_pasted() {
    let said = Desk::new()
        .command("sources")
        .arg("my life")
        .output()
        .unwrap();
    let quoted = if cfg!(windows) {
        "\"my life\""
    } else {
        "'my life'"
    };
    assert_has(
        str::from_utf8(&said.stdout).unwrap(),
        &format!("--source {quoted}\n"),
    );
}
