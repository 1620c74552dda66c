//! STUDIO and its disc. `emu-tests/files` has the file code's own tests.

use super::*;
use crate::build::Platform;
use crate::emu_tests::programs::GLIDER;
use crate::emu_tests::worlds::evolved;
use crate::life::Rule;
use crate::machine::{Drive, Model, Observer, Registers, Step};

/// Counts the calls to the filing system or the serial bus.
struct DriveCalls(Platform, usize);

impl Observer for DriveCalls {
    fn instruction(&mut self, _: &Step) {}

    fn os_call(&mut self, entry: u16, _: u64, _: Registers) {
        self.1 += usize::from(match self.0 {
            Platform::Bbc => matches!(entry, 0xFFCE..=0xFFDD | 0xFFF7),
            Platform::C64 => matches!(entry, 0xFF93 | 0xFF96 | 0xFFA5..=0xFFD8),
        });
    }
}

#[test]
fn drawing_and_running_never_touch_the_drive() {
    for mut player in studios() {
        player.type_text("P\n\x1B");
        let calls = DriveCalls(player.platform, 0);
        let calls = player.machine().observe(calls);
        for keys in [
            " D",
            " E",
            " J",
            "\nM",
            "FM",
            "\n",
            "XYTC",
            "\n\t",
            "T\n\x1BUNKI-+G9R\n",
            " Z",
        ] {
            player.type_text(keys);
            player.nudge(2, 1);
        }
        assert_eq!(calls.lock().unwrap().1, 0);
        player.press('L');
        assert!(calls.lock().unwrap().1 > 0, "loading does");
    }
}

#[test]
fn a_saved_world_comes_back_in_its_place_with_its_rule_and_the_load_can_be_undone() {
    for mut player in studios() {
        set_options(&mut player, &[("Rule", "HighLife")]);
        player.type_text("-P\n");
        player.move_to(30, 40);
        player.type_text("\n\x1BNNN");
        let (saved, rule) = (player.world(), player.session.settings().rule);
        player.save("MINE");

        set_options(&mut player, &[("Rule", "Life")]);
        player.type_text("Z ");
        let before = player.world();
        assert_eq!(player.session.settings().rule, Rule::LIFE);
        player.type_text("L\t\n");
        assert!(player.hints().starts_with(&format!("{rule} ANY")));
        assert!(player.counters().starts_with("G0 "));
        player.expect_magnified(&saved);
        assert!(player.magnified().population() > 30);
        expect_undo(&mut player, &before, &saved);
    }
}

#[test]
fn saving_and_looking_at_the_list_keep_the_undo() {
    for mut player in studios() {
        let start = player.enter(&GLIDER);
        player.press('N');
        player.save("MINE");
        player.type_text("L\x1BP\x1B");
        expect_undo(&mut player, &start, &evolved(&start, 1));
    }
}

#[test]
fn an_empty_or_a_very_large_pattern_is_no_stamp() {
    for fresh in studios() {
        for keys in ["", "P\n\n\x1B\t"] {
            let mut player = fresh.clone();
            player.type_text(keys);
            if !keys.is_empty() {
                player.move_to(20, 5);
                player.type_text("\n\x1B");
                player.move_to(158, 190);
                player.press(' ');
            }
            let world = player.world();
            player.save("MINE");
            player.type_text("P\t\n");
            assert!(
                player.screen().contains("too large to be"),
                "{}",
                player.screen()
            );
            player.press(' ');
            expect(&player, &world);
            assert!(player.hints().ends_with("RETURN GO  ? KEYS"));
        }
    }
}

#[test]
fn without_its_disc_the_bbc_says_so_and_keeps_the_world() {
    let mut player = Player::start("studio", Model::Bbc);
    let world = player.enter(&GLIDER);
    player.set_drive(Drive::Empty);
    for key in ['O', '?', 'P', 'L', 'S'] {
        player.press(key);
        let page = player.screen();
        assert!(page.contains("needs the Life disc"), "{key}: {page}");
        player.press(Key::Escape);
        player.expect_magnified(&world);
    }
    player.press('N');
    expect(&player, &evolved(&world, 1));
}
