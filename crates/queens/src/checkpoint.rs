//! Counts that are saved as they go, so that they can be stopped, resumed, and shared among machines.
//!
//! A [`Checkpoint`] is the file in which one [`Shard`] of a count is counted. A [`Run`] adds up the shards' files, and
//! an [`Audit`] checks them.
//! They are the same files that `queens count --checkpoint` writes.
//!
//! ```
//! use queens::checkpoint::{Checkpoint, Options, Run, Shard};
//! use queens::{Control, Job};
//!
//! # let scratch = tempfile::tempdir()?;
//! # let folder = scratch.path();
//! let control = Control::new().with_threads(2);
//! for number in 1..=3 {
//!     let options = Options::new().with_shard(Shard::new(number, 3)?);
//!     let path = folder.join(format!("q12-{number}.ckpt"));
//!     Checkpoint::open(path, Job::new(12), options, &control)?.count(&control)?;
//! }
//! assert_eq!(Run::read(&[folder], &control)?.solutions(false, &control)?, Some(14_200));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub use queens_checkpoint::{
    Audit, BadShard, Checkpoint, Drawn, Error, Fault, Findings, Header, Mismatch, Options, Part, Record, Residues, Run,
    Sample, Shard, ShardList, TotalCheck, symmetric_seconds,
};
