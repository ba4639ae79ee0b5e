//! The wasm's allocator.

use talc::wasm::{WasmDynamicTalc, new_wasm_dynamic_allocator};

/// About three times what the heaviest lab adds while a slider is dragged.
const ROOM: usize = 2 << 20;

/// Smaller than the standard allocator. It extends one heap, where separate pools would fragment.
#[global_allocator]
static ALLOCATOR: WasmDynamicTalc = new_wasm_dynamic_allocator();

/// Frees one large block. A heap that only just fits would gain a page whenever its gaps fell badly.
pub fn make_room() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(ROOM)));
}
