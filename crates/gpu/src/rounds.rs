//! Runs a batch on a card: its searches, in rounds of bounded length, and then the join.
//!
//! A *task* is one slice of one search, and has a workgroup to itself. A task that runs out of turns stores its table
//! and its threads' stacks, in a *slot* that it keeps, and goes on in the next round beside new tasks.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use bytemuck::{Pod, Zeroable};
use queens_core::CardError;
use wgpu::Buffer;

use crate::batch::Batch;
use crate::device::Device;
use crate::pace::Pace;
use crate::shaders::Shaders;

/// A thread's stack in a slot: eight nodes of four words.
const STACK_BYTES: u64 = 8 * 16;

/// A `Task` of `search.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Task {
    search: u32,
    slice: u32,
    slot: u32,
    next_root: u32,
    turns: u32,
}

/// A `Report` of `search.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Report {
    next_root: u32,
    turns: u32,
    is_unfinished: u32,
    balance: u32,
}

/// A batch's arrays, on the card.
pub(crate) struct Uploaded {
    searches: Buffer,
    roots: Buffer,
    entries: Buffer,
    joins: Buffer,
    terms: Buffer,
    /// The searches' numbers, longest first, so that a round's workgroups are alike and the last ones end together.
    order: Vec<u32>,
}

impl Uploaded {
    pub(crate) fn new(device: &Device, batch: &Batch) -> Self {
        let mut order = Vec::from_iter(0..batch.searches.len() as u32);
        order.sort_by_cached_key(|&number| {
            let search = &batch.searches[number as usize];
            Reverse(u64::from(search.roots.len) << (2 * search.frame.levels))
        });
        Self {
            searches: device.filled(&batch.searches),
            roots: device.filled(&batch.roots),
            entries: device.filled(&batch.entries),
            joins: device.filled(&batch.joins),
            terms: device.filled(&batch.terms),
            order,
        }
    }
}

/// What one batch at a time has the use of.
pub(crate) struct Rounds {
    tables: Buffer,
    slots: Buffer,
    pace: Pace,
}

impl Rounds {
    pub(crate) fn new(device: &Device) -> Self {
        Self { tables: device.empty(STACK_BYTES), slots: device.empty(STACK_BYTES), pace: Pace::new() }
    }

    /// Each leg's sum, or `None` for one with a table that failed its check. There are none if `stop` was raised.
    pub(crate) fn count(
        &mut self,
        device: &Device,
        shaders: &Shaders,
        (batch, uploaded): (&Batch, &Uploaded),
        stop: &AtomicBool,
    ) -> Result<Option<Vec<Option<u128>>>, CardError> {
        let Uploaded { searches, roots, entries, joins, terms, order } = uploaded;
        let slot_bytes = STACK_BYTES * u64::from(shaders.threads);
        let slots = (order.len() as u64 * u64::from(shaders.slices)).min(device.largest_buffer() / slot_bytes);
        grow(device, &mut self.slots, slots * slot_bytes);
        grow(device, &mut self.tables, 4 * u64::from(batch.table_words));

        let mut waiting = order.iter().flat_map(|&search| (0..shaders.slices).map(move |slice| (search, slice)));
        let (mut free, mut begun) = (Vec::from_iter(0..slots as u32), Vec::<Task>::new());
        let mut is_sound = vec![true; batch.joins.len()];
        loop {
            let (groups, turns) = (self.pace.groups(), self.pace.turns);
            while begun.len() < groups
                && let Some(&slot) = free.last()
                && let Some((search, slice)) = waiting.next()
            {
                free.pop();
                begun.push(Task { search, slice, slot, next_root: 0, turns });
            }
            if begun.is_empty() {
                break;
            }
            if stop.load(Ordering::Relaxed) {
                return Ok(None);
            }
            let tasks = Vec::from_iter(begun.drain(..groups.min(begun.len())).map(|task| Task { turns, ..task }));
            let (inputs, began) = ([searches, roots, entries, &self.tables, &self.slots], Instant::now());
            let reports: Vec<Report> =
                device.dispatch(&shaders.search, tasks.len(), &[&inputs[..], &[&device.filled(&tasks)]].concat())?;
            self.pace.learn(tasks.len(), reports.iter().map(|report| u64::from(report.turns)).sum(), began.elapsed());

            for (task, report) in tasks.into_iter().zip(reports) {
                // A report of zeros is that of a workgroup that never ran.
                let is_balanced = report.balance == 0 && report.turns > 0;
                is_sound[batch.searches[task.search as usize].leg as usize] &= is_balanced;
                match is_balanced && report.is_unfinished != 0 {
                    true => begun.push(Task { next_root: report.next_root, ..task }),
                    false => free.push(task.slot),
                }
            }
        }

        let sums: Vec<[u32; 3]> =
            device.dispatch(&shaders.join, is_sound.len(), &[joins, terms, entries, &self.tables])?;
        let whole = |pieces: [u32; 3]| pieces.iter().rev().fold(0, |sum, &piece| (sum << 16) + u128::from(piece));
        Ok(Some(sums.into_iter().zip(is_sound).map(|(pieces, is_sound)| is_sound.then(|| whole(pieces))).collect()))
    }
}

/// Replaces a buffer that has fewer than `bytes`, and loses what it held.
fn grow(device: &Device, buffer: &mut Buffer, bytes: u64) {
    if buffer.size() < bytes {
        buffer.destroy();
        *buffer = device.empty(bytes.next_power_of_two().min(device.largest_buffer()));
    }
}
