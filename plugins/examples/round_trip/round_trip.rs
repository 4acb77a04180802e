//! A plugin in Rust, with no crate and no C or C++ compiler. It finds floats that are converted to
//! a narrower type and straight back.
//!
//!     rustc --edition 2021 --crate-type cdylib -C panic=abort round_trip.rs -o round-trip.so

mod abi;

use abi::*;
use std::ffi::c_void;
use std::mem::size_of;

fn float_of<'a>(module: &'a Module, value: &Value) -> Option<(Id, &'a Element)> {
    let id = module.types.get(value.type_id)?.element;
    Some((id, module.elements.get(id).filter(|element| element.kind == ELEMENT_FLOAT)?))
}

/// The convert before `op`, the type that both start and end at, and the narrower one between.
fn round_trip(module: &Module, op: Id, host: &Host) -> Option<(Id, Id, Id)> {
    let back = module.ops.get(op)?;
    let between = module.first_operand(back)?;
    let there = module.ops.get(between.op)?;
    if there.opcode != back.opcode || (host.passed)(module, between.op) == 0 {
        return None;
    }
    let (start_id, start) = float_of(module, module.first_operand(there)?)?;
    let (narrow_id, narrow) = float_of(module, between)?;
    let (end_id, _) = float_of(module, module.values.get(back.results.first)?)?;
    let loses =
        narrow.mantissa_bits < start.mantissa_bits || narrow.exponent_bits < start.exponent_bits;
    (loses && start_id == end_id).then(|| (between.op, start_id, narrow_id))
}

extern "C" fn check_convert(module: &Module, op: Id, host: &Host, _state: *mut c_void) {
    if let Some((earlier, wide, narrow)) = round_trip(module, op, host) {
        let spell = |element| unsafe { (host.element_text)(module, element).read() };
        let message = format!("`{}` goes through `{}` and back", spell(wide), spell(narrow));
        let place = |id| Place { kind: PLACE_OP, id, index: 0 };
        let notes = [Note { place: place(earlier), message: Text::of("it is narrowed here") }];
        let finding = Finding {
            size: size_of::<Finding>() as u32,
            rule: 0,
            place: place(op),
            message: Text::of(&message),
            help: Text::of(
                "drop both converts, or use `reduce-precision` if the rounding is meant",
            ),
            notes: Array::of(&notes),
        };
        (host.report)(module, &finding);
    }
}

/// A list that lasts until the process ends, as declarations must.
fn lasting<T>(item: T) -> Array<T> {
    Array::of(Box::leak(Box::new([item])))
}

/// Keeps the declaration reachable, so that leak checkers stay quiet.
static mut DECLARED: *const Plugin = std::ptr::null();

#[no_mangle]
pub extern "C" fn hlocheck_plugin_entry(host: &'static Host) -> *const Plugin {
    let plugin = Plugin {
        size: size_of::<Plugin>() as u32,
        needs_abi: ABI_1_0,
        name: Text::of("round-trip"),
        version: Text::of(""),
        summary: Text::of("Finds floats that are narrowed and at once widened again."),
        builds_on: lasting(Text::of("shape")),
        runs_after: Array::of(&[]),
        rules: lasting(Rule {
            name: Text::of("lossy"),
            severity: SEVERITY_WARNING,
            summary: Text::of("No float is converted to a narrower type and straight back."),
            explanation: Text::of("XLA may drop such a pair, so results differ between back ends."),
            example: Text::of("narrow = bf16[4] convert(x)\nwide = f32[4] convert(narrow)"),
        }),
        options: Array::of(&[]),
        checks: lasting(Check {
            scope: SCOPE_OP,
            rule: 0,
            opcodes: lasting(Text::of("convert")),
            run: check_convert,
            data: host,
        }),
    };
    // The host calls this function once, before it starts any thread.
    unsafe {
        DECLARED = Box::into_raw(Box::new(plugin));
        DECLARED
    }
}
