//! What the BBC Micro shows, and when.

use super::*;

/// Sends bytes to OSWRCH, then does `more`.
fn after_vdu(codes: &str, more: &str) -> Machine {
    called(bbc(&format!(
        "ldx #0 | next: lda codes,x | jsr OSWRCH | inx | cpx #codes_end - codes | bne next
        {more} | rts | codes: .byte {codes} | codes_end:"
    )))
}

fn crtc(register: u8, value: u8) -> String {
    format!("put $FE00, {register} | put $FE01, {value} |")
}

#[test]
fn text_reads_back_in_every_mode() {
    for mode in [0, 1, 2, 4, 5, 7] {
        let text = after_vdu(&format!("22, {mode}, 31, 2, 1, \"#1 Lifey\", 127"), "").text();
        assert_eq!(text.to_string(), "\n  #1 Life", "MODE {mode}");
        assert_eq!(
            (text.rows[1][2].ink, text.cursor),
            (7, Some((9, 1))),
            "MODE {mode}"
        );
    }
    assert_eq!(
        after_vdu("23, 1, 0, 0, 0, 0, 0, 0, 0, 0", "").text().cursor,
        None
    );
}

#[test]
fn teletext_has_colours_backgrounds_blocks_and_double_height() {
    let machine = after_vdu(
        "132, 157, 131, \"A\", 145, 161, 255, 13, 10, 141, \"H\", 13, 10, 141, \"H\"",
        "",
    );
    let (text, frame) = (machine.text(), machine.frame());
    assert_eq!(text.to_string(), "   A 🬀█\n H\n H");
    assert_eq!((text.rows[0][3].ink, text.rows[0][3].paper), (3, 4));
    assert_eq!(text.rows[0][5].sixels, Some(1));
    assert!(machine.bitmap().is_none());
    assert_eq!(
        [(7, 0), (8, 0), (43, 2), (44, 2), (43, 3)].map(|(x, y)| frame.colour(x, y)),
        [0, 4, 1, 4, 4]
    );
    assert_eq!(
        (10..30).filter(|&y| frame.colour(8, y) == 7).count(),
        14,
        "twice the font's seven"
    );
}

#[test]
fn the_bitmap_follows_the_crtc() {
    let registers = [crtc(1, 32), crtc(6, 24), crtc(12, 0x08), crtc(13, 0x20)].concat();
    let bitmap = after_vdu("22, 4", &format!("{registers} put $420A, $40"))
        .bitmap()
        .unwrap();
    assert_eq!((bitmap.width(), bitmap.height()), (256, 192));
    assert_eq!([8, 9, 10].map(|x| bitmap.pixel(x, 10)), [0, 1, 0]);
    assert_eq!(bitmap.address(9, 10), 0x420A);
}

#[test]
fn addresses_past_the_top_of_ram_wrap_to_the_start_of_the_mode() {
    let bitmap = after_vdu("22, 4", &[crtc(12, 0x0F), crtc(13, 0xFF)].concat())
        .bitmap()
        .unwrap();
    assert_eq!(
        [bitmap.address(0, 0), bitmap.address(8, 0)],
        [0x7FF8, 0x5800]
    );
}

#[test]
fn two_bit_pixels_go_through_the_palette() {
    let machine = after_vdu("22, 5, 19, 2, 4, 0, 0, 0", "put $5800, %00110101");
    let (bitmap, frame) = (machine.bitmap().unwrap(), machine.frame());
    assert_eq!([0, 1, 2, 3].map(|x| bitmap.pixel(x, 0)), [0, 1, 2, 3]);
    assert_eq!([0, 2, 4, 6].map(|x| frame.colour(x, 0)), [0, 1, 4, 7]);
    assert_eq!(frame.origin, (16, 16));
}

#[test]
fn a_new_start_address_waits_for_the_next_frame() {
    let mut machine = after_vdu("22, 4", "call OSBYTE, 19, 0, 0 | jsr OSBYTE | jsr OSBYTE");
    machine.poke(CODE, &code(&format!("{} again: jmp again", crtc(12, 0x08))));
    machine.run_for(100).unwrap();
    let beam = machine.beam();
    assert_eq!(
        (beam.line, beam.in_picture, beam.start),
        (281, false, 0x5800)
    );
    machine.run_for(32 * 128).unwrap();
    let next = machine.beam();
    assert_eq!(
        (next.frame, next.in_picture, next.start),
        (beam.frame + 1, true, 0x4000)
    );
}

#[test]
fn a_frame_is_a_fiftieth_of_a_second() {
    let mut machine = called(bbc("call OSBYTE, 19, 0, 0 | rts"));
    let count = machine.peek(0x240);
    assert_eq!(machine.call(CODE, LIMIT), Ok(40_000));
    assert_eq!(machine.peek(0x240), count.wrapping_sub(1));
}

#[test]
fn the_os_undoes_a_direct_write_to_the_ula() {
    let depth = |set: &str| {
        let machine = after_vdu("22, 4", &format!("{set} | call OSBYTE, 129, 100, 0"));
        machine.bitmap().unwrap().bits_per_pixel()
    };
    assert_eq!(depth("put $FE20, $C4"), 1);
    assert_eq!(depth("call OSBYTE, 9, 0, 0 | put $FE20, $C4"), 1);
    let flashing_has_ended = "call OSBYTE, 9, 0, 0 | call OSBYTE, 129, 101, 0";
    assert_eq!(depth(&format!("{flashing_has_ended} | put $FE20, $C4")), 2);
    assert_eq!(depth("call OSBYTE, 154, $C4, 0"), 2);
}

#[test]
fn the_os_adds_one_to_the_sync_row_and_remembers_the_cursors_shape() {
    let origin = |codes| after_vdu(codes, "").frame().origin;
    assert_eq!(
        origin("22, 4, 23, 0, 7, 34, 0, 0, 0, 0, 0, 0"),
        origin("22, 4")
    );
    let hidden_then_on = "23, 0, 10, 32, 0, 0, 0, 0, 0, 0, 23, 1, 1, 0, 0, 0, 0, 0, 0, 0";
    assert_eq!(after_vdu(hidden_then_on, "").text().cursor, None);
}

#[test]
fn a_held_block_stays_joined_or_separated_as_it_was() {
    let frame = after_vdu("151, 158, 255, 154, 255", "").frame();
    assert_eq!([16, 24, 32].map(|x| frame.colour(x, 0)), [7, 7, 0]);
}
