//! How many of the processor's cores one graphics card is worth, by each of several tunings. It takes two minutes.
//!
//!     cargo bench --package queens-gpu [-- CARD]

use std::error::Error;
use std::sync::Mutex;
use std::time::Duration;

use queens_core::{Cards, Kernel, Plan};
use queens_gpu::{OnCards, Tuning, chosen};
use queens_run::{Control, default_threads};
use queens_split::Units;

const SIZES: [usize; 2] = [24, 28];
const TUNINGS: [&str; 10] = [
    "",
    "threads=128",
    "threads=512",
    "leaves=1",
    "leaves=3",
    "leaves=4",
    "merged=0,leaves=1",
    "merged=0",
    "sliced=1",
    "checked=1",
];
const SAMPLING: Duration = Duration::from_secs(4);
/// Each tuning counts this many whole units of n = 20 beside the processor, and has its trial on each of the sizes.
const CHECKED_UNITS: u64 = 16;

fn main() -> Result<(), Box<dyn Error>> {
    let named = std::env::args().skip(1).find_map(|word| word.parse().ok());
    let adapter = match chosen(named.unwrap_or(Cards::ALL)) {
        Ok(adapters) => adapters[0],
        Err(missing) if named.is_none() => {
            println!("Nothing to time: {missing}");
            return Ok(());
        }
        Err(missing) => return Err(missing.into()),
    };
    let (card, control) = (adapter.number().to_string().parse()?, Control::new().with_threads(default_threads()));
    println!(
        "{}, fed by {} threads, against one core with {}",
        adapter.description(),
        control.threads(),
        Kernel::best().name()
    );

    let seconds = |plan: &dyn Plan, control: &Control| {
        control.estimate_core_seconds(plan, SAMPLING, 0).map(|time| time.estimate / control.threads() as f64)
    };
    let mut core_seconds = Vec::new();
    for n in SIZES {
        core_seconds.push(seconds(&Units::new(n, Kernel::best()), &Control::new())?);
    }
    let right = sum_of_first_units(&Units::new(20, Kernel::best()), &control)?;

    let mut best = (0.0, Tuning::default());
    for tuning in TUNINGS {
        let tuning: Tuning = tuning.parse()?;
        if sum_of_first_units(&OnCards::new(20, card, tuning)?, &control)? != right {
            return Err(format!("{adapter} miscounts with {tuning}").into());
        }
        let mut cores = 0.0;
        print!("{tuning}  agrees");
        for (n, core_seconds) in SIZES.into_iter().zip(&core_seconds) {
            let (plan, warm_up) = (OnCards::new(n, card, tuning)?, Duration::ZERO);
            control.estimate_core_seconds(&plan, warm_up, 1)?;
            let card_seconds = seconds(&plan, &control)?;
            cores = core_seconds / card_seconds;
            print!("  n = {n}: {card_seconds:.3e} s, {cores:7.2} cores");
        }
        println!();
        best = if cores > best.0 { (cores, tuning) } else { best };
    }
    println!("Fastest at n = {}, worth {:.2} cores: QUEENS_GPU_TUNING={}", SIZES[1], best.0, best.1);
    Ok(())
}

fn sum_of_first_units(plan: &dyn Plan, control: &Control) -> Result<u128, Box<dyn Error>> {
    let (left, mut sum) = (Mutex::new(0..CHECKED_UNITS), 0);
    control.count_units(plan, &|| left.lock().ok()?.next(), false, &mut |counted| sum += counted.sum)?;
    Ok(sum)
}
