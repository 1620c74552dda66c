//! The tables and the logic sequences of `life/sums.s`, assembled and run on every input.

use crate::emu_tests::engine::rig::Bare;

/// Wraps the engine's own macros as subroutines.
const WRAPPERS: &str = r#"
    zp beside, 2
    zp cells, 1
    zp outer, 2
    zp row_b, 2
    zp row_c, 2
    zp result, 2
    .include "engine/life/sums.s"

    across:
        ldx cells
        lda beside
        lsr
        lda beside+1
        sum_across result
        rts

    down:
        lda row_c + ODD
        share_pair row_b, row_c
        lda outer + ODD
        begin_cells
        ora cells
        finish_cells outer
        sta result
        rts
"#;

fn sums(cramped: bool) -> Bare {
    let mut sums = Bare::new(&format!("ENGINE_CRAMPED = {}{WRAPPERS}", u8::from(cramped)));
    sums.call("make_sum_tables", &[]);
    sums
}

/// Calls a wrapper, and returns the two bytes of `result`.
fn result_of(sums: &mut Bare, wrapper: &str) -> [u8; 2] {
    sums.call(wrapper, &[]);
    sums.word("result").to_le_bytes()
}

/// The `few` and `odd` bytes of eight sums, given by bit number.
fn encode(sum: impl Fn(u32) -> u32) -> [u8; 2] {
    let plane = |test: fn(u32) -> bool| (0..8).map(|bit| u8::from(test(sum(bit))) << bit).sum();
    [plane(|sum| sum < 2), plane(|sum| sum % 2 == 1)]
}

#[test]
fn the_tables_add_across_every_ten_cells() {
    for cramped in [false, true] {
        let mut sums = sums(cramped);
        for ten in 0..1024_u32 {
            sums.set("beside", &[(ten >> 9) as u8, (ten << 7) as u8]);
            sums.set("cells", &[(ten >> 1) as u8]);
            let expected = encode(|bit| (ten >> bit & 7).count_ones());
            assert_eq!(result_of(&mut sums, "across"), expected, "{ten:010b}");
        }
    }
}

/// `share_pair` treats its rows differently, so the cell may be in either.
#[test]
fn the_logic_gives_life_for_every_block_of_nine() {
    let mut sums = sums(false);
    for block in 0..512_u32 {
        for (row, name) in (0..).zip(["outer", "row_b", "row_c"]) {
            sums.set(name, &encode(|_| (block >> (3 * row) & 7).count_ones()));
        }
        for middle_of_row in [4, 7] {
            let alive = block >> middle_of_row & 1;
            let neighbours = block.count_ones() - alive;
            let lives = neighbours == 3 || neighbours == 2 && alive == 1;
            sums.set("cells", &[0xFF * alive as u8]);
            let [next, _] = result_of(&mut sums, "down");
            assert_eq!(next, 0xFF * u8::from(lives), "{block:09b}");
        }
    }
}
