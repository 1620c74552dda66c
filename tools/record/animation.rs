//! The screen as a GIF. Each picture is encoded as it comes, as its difference from the last.

use std::borrow::Cow;
use std::ops::Range;

use gif::{DisposalMethod, Encoder, EncodingError, Repeat};

use super::{LONGEST_SECONDS, Recording};
use crate::machine::{Frame, Machine, Model};

/// GIF pixels across one of the machine's. Lines are repeated to give a television's proportions.
const ZOOM: usize = 2;
/// GIF times are in hundredths of a second, and browsers slow down anything shorter than this.
const SHORTEST_DELAY: u64 = 2;
/// A screen that never settles is recorded anyway this often.
const LONGEST_UNSETTLED: u64 = 20;

/// The screen, and the hundredth of a second in which it was first seen.
struct Shot {
    frame: Frame,
    time: u64,
}

pub struct Animation {
    encoder: Encoder<Vec<u8>>,
    cycles_per_second: u64,
    first_cycle: u64,
    frames_per_second: u64,
    largest: usize,
    /// For each line of the GIF, the machine's line that it shows.
    lines: Vec<usize>,
    /// The picture that the GIF so far ends with.
    written: Option<Frame>,
    /// The next picture, which is written when its length is known.
    pending: Shot,
    /// A different screen, which may yet prove to have been half drawn.
    unsettled: Option<Shot>,
    /// The number of the last frame period in which the screen was looked at, or was recorded.
    looked: u64,
    recorded: u64,
    generation: u64,
    /// When a limit was reached.
    cut: Option<u64>,
    failure: Option<EncodingError>,
}

impl Animation {
    /// It stops once it is larger than `largest` bytes.
    pub fn new(
        machine: &Machine,
        model: Model,
        fps: u8,
        largest: usize,
    ) -> Result<Animation, EncodingError> {
        let frame = machine.frame();
        let height = ((frame.height * ZOOM) as f64 / frame.pixel_aspect).round() as usize;
        // The colour after the last is the transparent one.
        let palette = [frame.palette.as_flattened(), &[0; 3]].concat();
        let width = (frame.width * ZOOM) as u16;
        let mut encoder = Encoder::new(Vec::new(), width, height as u16, &palette)?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Animation {
            encoder,
            cycles_per_second: model.cycles_per_second(),
            first_cycle: machine.cycles(),
            frames_per_second: fps.into(),
            largest,
            lines: (0..height).map(|y| y * frame.height / height).collect(),
            written: None,
            pending: Shot { frame, time: 0 },
            unsettled: None,
            looked: 0,
            recorded: 0,
            generation: 0,
            cut: None,
            failure: None,
        })
    }

    /// To be called at least once a frame, and as each generation ends.
    ///
    /// The programs draw just behind the beam, so memory may hold a mixture that a television
    /// never shows. So a picture counts only if a generation has just ended, or it stays the same.
    pub fn watch(&mut self, machine: &Machine, generation: u64) {
        let is_complete = std::mem::replace(&mut self.generation, generation) != generation;
        let time = self.time(machine);
        let period = time * self.frames_per_second / 100;
        if self.cut.is_some() || period == self.recorded || period == self.looked && !is_complete {
            return;
        }
        if time > 100 * LONGEST_SECONDS || self.encoder.get_ref().len() > self.largest {
            self.cut = Some(time.min(100 * LONGEST_SECONDS));
            return;
        }
        self.looked = period;
        let mut shot = Shot {
            frame: machine.frame(),
            time,
        };
        let earlier = self.unsettled.take();
        if shot.frame == self.pending.frame {
            return;
        }
        let is_overdue = earlier.is_some() && time > self.pending.time + LONGEST_UNSETTLED;
        match earlier.filter(|earlier| earlier.frame == shot.frame) {
            Some(earlier) => shot = earlier,
            None if is_complete || is_overdue => self.recorded = period,
            None => {
                self.unsettled = Some(shot);
                return;
            }
        }
        self.accept(shot);
    }

    /// Ends with the screen as it now is.
    pub fn finish(mut self, machine: &Machine) -> Result<Recording, EncodingError> {
        let (frame, time) = (machine.frame(), self.cut.unwrap_or(self.time(machine)));
        if self.cut.is_none() && frame != self.pending.frame {
            self.accept(Shot { frame, time });
        }
        let end = time.max(self.pending.time + 100 / self.frames_per_second);
        self.write_pending(end);
        self.failure.map_or(Ok(()), Err)?;
        Ok(Recording {
            bytes: self.encoder.into_inner()?,
            seconds: end as f64 / 100.0,
            is_cut: self.cut.is_some(),
        })
    }

    fn time(&self, machine: &Machine) -> u64 {
        (machine.cycles() - self.first_cycle) * 100 / self.cycles_per_second
    }

    fn accept(&mut self, mut shot: Shot) {
        shot.time = shot.time.max(self.pending.time + SHORTEST_DELAY);
        self.write_pending(shot.time);
        self.written = Some(std::mem::replace(&mut self.pending, shot).frame);
    }

    fn write_pending(&mut self, end: u64) {
        let (new, old) = (&self.pending.frame, self.written.as_ref());
        let (columns, rows) = changed_area(old, new);
        let first_line = |row| self.lines.partition_point(|&line| line < row);
        let lines = first_line(rows.start)..first_line(rows.end);
        let clear = new.palette.len() as u8;
        let encode = |under: Option<&Frame>| {
            let mut pixels = Vec::with_capacity(columns.len() * ZOOM * lines.len());
            for row in &self.lines[lines.clone()] {
                for place in columns.clone().map(|x| row * new.width + x) {
                    let colour = new.pixels[place];
                    let is_same = under.is_some_and(|old| old.pixels[place] == colour);
                    pixels.extend([if is_same { clear } else { colour }; ZOOM]);
                }
            }
            let mut frame = gif::Frame {
                delay: (end - self.pending.time) as u16,
                dispose: DisposalMethod::Keep,
                transparent: Some(clear),
                left: (columns.start * ZOOM) as u16,
                top: lines.start as u16,
                width: (columns.len() * ZOOM) as u16,
                height: lines.len() as u16,
                buffer: Cow::Owned(pixels),
                ..gif::Frame::default()
            };
            frame.make_lzw_pre_encoded();
            frame
        };
        // Leaving out what has not changed helps a quiet world, but only adds noise to a busy one.
        let choices = [encode(None), encode(old)];
        let smaller = &choices[usize::from(choices[1].buffer.len() < choices[0].buffer.len())];
        if let Err(error) = self.encoder.write_lzw_pre_encoded_frame(smaller) {
            self.failure = Some(error);
        }
    }
}

/// The columns and rows that hold every difference.
fn changed_area(old: Option<&Frame>, new: &Frame) -> (Range<usize>, Range<usize>) {
    let Some(old) = old else {
        return (0..new.width, 0..new.height);
    };
    let changed = (0..new.pixels.len()).filter(|&n| old.pixels[n] != new.pixels[n]);
    let boxes = changed.map(|n| [n % new.width, n / new.width].map(|at| at..at + 1));
    let span = |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
    let all = boxes.reduce(|[x, y], [x2, y2]| [span(x, x2), span(y, y2)]);
    all.unwrap_or([0..1, 0..1]).into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::Drive;

    #[test]
    fn a_gif_that_grows_too_large_is_cut_short_and_is_still_whole() {
        const LARGEST: usize = 20_000;
        let mut machine = Machine::new(Model::Bbc, Drive::Empty);
        let mut animation = Animation::new(&machine, Model::Bbc, 10, LARGEST).unwrap();
        for tenth in 1..=26_u8 {
            let letters = (b'A'..=b'Z').cycle().skip(tenth.into());
            machine.poke(0x7C00, &Vec::from_iter(letters.take(200)));
            machine.run_for(200_000).unwrap();
            animation.watch(&machine, tenth.into());
        }
        let recording = animation.finish(&machine).unwrap();
        assert!(recording.is_cut && recording.seconds < 2.0);
        assert!((LARGEST..2 * LARGEST).contains(&recording.bytes.len()));
        let frames = gif::Decoder::new(&recording.bytes[..]).unwrap().into_iter();
        let hundredths: u16 = frames.map(|frame| frame.unwrap().delay).sum();
        assert_eq!(f64::from(hundredths) / 100.0, recording.seconds);
    }
}
