//! A formula's runs allocate nothing. It is a program of its own, since it replaces the allocator.

use ashlab_engine::formula::{Builder, Ending, Formula, Machine, Operation, Phase, Register, Stocks, Watcher};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: every call is passed on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// Runs that reached the last turn, and runs that did not.
struct Ends([u32; 2]);

impl Watcher for Ends {
    fn end(&mut self, _: usize, _: u32, ending: Ending, _: impl Stocks) {
        self.0[usize::from(ending != Ending::TurnLimit)] += 1;
    }
}

#[test]
fn runs_allocate_nothing() {
    // next x = ago(x, roll(0, 99)) + 99 / roll(0, 99), which now and then divides by zero.
    let mut builder = Builder::new(50);
    let x = builder.declare_stock("x".to_owned(), None);
    builder.begin(Phase::Turn, 2);
    let high = builder.constant(99);
    let [back, divisor] = [0, 1].map(|site| builder.roll(site, Register::ZERO, high));
    let earlier = builder.ago(x, back);
    let share = builder.apply(Operation::Divide, high, divisor);
    let next = builder.apply(Operation::Add, earlier, share);
    builder.set_next(x, next);
    let formula = Formula::new(builder.finish());

    let mut machine = Machine::<16>::new(&formula);
    let mut ends = Ends([0, 0]);
    let before = ALLOCATIONS.get();
    machine.run(0..1000, &mut ends);
    assert_eq!(ALLOCATIONS.get(), before);
    assert!(before > 0 && ends.0[0] > 100 && ends.0[1] > 100 && ends.0[0] + ends.0[1] == 1000);
}
