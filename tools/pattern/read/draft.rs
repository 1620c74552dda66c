//! A pattern being read. Every format's cells pass through here, so the limits hold for them all.

use super::rules::{self, States};
use super::text::{Line, strip_prefix};
use super::{MAX_EXTENT, MAX_POPULATION, ReadError};
use crate::files::excerpt;
use crate::life::{Cell, Rule};
use crate::pattern::{Frame, LiveCell, Pattern};

/// Comments past this many lines, or characters in a line, are not kept.
const MAX_COMMENT: usize = 1000;

#[derive(Default)]
pub struct Draft {
    pub states: States,
    /// The width and height that the file claims, from (0, 0).
    pub declared: Option<(usize, usize)>,
    rule: Rule,
    name: Option<String>,
    author: Option<String>,
    comments: Vec<String>,
    warnings: Vec<String>,
    /// Counted from the axes' origins.
    cells: Vec<LiveCell>,
    axes: Option<[Axis; 2]>,
}

/// The span of the live cells in one direction, in the file's own coordinates.
#[derive(Clone, Copy)]
struct Axis {
    /// So far before the first cell that no other can precede it.
    origin: i128,
    least: i128,
    most: i128,
}

impl Axis {
    fn starting_at(at: i128) -> Axis {
        Axis {
            origin: at - i128::from(MAX_EXTENT),
            least: at,
            most: at,
        }
    }

    /// Takes in a coordinate and gives its distance from the origin, unless the span is too great.
    fn include(&mut self, at: i128) -> Option<u32> {
        self.least = self.least.min(at);
        self.most = self.most.max(at);
        (self.most - self.least < i128::from(MAX_EXTENT)).then(|| (at - self.origin) as u32)
    }
}

pub fn too_many_cells() -> String {
    let millions = MAX_POPULATION / 1_000_000;
    format!("the pattern has more live cells than the limit of {millions} million")
}

pub fn too_far_across() -> String {
    let millions = MAX_EXTENT / 1_000_000;
    format!("the pattern is wider or taller than the limit of {millions} million cells")
}

impl Draft {
    /// Adds `count` cells from (`x`, `y`) rightwards. Dead ones are ignored.
    pub fn add(&mut self, x: i128, y: i128, count: usize, colour: Cell) -> Result<(), String> {
        if !colour.is_alive() || count == 0 {
            return Ok(());
        }
        if self.cells.len() + count > MAX_POPULATION {
            return Err(too_many_cells());
        }
        let [across, down] = self
            .axes
            .get_or_insert_with(|| [x, y].map(Axis::starting_at));
        let last = x + count as i128 - 1;
        let (Some(first), Some(last), Some(y)) =
            (across.include(x), across.include(last), down.include(y))
        else {
            return Err(too_far_across());
        };
        self.cells
            .extend((first..=last).map(|x| LiveCell { x, y, colour }));
        Ok(())
    }

    pub fn warn(&mut self, warning: impl Into<String>) {
        let warning = warning.into();
        if self.warnings.len() < 10 && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub fn warn_of_world(&mut self, world: &str) {
        self.warn(format!(
            "the pattern was made for {world}, and may evolve differently in another world"
        ));
    }

    pub fn set_rule(&mut self, line: Line, spelling: &str) -> Result<(), ReadError> {
        let parsed = rules::parse(spelling).map_err(|refusal| line.error(refusal))?;
        self.rule = parsed.rule;
        self.states = parsed.states;
        if let Some(world) = parsed.world {
            self.warn_of_world(&world);
        }
        Ok(())
    }

    /// Takes the name, author, rule or remark from a line that starts with `#` or `!`.
    pub fn note(&mut self, line: Line) -> Result<(), ReadError> {
        let after_mark = line.text[1..].trim_start();
        match line.directive() {
            Some(("N", name)) => keep_first(&mut self.name, name),
            Some(("O", author)) => keep_first(&mut self.author, author),
            Some(("C" | "c" | "D", remark)) => self.remark(remark),
            // With nothing or a position after it, Xlife's #R means relative coordinates.
            Some(("R", rest)) if rest.is_empty() || super::lif::pair(rest).is_some() => {}
            Some(("R" | "r" | "U" | "RULE", rule)) => self.set_rule(line, rule)?,
            Some(("Life" | "life" | "LIFE" | "CXRLE" | "P" | "A" | "M" | "G", _)) => {}
            _ => match strip_prefix(after_mark, "rule")
                .map(|rest| rest.trim_start_matches([' ', ':', '=']))
            {
                Some(rule) if rules::is_recognised(rule) => self.set_rule(line, rule)?,
                _ => self.remark(after_mark),
            },
        }
        Ok(())
    }

    fn remark(&mut self, text: &str) {
        if let Some(name) = strip_prefix(text, "Name:") {
            keep_first(&mut self.name, name);
        } else if let Some(author) = strip_prefix(text, "Author:") {
            keep_first(&mut self.author, author);
        } else if !text.is_empty() && self.comments.len() < MAX_COMMENT {
            self.comments.push(excerpt(text, MAX_COMMENT));
        }
    }

    pub fn finish(self) -> Pattern {
        let mut pattern = Pattern {
            name: self.name,
            author: self.author,
            comments: self.comments,
            rule: self.rule,
            warnings: self.warnings,
            ..Pattern::new(self.cells, None)
        };
        if let (Some((width, height)), Some([across, down])) = (self.declared, self.axes)
            && let (Ok(left), Ok(top)) = (u32::try_from(across.least), u32::try_from(down.least))
        {
            pattern.set_frame(Frame {
                width,
                height,
                left: left as usize,
                top: top as usize,
            });
        }
        pattern
    }
}

fn keep_first(field: &mut Option<String>, text: &str) {
    if field.is_none() && !text.trim().is_empty() {
        *field = Some(excerpt(text.trim(), MAX_COMMENT));
    }
}
