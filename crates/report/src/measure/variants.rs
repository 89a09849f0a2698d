//! Runs one size of each strategy again on more threads, and on the processor's other kernels.

use std::iter;

use queens_core::Kernel;
use queens_run::Control;

use super::Bench;
use super::case::{Case, Subject};
use crate::results::{Status, VARIANT_ALLOWANCE};

/// The size for kernels leaves room in the budget for one that is this much slower.
const SLOWEST_KERNEL: f64 = 8.0;

/// Pools of 2, 4, 8 … threads, up to the number asked for.
pub(super) fn pools(bench: &Bench<'_>) -> Vec<Control<'static>> {
    let most = bench.options.threads;
    let doubling = iter::successors(Some(1), |&threads| (threads < most).then(|| most.min(threads * 2)));
    let mut pools: Vec<Control<'static>> = Vec::new();
    for threads in doubling.skip(1) {
        let pool = Control::new().with_threads(threads);
        let shortfall = pool.shortfalls().first().copied();
        if pool.threads() > pools.last().map_or(1, Control::threads) {
            pools.push(pool);
        }
        if let Some(shortfall) = shortfall {
            bench.warn(shortfall.to_string());
            break;
        }
    }
    pools
}

pub(super) fn measure<'a>(bench: &Bench<'_>, climbed: &[Case<'a>], pools: &'a [Control<'static>]) -> Vec<Case<'a>> {
    let mut variants = Vec::new();
    for climb in climbed.chunk_by(|one, next| one.row.strategy == next.row.strategy) {
        let timed: Vec<&Case<'_>> = climb.iter().filter(|case| case.row.status == Status::Ok).collect();
        let (Some(smallest), Some(largest)) = (timed.first(), timed.last()) else { continue };
        let Subject::Strategy { strategy, pool, kernel } = climb[0].subject else { continue };
        // More threads add nothing to a card.
        for pool in pools.iter().filter(|_| !kernel.is_gpu()) {
            variants.extend(vary(bench, largest, Subject::Strategy { strategy, pool, kernel }));
        }
        let leaves_room = |case: &&&Case<'_>| case.row.median().is_some_and(|t| t * SLOWEST_KERNEL <= bench.budget());
        let base = timed.iter().rfind(leaves_room).unwrap_or(smallest);
        for kernel in Kernel::available().filter(|&other| strategy.about().uses_kernels && other != kernel) {
            variants.extend(vary(bench, base, Subject::Strategy { strategy, pool, kernel }));
        }
    }
    variants
}

fn vary<'a>(bench: &Bench<'_>, base: &Case<'_>, subject: Subject<'a>) -> Option<Case<'a>> {
    if bench.is_stopped() {
        return None;
    }
    let mut case = Case::new(subject, base.row.n, base.expected).start(bench, VARIANT_ALLOWANCE * bench.budget())?;
    case.complain(bench);
    if case.row.status == Status::Ok {
        // Neither threads nor kernels change the tree.
        (case.row.nodes, case.row.checks) = (base.row.nodes, base.row.checks);
    }
    Some(case)
}
