//! Fitting a scene and the help line into a window of any size.

use super::canvas::{self, BLACK, Canvas, Glyph, Line, Rgb, Size};
use super::scene::Scene;

const WHITE: Rgb = [255; 3];
const GREY: Rgb = [150; 3];
const HELP_GAP: &str = "   ";
const TOO_SMALL: &str = "Enlarge the window to see the whole page";

/// `help` is in parts, of which as many are shown as fit.
pub fn arrange(scene: &Scene, help: &[String], size: Size) -> Canvas {
    let mut room = size;
    room.rows = size.rows.saturating_sub(1);
    let mut help = help.to_vec();
    let lines = match scene {
        Scene::Page(page) => fit_page(page, room),
        Scene::View { picture, status } => {
            let rows = room.rows.saturating_sub(status.len());
            let full = picture.full_size();
            if full.columns > room.columns || full.rows > rows {
                let (columns, rows) = (full.columns, full.rows + status.len() + 1);
                help.push(format!("{columns}x{rows} would show every cell"));
            }
            let mut lines = picture.draw(Size { rows, ..room });
            lines.extend(status.iter().map(|text| canvas::line(text, WHITE, BLACK)));
            lines
        }
    };
    let mut canvas = Canvas::new(size);
    let top = room.rows.saturating_sub(lines.len()) / 2;
    for (row, line) in (top..room.rows).zip(&lines) {
        canvas.centre(row, line);
    }
    let is_cut = lines.len() > room.rows || lines.iter().any(|line| line.len() > size.columns);
    let help = match is_cut {
        true => TOO_SMALL.to_owned(),
        false => fit_help(&help, size.columns),
    };
    canvas.centre(room.rows, &canvas::line(&help, GREY, BLACK));
    canvas
}

/// A page that is too tall loses its empty rows, lowest first. If that is not enough, and there
/// is width to spare, its last rows go beside the others.
fn fit_page(page: &[Line], room: Size) -> Vec<Line> {
    let mut lines = page.to_vec();
    let is_empty = |line: &Line| line.iter().all(|&glyph| glyph == Glyph::BLANK);
    while lines.len() > room.rows
        && let Some(row) = lines.iter().rposition(is_empty)
    {
        lines.remove(row);
    }
    let width = lines.first().map_or(0, Vec::len);
    if (room.rows + 1..=2 * room.rows).contains(&lines.len()) && 2 * width <= room.columns {
        let mut rest = lines.split_off(room.rows);
        for line in lines.iter_mut().rev() {
            line.extend(rest.pop().unwrap_or_else(|| vec![Glyph::BLANK; width]));
        }
    }
    lines
}

fn fit_help(parts: &[String], columns: usize) -> String {
    let mut choices = (1..=parts.len()).rev().map(|n| parts[..n].join(HELP_GAP));
    let fits = |text: &String| text.chars().count() <= columns;
    choices.find(fits).unwrap_or_else(|| parts.join(HELP_GAP))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn show(page: &[&str], columns: usize, rows: usize) -> Vec<String> {
        let page = page.iter().map(|text| canvas::line(text, WHITE, BLACK));
        let help = ["quit".to_owned(), "more".to_owned()];
        let canvas = arrange(&Scene::Page(page.collect()), &help, Size { columns, rows });
        let text = |line: &Line| line.iter().map(|glyph| glyph.character).collect();
        canvas.lines.iter().map(text).collect()
    }

    const PAGE: [&str; 5] = ["aa", "  ", "bb", "  ", "cc"];

    #[test]
    fn a_tall_page_loses_empty_rows_and_then_takes_a_second_column() {
        assert_eq!(show(&PAGE, 4, 5), [" aa ", "    ", " bb ", " cc ", "quit"]);
        assert_eq!(show(&PAGE, 4, 3), ["aa  ", "bbcc", "quit"]);
    }

    #[test]
    fn a_window_that_is_too_small_says_so() {
        assert_eq!(show(&PAGE, 7, 2), ["  aa   ", "Enlarge"]);
        assert!(show(&PAGE, 0, 0).is_empty());
    }
}
