//! Work on many files, which the `rayon` feature spreads over all cores.

#[cfg(feature = "rayon")]
use rayon::prelude::*;

/// `work` on each of `items` and its index, in their order.
pub(crate) fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(usize, &T) -> R + Sync) -> Vec<R> {
    // The few files that take long lie side by side, so none may share a batch.
    #[cfg(feature = "rayon")]
    let each = items.par_iter().with_max_len(1);
    #[cfg(not(feature = "rayon"))]
    let each = items.iter();
    each.enumerate().map(|(index, item)| work(index, item)).collect()
}
