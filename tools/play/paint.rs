//! The escape sequences that turn one canvas into another.

use std::io::{self, Write};

use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::style::{Color, Colors, Print, SetColors};

use super::canvas::{Canvas, Rgb};

/// The levels of red, green and blue in the colour cube of a 256-colour terminal.
const CUBE_LEVELS: [i16; 6] = [0, 95, 135, 175, 215, 255];
const CUBE_START: u8 = 16;

pub fn write_changes(
    out: &mut impl Write,
    old: Option<&Canvas>,
    new: &Canvas,
    has_true_colour: bool,
) -> io::Result<()> {
    let (mut cursor, mut pen) = (None, None);
    for (y, line) in new.lines.iter().enumerate() {
        for (x, glyph) in line.iter().enumerate() {
            if old.is_some_and(|old| old.lines[y][x] == *glyph) {
                continue;
            }
            if cursor.replace((x + 1, y)) != Some((x, y)) {
                queue!(out, MoveTo(x as u16, y as u16))?;
            }
            let colours = [glyph.ink, glyph.paper];
            // A space needs only its paper to be right.
            let will_do = |pen: [Rgb; 2]| pen[1] == glyph.paper && glyph.character == ' ';
            if pen != Some(colours) && !pen.is_some_and(will_do) {
                let [ink, paper] = colours.map(|rgb| colour(rgb, has_true_colour));
                queue!(out, SetColors(Colors::new(ink, paper)))?;
                pen = Some(colours);
            }
            queue!(out, Print(glyph.character))?;
        }
    }
    Ok(())
}

fn colour(rgb: Rgb, has_true_colour: bool) -> Color {
    let [r, g, b] = rgb;
    if has_true_colour {
        return Color::Rgb { r, g, b };
    }
    // The cube has no dark shades, and its nearest to the C64's red is an olive. With twice the
    // saturation, each colour keeps its hue.
    let grey = rgb.map(i16::from).iter().sum::<i16>() / 3;
    let nearest = |value: u8| {
        let vivid = 2 * i16::from(value) - grey;
        let distance = |&level: &u8| CUBE_LEVELS[usize::from(level)].abs_diff(vivid);
        (0..6).min_by_key(distance).unwrap_or(0)
    };
    Color::AnsiValue(CUBE_START + 36 * nearest(r) + 6 * nearest(g) + nearest(b))
}

#[cfg(test)]
mod tests {
    use super::super::canvas::{BLACK, Size, line};
    use super::*;

    #[test]
    fn the_c64s_muted_colours_keep_their_hues_in_256_colours() {
        for (rgb, [r, g, b]) in [
            ([0x68, 0x37, 0x2B], [2, 0, 0]),
            ([0x35, 0x28, 0x79], [0, 0, 3]),
            ([0xB8, 0xC7, 0x6F], [4, 4, 1]),
            ([0x95, 0x95, 0x95], [2, 2, 2]),
        ] {
            let expected = Color::AnsiValue(CUBE_START + 36 * r + 6 * g + b);
            assert_eq!(colour(rgb, false), expected);
        }
    }

    #[test]
    fn only_what_has_changed_is_written() {
        let canvas = |text| {
            let (columns, rows) = (6, 2);
            let mut canvas = Canvas::new(Size { columns, rows });
            canvas.centre(1, &line(text, [255, 255, 0], BLACK));
            canvas
        };
        let changes = |old, new| {
            let mut out = Vec::new();
            write_changes(&mut out, Some(&canvas(old)), &canvas(new), false).unwrap();
            String::from_utf8(out).unwrap()
        };
        assert_eq!(changes("GEN 19", "GEN 19"), "");
        assert_eq!(
            changes("GEN 19", "GEN 20"),
            "\x1B[2;5H\x1B[38;5;226;48;5;16m20"
        );
    }
}
