//! The two shaders, compiled for one size of board, one tuning and one card.

#![allow(unsafe_code)]

use queens_core::CardError;
use wgpu::{ComputePipeline, Features, ShaderRuntimeChecks};

use crate::Tuning;
use crate::device::Device;

/// Each thread has two places in each of the two queues, of 12 and 8 bytes.
const QUEUE_BYTES_A_THREAD: u32 = 40;
/// More than the workgroup's few counters take.
const OTHER_BYTES: u32 = 128;

pub(crate) struct Shaders {
    pub(crate) search: ComputePipeline,
    pub(crate) join: ComputePipeline,
    /// Each search takes this many workgroups.
    pub(crate) slices: u32,
    /// The threads in each of them.
    pub(crate) threads: u32,
}

impl Shaders {
    pub(crate) fn compile(device: &Device, n: u32, tuning: Tuning) -> Result<Self, CardError> {
        let sliced = columns_to_slice(n, tuning, device.handle.limits().max_compute_workgroup_storage_size);
        let constants = [
            ("N", n),
            ("WHOLE_TABLE", table_words(n)),
            ("SLICED", sliced),
            ("THREADS", tuning.threads),
            ("LEAVES", tuning.leaves),
            ("MERGED", tuning.merged),
            ("COUNTER_BITS", tuning.counter_bits),
            ("MOST_LANES", device.adapter.most_lanes()),
        ];
        // Direct3D has no barrier for a subgroup, whose lanes there keep in step without one.
        let fence =
            if device.handle.features().contains(Features::SUBGROUP_BARRIER) { "subgroupBarrier();" } else { "" };
        let header = String::from_iter(constants.map(|(name, value)| format!("const {name} = {value}u;\n")))
            + &format!("fn fence() {{ {fence} }}\n");

        let [search, join] = [include_str!("search.wgsl"), include_str!("join.wgsl")]
            .map(|text| pipeline(&device.handle, header.clone() + text, tuning));
        device.check().map(|()| Self { search, join, slices: 1 << sliced, threads: tuning.threads })
    }
}

/// A table index has 14 bits, or n / 2 if that is more. Its lowest column follows from the others, and is left out.
fn table_words(n: u32) -> u32 {
    1 << ((n / 2).max(14) - 1)
}

/// How many columns a slice must fix, for its table to fit beside the queues in `memory` bytes.
fn columns_to_slice(n: u32, tuning: Tuning, memory: u32) -> u32 {
    let room = (memory - QUEUE_BYTES_A_THREAD * tuning.threads - OTHER_BYTES) / 4;
    table_words(n).ilog2().saturating_sub(room.ilog2()).max(tuning.sliced)
}

fn pipeline(device: &wgpu::Device, text: String, tuning: Tuning) -> ComputePipeline {
    let source = wgpu::ShaderModuleDescriptor { label: None, source: wgpu::ShaderSource::Wgsl(text.into()) };
    let checks = if tuning.checked == 1 { ShaderRuntimeChecks::checked() } else { ShaderRuntimeChecks::unchecked() };
    // SAFETY: every loop in the shaders ends: the search's within its round's turns. `Batch` and `Rounds` size each
    // buffer for the indices that they write, and a queue is stepped before it can hold two nodes for each lane.
    let module = unsafe { device.create_shader_module_trusted(source, checks) };
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &module,
        entry_point: None,
        // The search clears the few entries that it uses.
        compilation_options: wgpu::PipelineCompilationOptions {
            zero_initialize_workgroup_memory: false,
            ..Default::default()
        },
        cache: None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::adapters::LEAST_MEMORY;

    #[test]
    fn a_slice_and_the_queues_fit_in_any_workgroup_memory_from_the_least() {
        for (memory, threads) in
            [LEAST_MEMORY, 48 << 10, 64 << 10].into_iter().flat_map(|m| [128, 256, 512].map(|t| (m, t)))
        {
            for n in 12..=32 {
                let sliced = columns_to_slice(n, Tuning { threads, ..Tuning::default() }, memory);
                assert!(4 * (table_words(n) >> sliced) + 40 * threads + 16 <= memory && sliced < n / 2);
            }
        }
        let slices = |n, memory| 1 << columns_to_slice(n, Tuning::default(), memory);
        assert_eq!([slices(29, 48 << 10), slices(29, 32 << 10), slices(32, 32 << 10)], [1, 2, 8]);
    }
}
