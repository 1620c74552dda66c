//! The instructions that kernels are made of, done in line.
//!
//! `mos6502` decodes an instruction in three passes, which takes most of the harness's time. It
//! remains the authority: it runs every other instruction, and a test compares each of these with it.

use mos6502::cpu::CPU;
use mos6502::instruction::Nmos6502;
use mos6502::memory::Bus as _;
use mos6502::registers::Status;

use super::Registers;
use super::bus::Bus;

pub type Core = CPU<Bus, Nmos6502>;

/// What an instruction did that the registers do not show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effects {
    pub page_penalty: bool,
    pub written: Option<u16>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Immediate,
    ZeroPage,
    Absolute,
    AbsoluteX,
    AbsoluteY,
    IndirectY,
}

/// Executes the instruction at the program counter, or returns `None` having done nothing.
#[inline(always)]
pub fn execute(core: &mut Core, opcode: u8) -> Option<Effects> {
    use Mode::*;
    let status = core.registers.status.bits();
    let is_set = |flag: u8| status & flag != 0;
    let (a, x, y) = (
        core.registers.accumulator,
        core.registers.index_x,
        core.registers.index_y,
    );
    let mut cpu = Shortcut {
        core,
        effects: Effects::default(),
    };
    // Each operation that reads has an arm for each of its modes, so one jump chooses both.
    macro_rules! dispatch {
        ($(|$value:ident| $operation:expr, $($read:literal $mode:ident),+;)+ $($other:literal => $arm:expr,)+) => {
            match opcode {
                $($($read => {
                    let $value = cpu.read($mode);
                    $operation;
                })+)+
                $($other => $arm,)+
                _ => return None,
            }
        };
    }
    if is_set(Registers::DECIMAL) {
        return None;
    }
    dispatch! {
        |m| cpu.set_a(m), 0xA9 Immediate, 0xA5 ZeroPage, 0xAD Absolute, 0xBD AbsoluteX, 0xB9 AbsoluteY, 0xB1 IndirectY;
        |m| cpu.set_a(a | m), 0x09 Immediate, 0x05 ZeroPage, 0x0D Absolute, 0x1D AbsoluteX, 0x19 AbsoluteY, 0x11 IndirectY;
        |m| cpu.set_a(a & m), 0x29 Immediate, 0x25 ZeroPage, 0x2D Absolute, 0x3D AbsoluteX, 0x39 AbsoluteY, 0x31 IndirectY;
        |m| cpu.set_a(a ^ m), 0x49 Immediate, 0x45 ZeroPage, 0x4D Absolute, 0x5D AbsoluteX, 0x59 AbsoluteY, 0x51 IndirectY;
        |m| cpu.add(m), 0x69 Immediate, 0x65 ZeroPage, 0x6D Absolute, 0x7D AbsoluteX, 0x79 AbsoluteY, 0x71 IndirectY;
        |m| cpu.add(!m), 0xE9 Immediate, 0xE5 ZeroPage;
        |m| cpu.compare(a, m), 0xC9 Immediate, 0xC5 ZeroPage, 0xD9 AbsoluteY;
        |m| cpu.compare(x, m), 0xE0 Immediate, 0xE4 ZeroPage;
        |m| cpu.compare(y, m), 0xC0 Immediate, 0xC4 ZeroPage;
        |m| cpu.set_x(m), 0xA2 Immediate, 0xA6 ZeroPage, 0xAE Absolute, 0xBE AbsoluteY;
        |m| cpu.set_y(m), 0xA0 Immediate, 0xA4 ZeroPage, 0xAC Absolute, 0xBC AbsoluteX;
        0x85 => cpu.write(ZeroPage, a),
        0x8D => cpu.write(Absolute, a),
        0x9D => cpu.write(AbsoluteX, a),
        0x99 => cpu.write(AbsoluteY, a),
        0x91 => cpu.write(IndirectY, a),
        0x86 => cpu.write(ZeroPage, x),
        0x8E => cpu.write(Absolute, x),
        0x84 => cpu.write(ZeroPage, y),
        0x10 => cpu.branch(!is_set(Registers::NEGATIVE)),
        0x30 => cpu.branch(is_set(Registers::NEGATIVE)),
        0x90 => cpu.branch(!is_set(Registers::CARRY)),
        0xB0 => cpu.branch(is_set(Registers::CARRY)),
        0xD0 => cpu.branch(!is_set(Registers::ZERO)),
        0xF0 => cpu.branch(is_set(Registers::ZERO)),
        0x4C => cpu.jump(),
        0xAA => cpu.implied().set_x(a),
        0xA8 => cpu.implied().set_y(a),
        0x8A => cpu.implied().set_a(x),
        0x98 => cpu.implied().set_a(y),
        0xE8 => cpu.implied().set_x(x.wrapping_add(1)),
        0xC8 => cpu.implied().set_y(y.wrapping_add(1)),
        0xCA => cpu.implied().set_x(x.wrapping_sub(1)),
        0x88 => cpu.implied().set_y(y.wrapping_sub(1)),
        0x0A => cpu.implied().shift(a << 1, a >> 7),
        0x4A => cpu.implied().shift(a >> 1, a & 1),
        0x18 => cpu.implied().set_flags(Registers::CARRY, 0),
        0x38 => cpu.implied().set_flags(Registers::CARRY, Registers::CARRY),
    }
    Some(cpu.effects)
}

struct Shortcut<'a> {
    core: &'a mut Core,
    effects: Effects,
}

impl Shortcut<'_> {
    /// Moves past an instruction, and returns its operand.
    #[inline(always)]
    fn fetch(&mut self, length: u16, cycles: u64) -> u16 {
        let start = self.core.registers.program_counter;
        let mut byte = |offset| match offset < length {
            true => self.core.memory.get_byte(start.wrapping_add(offset)),
            false => 0,
        };
        let operand = u16::from_le_bytes([byte(1), byte(2)]);
        self.core.registers.program_counter = start.wrapping_add(length);
        self.core.cycles += cycles;
        operand
    }

    #[inline(always)]
    fn implied(&mut self) -> &mut Self {
        self.fetch(1, 2);
        self
    }

    /// Fetches an instruction, and returns its address before and after indexing.
    #[inline(always)]
    fn address(&mut self, mode: Mode) -> (u16, u16) {
        let (x, y) = (self.core.registers.index_x, self.core.registers.index_y);
        let (base, index) = match mode {
            Mode::Immediate => (self.fetch(2, 2), 0),
            Mode::ZeroPage => (self.fetch(2, 3), 0),
            Mode::Absolute => (self.fetch(3, 4), 0),
            Mode::AbsoluteX => (self.fetch(3, 4), x),
            Mode::AbsoluteY => (self.fetch(3, 4), y),
            Mode::IndirectY => {
                let pointer = self.fetch(2, 5);
                let low = self.core.memory.get_byte(pointer);
                let high = self.core.memory.get_byte((pointer + 1) & 0xFF);
                (u16::from_le_bytes([low, high]), y)
            }
        };
        (base, base.wrapping_add(index.into()))
    }

    #[inline(always)]
    fn charge_for_crossing(&mut self, from: u16, to: u16) {
        self.effects.page_penalty = from >> 8 != to >> 8;
        self.core.cycles += u64::from(self.effects.page_penalty);
    }

    #[inline(always)]
    fn read(&mut self, mode: Mode) -> u8 {
        let (base, address) = self.address(mode);
        self.charge_for_crossing(base, address);
        match mode {
            Mode::Immediate => address as u8,
            _ => self.core.memory.get_byte(address),
        }
    }

    /// An indexed store takes its extra cycle whether or not it crosses a page.
    #[inline(always)]
    fn write(&mut self, mode: Mode, value: u8) {
        let (_, address) = self.address(mode);
        self.core.cycles += u64::from(!matches!(mode, Mode::ZeroPage | Mode::Absolute));
        self.core.memory.set_byte(address, value);
        self.effects.written = Some(address);
    }

    #[inline(always)]
    fn branch(&mut self, is_taken: bool) {
        let offset = (self.fetch(2, 2) as u8).cast_signed();
        if is_taken {
            let next = self.core.registers.program_counter;
            let target = next.wrapping_add_signed(offset.into());
            self.core.registers.program_counter = target;
            self.core.cycles += 1;
            self.charge_for_crossing(next, target);
        }
    }

    #[inline(always)]
    fn jump(&mut self) {
        self.core.registers.program_counter = self.fetch(3, 3);
    }

    #[inline(always)]
    fn set_flags(&mut self, flags: u8, values: u8) {
        let status = &mut self.core.registers.status;
        *status = Status::from_bits_retain(status.bits() & !flags | values);
    }

    /// Sets N and Z from a result, and returns it.
    #[inline(always)]
    fn test(&mut self, value: u8) -> u8 {
        let zero = u8::from(value == 0) * Registers::ZERO;
        let flags = Registers::NEGATIVE | Registers::ZERO;
        self.set_flags(flags, value & Registers::NEGATIVE | zero);
        value
    }

    #[inline(always)]
    fn set_a(&mut self, value: u8) {
        self.core.registers.accumulator = self.test(value);
    }

    #[inline(always)]
    fn set_x(&mut self, value: u8) {
        self.core.registers.index_x = self.test(value);
    }

    #[inline(always)]
    fn set_y(&mut self, value: u8) {
        self.core.registers.index_y = self.test(value);
    }

    #[inline(always)]
    fn shift(&mut self, value: u8, carry: u8) {
        self.set_flags(Registers::CARRY, carry);
        self.set_a(value);
    }

    #[inline(always)]
    fn compare(&mut self, register: u8, value: u8) {
        self.set_flags(Registers::CARRY, u8::from(register >= value));
        self.test(register.wrapping_sub(value));
    }

    #[inline(always)]
    fn add(&mut self, value: u8) {
        let a = self.core.registers.accumulator;
        let carry = self.core.registers.status.bits() & Registers::CARRY;
        let [sum, carry] = (u16::from(a) + u16::from(value) + u16::from(carry)).to_le_bytes();
        let overflow = ((a ^ sum) & (value ^ sum)) >> 1 & Registers::OVERFLOW;
        self.set_flags(Registers::CARRY | Registers::OVERFLOW, carry | overflow);
        self.set_a(sum);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::split_mix;
    use crate::machine::computer::Board;
    use crate::machine::{Drive, cpu};

    #[test]
    fn every_shortcut_does_what_the_crate_does() {
        let mut seed = 1;
        // Bytes at the edges of pages and of signs come up often.
        let mut random = || match split_mix(&mut seed).to_le_bytes() {
            [0..64, choice, ..] => [0, 1, 0x7F, 0x80, 0xFE, 0xFF][usize::from(choice) % 6],
            [_, byte, ..] => byte,
        };
        let mut ours = Core::new(Bus::new(Board::new(Drive::Absent), None), Nmos6502);
        let noise = Vec::from_iter((0..0x1_0000).map(|_| random()));
        ours.memory.board.memory.poke_all(0, &noise);
        let (mut theirs, mut compared) = (ours.clone(), 0);
        for opcode in (0..=u8::MAX).cycle().take(256 * 2000) {
            let [a, x, y, status, page, low, first, second] = [(); 8].map(|()| random());
            let address = u16::from_le_bytes([low, page]);
            for core in [&mut ours, &mut theirs] {
                let memory = &mut core.memory.board.memory;
                memory.poke_all(address, &[opcode, first, second]);
                let registers = &mut core.registers;
                (registers.accumulator, registers.index_x, registers.index_y) = (a, x, y);
                registers.status = Status::from_bits_retain(status);
                registers.program_counter = address;
            }
            let Some(effects) = execute(&mut ours, opcode) else {
                continue;
            };
            let state = |core: &Core, effects: Effects| {
                let written = effects.written.map(|at| core.memory.board.memory.peek(at));
                (core.registers, core.cycles, effects, written)
            };
            let expected = cpu::execute_in_full(&mut theirs, opcode).unwrap();
            let (actual, expected) = (state(&ours, effects), state(&theirs, expected));
            assert_eq!(actual, expected, "opcode ${opcode:02X} at ${address:04X}");
            compared += 1;
        }
        assert!(compared > 70_000, "{compared}");
        let ram = |core: &Core| *core.memory.board.memory.bytes();
        assert!(ram(&ours) == ram(&theirs));
    }
}
