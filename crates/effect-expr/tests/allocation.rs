//! Evaluating allocates nothing. This is a program of its own, since it replaces the allocator.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use effect_expr::{Function, Input, Scope, Unit};

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

// SAFETY: every call is passed on to the system's allocator as it is.
#[expect(unsafe_code, reason = "an allocator cannot be written without it")]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[test]
fn evaluating_allocates_nothing() {
    let scope = Scope::effect().with_function("own", |[a, b]| a * b);
    let calls = Function::ALL.iter().map(|known| {
        format!("{}({}) + ", known.name(), vec!["t"; known.parameters().len()].join(","))
    });
    let every_function = calls.collect::<String>() + "own(t, 2)";
    let (times, mut results, mut unit) = ([0.3; 5000], [0.0; 5000], Unit::new(0));
    for text in [every_function, vec!["t"; 1000].join("+")] {
        let at_first = ALLOCATIONS.get();
        let program = effect_expr::parse(&text).tree.compile(&scope).into_result().unwrap();
        let compiled = ALLOCATIONS.get();
        program.eval_with(&[0.3], &mut unit);
        program.eval_batch_with(&[Input::Column(&times)], &mut unit, &mut results);
        assert!(at_first < compiled && compiled == ALLOCATIONS.get());
    }
}
