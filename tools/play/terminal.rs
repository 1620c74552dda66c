//! Borrowing the terminal, and giving it back whatever happens.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Instant;
use std::{env, panic, thread};

use crossterm::cursor::{Hide, Show};
use crossterm::event::{self, Event};
use crossterm::execute;
use crossterm::style::{self, ResetColor};
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use signal_hook::consts::TERM_SIGNALS;

use super::canvas::{Canvas, Size};
use super::paint::write_changes;

/// For a terminal that does not know its size, as on a serial line.
const USUAL_SIZE: (u16, u16) = (80, 24);

/// Whether there is anything for [`restore`] to do.
static BORROWED: AtomicBool = AtomicBool::new(false);

/// Whether standard input and output are a terminal that can move its cursor.
pub fn is_available() -> bool {
    let is_dumb = env::var_os("TERM").is_some_and(|name| name == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}

pub struct Terminal {
    events: Receiver<io::Result<(Event, Instant)>>,
    /// The number of a signal that has come, or 0.
    signal: Arc<AtomicUsize>,
    shown: Option<Canvas>,
    has_true_colour: bool,
}

impl Terminal {
    pub fn open() -> io::Result<Terminal> {
        let signal = catch_signals()?;
        let usual_hook = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            restore();
            usual_hook(info);
        }));
        // Here colour is not decoration: the C64's cursor, for one, is a coloured space.
        style::force_color_output(true);
        terminal::enable_raw_mode()?;
        BORROWED.store(true, Ordering::SeqCst);
        let terminal = Terminal {
            events: read_events(),
            signal,
            shown: None,
            has_true_colour: style::available_color_count() == u16::MAX,
        };
        execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, Hide)?;
        Ok(terminal)
    }

    /// The next event and when it came, if there is one by `deadline`.
    pub fn next_event(&self, deadline: Instant) -> io::Result<Option<(Event, Instant)>> {
        let wait = deadline.saturating_duration_since(Instant::now());
        match self.events.recv_timeout(wait) {
            Ok(event) => event.map(Some),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => Err(io::Error::other("its keys cannot be read")),
        }
    }

    pub fn signal(&self) -> Option<i32> {
        Some(self.signal.load(Ordering::SeqCst) as i32).filter(|&signal| signal != 0)
    }

    /// Has everything drawn afresh next time.
    pub fn forget(&mut self) {
        self.shown = None;
    }

    /// Shows the canvas that `draw` makes for the window's size.
    pub fn show(&mut self, draw: impl FnOnce(Size) -> Canvas) -> io::Result<()> {
        let known = terminal::size().ok().filter(|&(x, y)| x > 0 && y > 0);
        let (columns, rows) = known.unwrap_or(USUAL_SIZE);
        let canvas = draw(Size {
            columns: columns.into(),
            rows: rows.into(),
        });
        let old = self.shown.take().filter(|old| old.size == canvas.size);
        let mut out = io::BufWriter::with_capacity(1 << 16, io::stdout().lock());
        write_changes(&mut out, old.as_ref(), &canvas, self.has_true_colour)?;
        self.shown = Some(canvas);
        out.flush()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        restore();
    }
}

/// Errors are ignored, since the terminal may be gone.
fn restore() {
    if BORROWED.swap(false, Ordering::SeqCst) {
        let mut out = io::stdout();
        let _ = execute!(out, ResetColor, Show, EnableLineWrap, LeaveAlternateScreen);
        let _ = terminal::disable_raw_mode();
    }
}

fn catch_signals() -> io::Result<Arc<AtomicUsize>> {
    #[cfg(unix)]
    let hang_up = [signal_hook::consts::SIGHUP];
    #[cfg(not(unix))]
    let hang_up = [];
    let caught = Arc::new(AtomicUsize::new(0));
    for &signal in TERM_SIGNALS.iter().chain(&hang_up) {
        signal_hook::flag::register_usize(signal, caught.clone(), signal as usize)?;
    }
    Ok(caught)
}

/// A thread of its own times each key truly, however busy the machine is.
fn read_events() -> Receiver<io::Result<(Event, Instant)>> {
    let (sender, receiver) = mpsc::channel();
    let next = || event::read().map(|event| (event, Instant::now()));
    thread::spawn(move || while sender.send(next()).is_ok() {});
    receiver
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    /// Set when the test runs itself again, in a pseudo-terminal.
    const INSIDE: &str = "LIFE6502_TEST_IN_TERMINAL";

    #[test]
    fn a_panic_is_reported_on_the_ordinary_screen() {
        if env::var_os(INSIDE).is_some() {
            let _terminal = Terminal::open().unwrap();
            panic!("the bug's own message");
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let line_settings = pty.master.get_termios().unwrap();
        let mut command = CommandBuilder::new(env::current_exe().unwrap());
        command.args([thread::current().name().unwrap(), "--exact", "--nocapture"]);
        command.env(INSIDE, "yes");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let output = io::read_to_string(pty.master.try_clone_reader().unwrap()).unwrap();
        assert!(!child.wait().unwrap().success());

        let (enter, show_cursor, leave) = ("\x1B[?1049h", "\x1B[?25h", "\x1B[?1049l");
        let order = [enter, show_cursor, leave, "the bug's own message"].map(|it| output.find(it));
        assert!(order[0].is_some() && order.is_sorted(), "{output:?}");
        assert_eq!(pty.master.get_termios().unwrap(), line_settings);
    }
}
