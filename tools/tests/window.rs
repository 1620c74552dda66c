//! A terminal window with `life6502` running in it.

use crate::desk::Desk;
use portable_pty::{Child, CommandBuilder, ExitStatus, PtyPair, PtySize, native_pty_system};
use std::io::{Read, Write};
use std::num::NonZero;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

/// Only so that a failure ends.
const PATIENCE: Duration = Duration::from_secs(180);

pub struct Window {
    pty: PtyPair,
    child: Box<dyn Child + Send + Sync>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    parser: vt100::Parser,
    line_settings: String,
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize {
        rows,
        cols,
        ..PtySize::default()
    }
}

fn non_zero(count: u16) -> NonZero<u16> {
    NonZero::new(count).unwrap()
}

/// Echo, line editing and so on.
fn line_settings(pty: &PtyPair) -> String {
    format!("{:?}", pty.master.get_termios().unwrap())
}

impl Window {
    /// 80 columns by 24 rows.
    pub fn open(desk: &Desk, arguments: &str) -> Window {
        let pty = native_pty_system().openpty(size(80, 24)).unwrap();
        let line_settings = line_settings(&pty);
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_life6502"));
        command.args(arguments.split_whitespace());
        command.cwd(desk.path(""));
        command.env("TERM", "xterm-256color");
        command.env("COLORTERM", "truecolor");
        command.env("TMPDIR", desk.path(""));
        let (sender, output) = mpsc::channel();
        let mut reader = pty.master.try_clone_reader().unwrap();
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(count @ 1..) = reader.read(&mut buffer)
                && sender.send(buffer[..count].to_vec()).is_ok()
            {}
        });
        Window {
            child: pty.slave.spawn_command(command).unwrap(),
            keyboard: pty.master.take_writer().unwrap(),
            pty,
            output,
            parser: vt100::Parser::new(non_zero(24), non_zero(80), 0),
            line_settings,
        }
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn send(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        let screen = self.parser.screen_mut();
        screen.set_size(non_zero(rows), non_zero(columns));
        self.pty.master.resize(size(columns, rows)).unwrap();
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, mut is_so: impl FnMut(&mut Window) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !is_so(self) {
            let text = self.screen().contents();
            assert!(Instant::now() < deadline, "no {what} in:\n{text}");
            if let Ok(bytes) = self.output.recv_timeout(Duration::from_millis(20)) {
                self.parser.process(&bytes);
            }
        }
    }

    #[track_caller]
    pub fn expect(&mut self, text: &str) {
        self.wait_until(text, |window| window.screen().contents().contains(text));
    }

    pub fn signal(&self, name: &str) {
        let id = self.child.process_id().unwrap();
        let mut shell = std::process::Command::new("sh");
        let status = shell.args(["-c", &format!("kill -{name} {id}")]).status();
        assert!(status.unwrap().success());
    }

    /// Waits for the command to end, and for the terminal to be as it was found.
    #[track_caller]
    pub fn ending(&mut self) -> ExitStatus {
        self.wait_until("end", |window| window.child.try_wait().unwrap().is_some());
        self.wait_until("ordinary screen", |window| {
            let screen = window.screen();
            !screen.alternate_screen()
                && !screen.hide_cursor()
                && screen.bgcolor() == vt100::Color::Default
        });
        assert_eq!(line_settings(&self.pty), self.line_settings);
        self.child.wait().unwrap()
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}
