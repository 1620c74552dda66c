//! The `mos6502` core, corrected and restricted to the documented opcodes.
//!
//! Two things differ from the crate: indexed read-modify-write instructions pay no
//! page-crossing penalty, and interrupts are entered here, so that they take their seven cycles.

use mos6502::instruction::{Instruction, Nmos6502, OpInput};
use mos6502::memory::Bus as _;
use mos6502::registers::{StackPointer, Status};

use super::bus::Bus;
use super::shortcut::{self, Core, Effects};
use super::{FaultKind, Step};

pub const NMI_VECTOR: u16 = 0xFFFA;
pub const IRQ_VECTOR: u16 = 0xFFFE;
pub const INTERRUPT_CYCLES: u64 = 7;

/// The opcode map, a row for each high digit: `.` is undocumented, `m` is an indexed
/// read-modify-write, `b` is a branch, `k` is BRK and `o` is any other instruction.
const OPCODES: &[u8; 256] = b"\
    ko...oo.ooo..oo.\
    bo...oo.oo...om.\
    oo..ooo.ooo.ooo.\
    bo...oo.oo...om.\
    oo...oo.ooo.ooo.\
    bo...oo.oo...om.\
    oo...oo.ooo.ooo.\
    bo...oo.oo...om.\
    .o..ooo.o.o.ooo.\
    bo..ooo.ooo..o..\
    ooo.ooo.ooo.ooo.\
    bo..ooo.ooo.ooo.\
    oo..ooo.ooo.ooo.\
    bo...oo.oo...om.\
    oo..ooo.ooo.ooo.\
    bo...oo.oo...om.";

const PLP: u8 = 0x28;
const RTI: u8 = 0x40;
const CLI: u8 = 0x58;
const RTS: u8 = 0x60;
const PLA: u8 = 0x68;
const SEI: u8 = 0x78;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Registers {
    pub a: u8,
    pub x: u8,
    pub y: u8,
    pub sp: u8,
    pub status: u8,
    pub pc: u16,
}

impl Registers {
    pub const CARRY: u8 = 0x01;
    pub const ZERO: u8 = 0x02;
    pub const INTERRUPTS_OFF: u8 = 0x04;
    pub const DECIMAL: u8 = 0x08;
    pub const BREAK: u8 = 0x10;
    pub const ALWAYS_SET: u8 = 0x20;
    pub const OVERFLOW: u8 = 0x40;
    pub const NEGATIVE: u8 = 0x80;

    pub fn flag(&self, flag: u8) -> bool {
        self.status & flag != 0
    }

    pub fn set_flag(&mut self, flag: u8, on: bool) {
        self.status = self.status & !flag | if on { flag } else { 0 };
    }
}

#[derive(Clone)]
pub struct Cpu {
    core: Core,
    /// A stack pointer below this is a fault.
    stack_floor: u8,
    /// The address of the last instruction.
    pub last_address: u16,
    last_opcode: u8,
    status_before: Status,
}

impl Cpu {
    pub fn new(bus: Bus, stack_floor: u8) -> Self {
        let mut core = Core::new(bus, Nmos6502);
        core.registers.stack_pointer = StackPointer(0xFF);
        core.registers.status = Status::from_bits_retain(Registers::ALWAYS_SET);
        Self {
            status_before: core.registers.status,
            core,
            stack_floor,
            last_address: 0,
            last_opcode: RTS,
        }
    }

    pub fn bus(&self) -> &Bus {
        &self.core.memory
    }

    pub fn bus_mut(&mut self) -> &mut Bus {
        &mut self.core.memory
    }

    pub fn cycles(&self) -> u64 {
        self.core.cycles
    }

    pub fn spend(&mut self, cycles: u64) {
        self.core.cycles += cycles;
    }

    #[inline]
    pub fn registers(&self) -> Registers {
        let registers = &self.core.registers;
        Registers {
            a: registers.accumulator,
            x: registers.index_x,
            y: registers.index_y,
            sp: registers.stack_pointer.0,
            status: registers.status.bits(),
            pc: registers.program_counter,
        }
    }

    pub fn set_registers(&mut self, new: Registers) {
        let registers = &mut self.core.registers;
        registers.accumulator = new.a;
        registers.index_x = new.x;
        registers.index_y = new.y;
        registers.stack_pointer = StackPointer(new.sp);
        registers.status = Status::from_bits_retain(new.status);
        registers.program_counter = new.pc;
        self.status_before = registers.status;
    }

    /// Whether an IRQ would be taken now. CLI, SEI and PLP act one instruction late; RTI does not.
    pub fn accepts_irq(&self) -> bool {
        let status = match self.last_opcode {
            CLI | SEI | PLP => self.status_before,
            _ => self.core.registers.status,
        };
        !status.contains(Status::PS_DISABLE_INTERRUPTS)
    }

    pub fn push(&mut self, value: u8) {
        let pointer = &mut self.core.registers.stack_pointer;
        self.core.memory.board.memory.poke(pointer.to_u16(), value);
        pointer.decrement();
    }

    pub fn enter_interrupt(&mut self, vector: u16) {
        self.enter(vector, self.registers().pc, 0);
    }

    /// Executes the BRK that the fast loop has refused.
    pub fn execute_brk(&mut self) -> Step {
        let address = self.registers().pc;
        self.enter(IRQ_VECTOR, address.wrapping_add(2), Registers::BREAK);
        Step {
            address,
            opcode: 0,
            cycles: INTERRUPT_CYCLES as u8,
            page_penalty: false,
            branch_taken: None,
            written: None,
            registers: self.registers(),
        }
    }

    fn enter(&mut self, vector: u16, resume: u16, break_flag: u8) {
        let mut registers = self.registers();
        let [low, high] = resume.to_le_bytes();
        self.push(high);
        self.push(low);
        self.push(registers.status & !Registers::BREAK | Registers::ALWAYS_SET | break_flag);
        let bus = self.bus_mut();
        registers.pc = u16::from_le_bytes([bus.get_byte(vector), bus.get_byte(vector + 1)]);
        registers.sp = registers.sp.wrapping_sub(3);
        registers.set_flag(Registers::INTERRUPTS_OFF, true);
        self.set_registers(registers);
        self.spend(INTERRUPT_CYCLES);
    }

    /// The fast loop. Runs at least one instruction, then on until the bus's alarm or an address
    /// that is not plain code. With `WATCHED` false, nothing of `watch` is compiled in.
    pub fn run<const WATCHED: bool>(
        &mut self,
        mut watch: impl FnMut(&Step),
    ) -> Result<(), FaultKind> {
        loop {
            let address = self.core.registers.program_counter;
            let opcode = self.core.memory.board.memory.peek(address);
            let start = self.core.cycles;
            self.last_address = address;
            self.last_opcode = opcode;
            self.status_before = self.core.registers.status;
            self.core.memory.board.now = start;

            let effects = match shortcut::execute(&mut self.core, opcode) {
                Some(effects) => effects,
                None => execute_in_full(&mut self.core, opcode)?,
            };
            if WATCHED {
                let cycles = (self.core.cycles - start) as u8;
                watch(&Step {
                    address,
                    opcode,
                    cycles,
                    page_penalty: effects.page_penalty,
                    branch_taken: (OPCODES[usize::from(opcode)] == b'b').then_some(cycles > 2),
                    written: effects.written,
                    registers: self.registers(),
                });
            }
            if self.core.registers.stack_pointer.0 < self.stack_floor {
                return Err(match opcode {
                    PLA | PLP | RTS | RTI => FaultKind::StackUnderflow,
                    _ => FaultKind::StackOverflow,
                });
            }
            let bus = &self.core.memory;
            let next = self.core.registers.program_counter;
            if self.core.cycles >= bus.alarm || !bus.board.memory.is_plain_code(next) {
                return Ok(());
            }
        }
    }
}

/// Has the crate execute the instruction at the program counter.
#[inline(never)]
pub fn execute_in_full(core: &mut Core, opcode: u8) -> Result<Effects, FaultKind> {
    let (class, start) = (OPCODES[usize::from(opcode)], core.cycles);
    let decoded = match class {
        b'.' => None,
        b'k' => return Err(FaultKind::Break),
        _ => core.fetch_next_and_decode(),
    };
    let Some((instruction, mode, operand)) = decoded else {
        return Err(FaultKind::UndocumentedOpcode(opcode));
    };
    core.execute_instruction((instruction, mode, operand));
    if class == b'm' && operand.page_crossed() {
        core.cycles -= 1;
    }
    let extra = (core.cycles - start) as u8 - instruction.base_cycles(mode);
    Ok(Effects {
        page_penalty: extra > u8::from(class == b'b'),
        written: written_address(instruction, operand),
    })
}

fn written_address(instruction: Instruction, operand: OpInput) -> Option<u16> {
    use Instruction::{ASL, DEC, INC, LSR, ROL, ROR, STA, STX, STY};
    match (instruction, operand) {
        (
            STA | STX | STY | ASL | LSR | ROL | ROR | INC | DEC,
            OpInput::UseAddress { address, .. },
        ) => Some(address),
        _ => None,
    }
}
