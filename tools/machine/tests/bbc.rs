//! The BBC Micro's loaders, keys, sound, filing system and return to BASIC.

use super::*;
use crate::machine::{Joystick, Key, Loudness, SoundKind};

/// Puts each key from INKEY at $3000 onwards, with the count in $70.
const LOG_KEYS: &str = "
    put $70, 0
poll:
    call OSBYTE, 129, 0, 0 | bcs poll
    txa | ldx $70 | sta $3000,x | inc $70 | jmp poll";

fn logged(machine: &Machine) -> &[u8] {
    bytes(machine, 0x3000, machine.peek(0x70).into())
}

fn star(command: &str) -> String {
    format!("call OSCLI, 0, <command, >command | rts | command: .byte \"{command}\", 13")
}

#[test]
fn shift_break_obeys_the_boot_file() {
    let mut disc = bbc_disc("rts");
    disc.add("!BOOT", &File::new(*b"*BASIC\rCHAIN \"TEST\"\r"))
        .unwrap();
    let mut machine = Machine::new(Model::Bbc, Drive::with(disc.clone()));
    assert!(matches!(kind(machine.boot()), FaultKind::Basic(_)));
    disc.boot_by_exec();
    machine.set_drive(Drive::with(disc));
    machine.boot().unwrap();
    assert_eq!(
        (machine.last_run(), machine.registers().pc),
        (Some("B.TEST"), CODE)
    );
    machine.run_until_idle(LIMIT).unwrap();
    assert!(machine.in_basic());
}

#[test]
fn a_program_must_not_load_over_the_open_boot_file() {
    let mut disc = Disc::blank(Format::Ssd, "");
    disc.add("!BOOT", &File::new(*b"*RUN LOW\r")).unwrap();
    disc.add(
        "LOW",
        &File {
            bytes: vec![0x60],
            load: 0x1100,
            exec: 0x1100,
        },
    )
    .unwrap();
    disc.boot_by_exec();
    let fault = Machine::new(Model::Bbc, Drive::with(disc))
        .boot()
        .unwrap_err();
    assert!(fault.to_string().contains("close it with *EXEC"), "{fault}");
}

#[test]
fn a_loader_prints_and_stops_or_is_refused() {
    let chain = |text: &str| {
        let mut disc = Disc::blank(Format::Ssd, "");
        disc.add("X", &File::new(tokenise(text).unwrap())).unwrap();
        let mut machine = Machine::new(Model::Bbc, Drive::with(disc));
        machine.start("X").map(|()| machine.text().to_string())
    };
    let polite = "10MODE 4:IF PAGE<&2000 THEN PRINT \"Too low: sorry\":END\n20*RUN Y";
    assert_eq!(chain(polite).unwrap(), "Too low: sorry");
    assert_eq!(
        kind(chain("10*RUN Y")),
        FaultKind::Basic("Bad command".into())
    );
    assert!(matches!(kind(chain("10CHAIN \"X\"")), FaultKind::Basic(_)));
    assert!(matches!(
        kind(chain("10GOTO 10")),
        FaultKind::NotModelled(_)
    ));
}

#[test]
fn running_another_file_brings_in_its_map() {
    let mut disc = bbc_disc(&format!("sta $3000 | {}", star("RUN b.next")));
    disc.add(
        "B.NEXT",
        &File {
            bytes: code("sta $3000"),
            load: 0x1100,
            exec: 0x1100,
        },
    )
    .unwrap();
    let mut machine = started(Model::Bbc, disc);
    machine.declare_writes_for("B.NEXT", &[0..1, 0x1100..0x1200]);
    let fault = machine.run_for(LIMIT).unwrap_err();
    assert_eq!(
        (fault.kind, fault.at),
        (FaultKind::UndeclaredWrite(0x3000), 0x1100)
    );
    assert_eq!(machine.last_run(), Some("B.NEXT"));
}

#[test]
fn every_printing_key_arrives() {
    let text: String = (' '..='~').collect();
    let mut machine = bbc(LOG_KEYS);
    machine.type_text(&text).unwrap();
    assert_eq!(logged(&machine), text.as_bytes());
}

#[test]
fn cursor_keys_and_escape_arrive_only_when_asked_for() {
    let typed = |settings: &str| {
        let mut machine = bbc(&format!("{settings} | {LOG_KEYS}"));
        for key in [
            Key::Copy,
            Key::Left,
            Key::Right,
            Key::Down,
            Key::Up,
            Key::Return,
            Key::Escape,
        ] {
            machine.tap(key);
        }
        machine.run_for(1_000_000).unwrap();
        (logged(&machine).to_vec(), machine.peek(0xFF))
    };
    assert_eq!(typed(""), (vec![13], 0x80));
    let settings = "call OSBYTE, 4, 1, 0 | call OSBYTE, 229, 1, 0";
    assert_eq!(typed(settings), (vec![135, 136, 137, 138, 139, 13, 27], 0));
}

#[test]
fn a_key_held_for_a_second_repeats_unless_that_is_turned_off() {
    for (settings, count) in [("", 8), ("call OSBYTE, 11, 0, 0", 1)] {
        let mut machine = bbc(&format!("{settings} | {LOG_KEYS}"));
        machine.hold(' ');
        machine.run_for(2_000_000).unwrap();
        machine.release(' ');
        machine.run_for(2_000_000).unwrap();
        assert_eq!(logged(&machine).len(), count);
    }
}

#[test]
fn scans_see_the_keys_that_are_down() {
    let source = "
        call OSBYTE, 122, 0, 0 | stx $70
        call OSBYTE, 129, $9D, $FF | stx $71
        call OSBYTE, 121, $80, 0 | stx $72 | rts";
    for (key, expected) in [(' ', [0x62, 0xFF, 0]), ('+', [0x57, 0, 0x80])] {
        let mut machine = bbc(source);
        machine.hold(key);
        assert_eq!(bytes(&called(machine), 0x70, 3), expected);
    }
}

#[test]
fn a_scan_finds_the_key_in_the_last_column() {
    let mut machine = bbc("call OSBYTE, 122, 0, 0 | rts");
    machine.hold('q');
    machine.hold(Key::Return);
    assert_eq!(called(machine).registers().x, 0x49);
}

#[test]
fn the_joystick_is_read_by_adval() {
    let mut machine = bbc("
        call OSBYTE, 129, 2, 0
        call OSBYTE, 128, 0, 0 | stx $70
        call OSBYTE, 128, 1, 0 | sty $71
        call OSBYTE, 128, 2, 0 | sty $72 | rts");
    machine.joystick(Joystick {
        left: true,
        fire: true,
        ..Joystick::default()
    });
    assert_eq!(bytes(&called(machine), 0x70, 3), [1, 0xFF, 0x80]);
}

#[test]
fn calls_spoil_what_they_do_not_promise() {
    let registers = called(bbc("call OSBYTE, 19, 1, 2 | rts")).registers();
    assert!(registers.a == 19 && registers.x != 1 && registers.y != 2);
    let registers = called(bbc("call OSWRCH, 65, 1, 2 | rts")).registers();
    assert_eq!((registers.a, registers.x, registers.y), (65, 1, 2));
}

#[test]
fn notes_start_in_turn_and_the_seventh_waits() {
    let notes = |count| {
        bbc(&format!(
            ".repeat {count} | call OSWORD, 7, <note, >note | .endrepeat | rts
            note: .word 1, $FFF6, 89, 10"
        ))
    };
    assert!(notes(6).call(CODE, LIMIT).unwrap() < 30_000);
    let mut machine = notes(7);
    assert!(machine.call(CODE, LIMIT).unwrap() > 1_000_000);
    let sounds = machine.take_sounds();
    let note = SoundKind::Note {
        channel: 1,
        loudness: Loudness::Fixed(10),
        pitch: 89,
        duration: 10,
    };
    assert_eq!(
        sounds.iter().map(|sound| sound.kind).collect::<Vec<_>>(),
        [note; 2]
    );
    assert_eq!(sounds[1].cycle - sounds[0].cycle, 1_000_000);
}

/// Saves four bytes as `P.X`, and leaves the number of any error in $70.
const SAVE: &str = "
    tsx | stx $71 | put $70, 0 | put $202, <failed | put $203, >failed
    call OSFILE, 0, <block, >block | rts
failed:
    ldy #0 | lda ($FD),y | sta $70 | ldx $71 | txs | rts
block: .word name, 0, 0, 0, 0, name, $FFFF, name + 4, $FFFF
name: .byte \"P.X\", 13";

#[test]
fn a_save_changes_only_its_own_machines_disc() {
    let before = bbc(SAVE);
    let after = called(before.clone());
    assert_eq!(after.disc().unwrap().read("P.X").unwrap().bytes, b"P.X\r");
    assert!(before.disc().unwrap().find("P.X").is_err());
}

#[test]
fn a_locked_file_has_attribute_8() {
    let mut machine = bbc("
        call OSFILE, 5, <block, >block | lda block + 14 | rts
        block: .word name | .res 16 | name: .byte \"B.TEST\", 13");
    let mut image = machine.disc().unwrap().bytes().to_vec();
    let first_entry_directory = 15;
    image[first_entry_directory] |= 0x80;
    machine.set_drive(Drive::with(Disc::open(image).unwrap()));
    assert_eq!(called(machine).registers().a, 8);
}

#[test]
fn a_failed_save_goes_to_the_brk_handler() {
    let (mut crowded, mut full) = (Disc::blank(Format::Ssd, ""), Disc::blank(Format::Ssd, ""));
    (0..31).for_each(|n| crowded.add(format!("F{n}"), &File::new([0])).unwrap());
    full.add("BIG", &File::new(vec![0; 798 * 256])).unwrap();
    for (drive, error) in [
        (Drive::with(crowded), 0xBE),
        (Drive::with(full.clone()), 0xC6),
        (Drive::write_protected(full), 0xC9),
    ] {
        let mut machine = bbc(SAVE);
        machine.set_drive(drive);
        assert_eq!(called(machine).peek(0x70), error);
    }
}

#[test]
fn an_empty_drive_waits_until_an_interrupt_handler_gives_up() {
    let mut patient = bbc(SAVE);
    patient.set_drive(Drive::Empty);
    assert!(matches!(
        kind(patient.call(CODE, LIMIT)),
        FaultKind::Timeout { .. }
    ));

    let mut machine = bbc(&format!(
        "lda $204 | sta old | lda $205 | sta old + 1 | put $72, 150
        sei | put $204, <count | put $205, >count | cli | {SAVE}
        count: dec $72 | beq stop | jmp (old) | stop: brk | .byte 99 | old: .word 0"
    ));
    machine.set_drive(Drive::Empty);
    let cycles = machine.call(CODE, LIMIT).unwrap();
    assert!(
        cycles.abs_diff(2_000_000) < 40_000,
        "150 interrupts took {cycles} cycles"
    );
    assert_eq!(machine.peek(0x70), 99);
    assert_faults(bbc("brk"), "BRK instruction");
}

#[test]
fn misuse_of_the_machine_is_a_fault() {
    assert_faults(bbc("sta $0220"), "the OS's workspace");
    assert_faults(bbc("lda $FE4D"), "reading $FE4D");
    assert_faults(bbc("sed | jsr OSWRCH"), "decimal mode");
    assert_faults(
        bbc(&format!("put $E00, 0 | {}", star("LOAD TEST 3000"))),
        "&0D00-&10FF",
    );
    assert_faults(bbc(&star("LOAD TEST 7FF0")), "not free RAM");
    assert_faults(bbc(&star("LOAD NONE")), "BASIC stopped: Not found");
    assert_faults(bbc("again: call OSWRCH, 10, 0, 0 | jmp again"), "scrolling");
    assert_faults(
        bbc("put $FE00, 4 | put $FE01, 38 | again: jmp again"),
        "no steady sync",
    );
    assert_faults(
        bbc("call OSWORD, 7, <note, >note | note: .word 1, 2, 0, 1"),
        "envelope 2",
    );
}

#[test]
fn basic_must_be_left_usable() {
    let basic = star("BASIC");
    for (change, what) in [
        ("call OSBYTE, 4, 1, 0", "*FX4"),
        ("call OSBYTE, 11, 0, 0", "*FX11"),
        ("call OSBYTE, 229, 1, 0", "*FX229"),
        ("put $FE00, 1 | put $FE01, 32", "screen mode"),
        ("put $FE00, 10 | put $FE01, 32", "cursor"),
        ("sei | put $204, 0", "IRQ1V"),
        ("put $1000, 0", "filing system"),
    ] {
        assert_faults(bbc(&format!("{change} | {basic}")), what);
    }
    assert_faults(bbc(&star("DIR P")), "current directory");
    assert_faults(bbc("put $10, 0 | rts"), "zero page");
    assert_faults(bbc("put $1900, 0 | rts"), "the BASIC program");

    let mut machine = bbc(&format!("put $10, 0 | sta $1900 | {basic}"));
    machine.run_until_idle(LIMIT).unwrap();
    assert!(machine.in_basic());
    machine.start("TEST").unwrap();
}
