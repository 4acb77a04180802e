//! As much of plugin.h as this plugin uses. Structs only grow at their ends, so one may be cut
//! short after the last field that is needed.
#![allow(dead_code)]

use std::ffi::c_void;
use std::mem::size_of;

pub type Id = u32;

pub const ABI_1_0: u32 = 0x10000;
pub const ELEMENT_FLOAT: u16 = 4;
pub const SEVERITY_WARNING: u32 = 2;
pub const SCOPE_OP: u32 = 1;
pub const PLACE_OP: u32 = 5;

#[repr(C)]
pub struct Text {
    data: *const u8,
    size: u64,
}

impl Text {
    pub const fn of(text: &str) -> Text {
        Text { data: text.as_ptr(), size: text.len() as u64 }
    }

    /// # Safety
    /// The text must not be empty, and must still be alive.
    pub unsafe fn read(&self) -> String {
        String::from_utf8_lossy(std::slice::from_raw_parts(self.data, self.size as usize)).into()
    }
}

#[repr(C)]
pub struct Array<T> {
    data: *const T,
    count: u32,
    stride: u32,
}

impl<T> Array<T> {
    pub const fn of(items: &[T]) -> Array<T> {
        Array { data: items.as_ptr(), count: items.len() as u32, stride: size_of::<T>() as u32 }
    }

    /// Nothing for `HLOCHECK_NONE`. The stride is the host's, whatever the size of our `T`.
    pub fn get(&self, id: Id) -> Option<&T> {
        let offset = id as usize * self.stride as usize;
        (id < self.count).then(|| unsafe { &*self.data.cast::<u8>().add(offset).cast() })
    }
}

#[repr(C)]
pub struct Element {
    pub kind: u16,
    pub bits: u16,
    pub exponent_bits: u16,
    pub mantissa_bits: u16,
}

#[repr(C)]
pub struct Type {
    pub kind: u32,
    pub element: Id,
}

#[repr(C)]
pub struct Value {
    pub type_id: Id,
    pub layout: Id,
    pub op: Id,
}

#[repr(C)]
pub struct Range {
    pub first: u32,
    pub count: u32,
}

#[repr(C)]
pub struct Op {
    pub opcode: u16,
    pub flags: u16,
    pub computation: Id,
    pub operands: Range,
    pub results: Range,
}

#[repr(C)]
pub struct Module {
    pub size: u32,
    pub format: u32,
    pub ops: Array<Op>,
    pub values: Array<Value>,
    blocks: Array<()>,
    computations: Array<()>,
    pub types: Array<Type>,
    layouts: Array<()>,
    pub elements: Array<Element>,
    ids: *const Id,
}

impl Module {
    pub fn first_operand(&self, op: &Op) -> Option<&Value> {
        let first = op.operands.first as usize;
        self.values.get((op.operands.count > 0).then(|| unsafe { *self.ids.add(first) })?)
    }
}

#[repr(C)]
pub struct Place {
    pub kind: u32,
    pub id: Id,
    pub index: u32,
}

#[repr(C)]
pub struct Note {
    pub place: Place,
    pub message: Text,
}

#[repr(C)]
pub struct Finding {
    pub size: u32,
    pub rule: u32,
    pub place: Place,
    pub message: Text,
    pub help: Text,
    pub notes: Array<Note>,
}

#[repr(C)]
pub struct Rule {
    pub name: Text,
    pub severity: u32,
    pub summary: Text,
    pub explanation: Text,
    pub example: Text,
}

#[repr(C)]
pub struct Check {
    pub scope: u32,
    pub rule: u32,
    pub opcodes: Array<Text>,
    pub run: extern "C" fn(&Module, Id, &Host, *mut c_void),
    pub data: &'static Host,
}

#[repr(C)]
pub struct Plugin {
    pub size: u32,
    pub needs_abi: u32,
    pub name: Text,
    pub version: Text,
    pub summary: Text,
    pub builds_on: Array<Text>,
    pub runs_after: Array<Text>,
    pub rules: Array<Rule>,
    pub options: Array<()>,
    pub checks: Array<Check>,
}

type Unused = *const c_void;

#[repr(C)]
pub struct Host {
    pub size: u32,
    pub abi: u32,
    find_opcode_to_label: [Unused; 9],
    pub element_text: extern "C" fn(&Module, Id) -> Text,
    type_text_to_callers: [Unused; 8],
    pub passed: extern "C" fn(&Module, Id) -> u32,
    rule_enabled_to_target: [Unused; 3],
    pub report: extern "C" fn(&Module, &Finding),
}
