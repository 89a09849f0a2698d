//! The criterion suite, over whatever `queens::strategies()` lists. Its ids are:
//!
//! ```text
//! strategies/bitmask/12        one thread, by size
//! threads/split-n17/4          one size, by threads
//! kernels/split-n16/avx2       one size and one thread, by kernel
//! first/repair/1000000         one solution on one thread, by size, over `queens::finders()`
//! ```

mod case;
mod first;
mod sizes;

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, iter};

use case::Case;
use criterion::measurement::WallTime;
use criterion::{AxisScale, BenchmarkGroup, BenchmarkId, Criterion, PlotConfiguration, SamplingMode};
use queens::Control;
use queens::{Ability, Kernel};

fn main() {
    // These are defaults, which criterion's own flags override. They make a case take about three seconds.
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(400))
        .measurement_time(Duration::from_millis(1600))
        .nresamples(20_000)
        .configure_from_args();
    let alone = Control::new();
    let ladders: Vec<Vec<Case>> = queens::strategies().iter().map(|&strategy| sizes::climb(strategy, &alone)).collect();

    let has_run = [
        strategies(&mut criterion, &ladders, &alone),
        threads(&mut criterion, &ladders),
        kernels(&mut criterion, &ladders, &alone),
        first::bench(group(&mut criterion, "first"), &alone),
    ];
    criterion.final_summary();
    let page = criterion_home().join("report").join("index.html");
    if has_run.contains(&true) && page.exists() {
        eprintln!("Criterion's comparison page, with a plot for each group: {}", page.display());
    }
}

fn strategies(criterion: &mut Criterion, ladders: &[Vec<Case>], alone: &Control<'_>) -> bool {
    let (mut group, mut has_run) = (group(criterion, "strategies"), false);
    group.plot_config(PlotConfiguration::default().summary_scale(AxisScale::Logarithmic));
    for case in ladders.iter().flatten().filter(|case| sizes::is_benchmarked(case.job.n)) {
        has_run |= case.bench(&mut group, BenchmarkId::new(case.name(), case.job.n), alone);
    }
    has_run
}

/// The strategies that are built for threads, each at its largest size.
fn threads(criterion: &mut Criterion, ladders: &[Vec<Case>]) -> bool {
    let (mut group, mut has_run) = (group(criterion, "threads"), false);
    let most = queens::default_threads();
    for threads in iter::successors(Some(1), |&threads| (threads < most).then(|| most.min(2 * threads))) {
        let control = Control::new().with_threads(threads);
        if control.threads() < threads {
            break;
        }
        for case in ladders
            .iter()
            .filter_map(|ladder| ladder.last())
            .filter(|case| !case.strategy.about().can(Ability::InOrder))
        {
            has_run |= case.bench(&mut group, BenchmarkId::new(case.name_and_size(), threads), &control);
        }
    }
    has_run
}

/// The strategies that have kernels, a size below their largest, since the portable kernel is several times slower.
fn kernels(criterion: &mut Criterion, ladders: &[Vec<Case>], alone: &Control<'_>) -> bool {
    let (mut group, mut has_run) = (group(criterion, "kernels"), false);
    let cases = ladders.iter().filter_map(|ladder| ladder.iter().nth_back(1));
    for case in cases.filter(|case| case.strategy.about().uses_kernels) {
        for kernel in Kernel::available() {
            let case = Case { job: case.job.with_kernel(kernel), ..*case };
            has_run |= case.bench(&mut group, BenchmarkId::new(case.name_and_size(), kernel.name()), alone);
        }
    }
    has_run
}

fn group<'a>(criterion: &'a mut Criterion, name: &str) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(name);
    // Linear sampling would run the longest cases 55 times.
    group.sampling_mode(SamplingMode::Flat);
    group
}

/// Where criterion writes, which it does not tell.
fn criterion_home() -> PathBuf {
    let in_target = || Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("criterion");
    env::var_os("CRITERION_HOME").map_or_else(in_target, PathBuf::from)
}
