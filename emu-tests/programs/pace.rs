//! The speeds, and how soon keys act.

use super::{BLINKER, GLIDER, generations_in};
use crate::emu_tests::player::{LIFE_PROGRAMS, Player, View, each};
use crate::machine::{Key, Model};

/// Generations a second, over a few of them.
fn rate(player: &mut Player) -> f64 {
    player.watch(1);
    let start = player.seconds();
    player.watch(2);
    2.0 / (player.seconds() - start)
}

#[test]
fn every_program_starts_at_a_watchable_pace() {
    for mut player in each(&LIFE_PROGRAMS) {
        player.enter(&GLIDER);
        player.go();
        let generations = generations_in(&mut player, 1.0);
        assert!((7..=10).contains(&generations), "{generations} a second");
    }
}

#[test]
fn the_speeds_rise_from_one_generation_a_second_to_flat_out() {
    for mut player in each(&["fastlife"]) {
        player.enter(&BLINKER);
        player.type_text("-\n");
        let rates = Vec::from_iter(('1'..='9').map(|speed| {
            player.press(speed);
            rate(&mut player)
        }));
        assert!((rates[0] - 1.0).abs() < 0.02, "{rates:?}");
        assert!(rates.is_sorted_by(|a, b| a < b), "{rates:?}");
        assert!(rates[8] > 100.0, "full speed waits for no frame: {rates:?}");
    }
}

#[test]
fn every_program_has_the_speed_keys() {
    for mut player in each(&["slife", "clife", "studio"]) {
        player.enter(&BLINKER);
        player.type_text("-3");
        player.go();
        let slow = rate(&mut player);
        player.press('9');
        assert!(slow < 3.5 && rate(&mut player) > 50.0);
    }
}

#[test]
fn a_key_takes_effect_within_one_generation() {
    for mut player in each(&LIFE_PROGRAMS) {
        player.fill_at_random();
        player.type_text("-9");
        player.go();
        player.run_to("step_world");
        player.machine().tap('+');
        let before = player.generations();
        player.run_to("zoom_in");
        assert_eq!(player.generations(), before + 1);
    }
}

#[test]
fn at_the_slowest_speed_a_key_does_not_wait_for_the_next_generation() {
    for mut player in each(&LIFE_PROGRAMS) {
        player.enter(&BLINKER);
        player.press('1');
        player.go();
        player.watch(1);
        let before = player.generations();
        player.press('-');
        assert_eq!((player.view(), player.generations()), (View::World, before));
    }
}

#[test]
fn no_key_is_lost_during_a_long_generation() {
    for mut player in each(&LIFE_PROGRAMS) {
        player.fill_at_random();
        player.type_text("+9");
        player.go();
        let (left, top) = player.window();
        player.run_to("step_world");
        for key in [
            Key::Left,
            Key::Left,
            Key::Left,
            Key::Up,
            Key::Up,
            Key::Right,
        ] {
            player.machine().tap(key);
        }
        player.settle();
        assert_eq!(player.window(), (left - 16, top - 16));
    }
}

#[test]
fn the_c64_puts_its_status_lines_away_only_when_nothing_but_speed_matters() {
    let mut player = Player::start("fastlife", Model::C64Pal);
    player.enter(&BLINKER);
    for (keys, shown) in [
        ("9\n", true),
        ("-", false),
        ("G", true),
        ("G", false),
        ("8", true),
    ] {
        player.type_text(keys);
        player.wait(0.05);
        assert_eq!(!player.hints().is_empty(), shown, "after {keys:?}");
    }
}
