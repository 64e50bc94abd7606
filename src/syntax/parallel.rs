//! Shares the work on one file between threads, where the file is large enough for that to pay.

/// Below this many bytes, waking a thread costs more than it saves.
const WORTH_SHARING: usize = 1 << 18;

/// Does two jobs on a text of `size` bytes, side by side if it is large.
pub(crate) fn both<A: Send, B: Send>(
    size: usize,
    a: impl FnOnce() -> A + Send,
    b: impl FnOnce() -> B + Send,
) -> (A, B) {
    if size < WORTH_SHARING {
        return (a(), b());
    }
    // The first job stays on this thread, whose cache holds what came before.
    let mut second = None;
    let first = rayon::in_place_scope(|scope| {
        scope.spawn(|_| second = Some(b()));
        a()
    });
    (first, second.expect("a scope waits for its jobs"))
}
