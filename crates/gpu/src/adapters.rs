//! The machine's graphics cards, and which of them can count. Nothing here runs until a card is asked for.

use std::fmt;
use std::sync::LazyLock;

use queens_core::{CardError, Cards};
use wgpu::{Backends, DeviceType, Features, InstanceDescriptor, InstanceFlags};

/// Set to 1, it lets an adapter count that is only a program on the processor.
const SOFTWARE: &str = "QUEENS_SOFTWARE_GPU";
/// The bytes of workgroup memory that the search needs for its queues and a slice of its table.
pub(crate) const LEAST_MEMORY: u32 = 32 << 10;

/// A graphics card, or a program that stands in for one. It is shown as `card 0 (its name)`.
#[derive(Debug)]
pub struct Adapter {
    number: usize,
    info: wgpu::AdapterInfo,
    obstacle: Option<String>,
    pub(crate) handle: wgpu::Adapter,
}

impl Adapter {
    /// The number by which [`Cards`] chooses it.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Its name, the interface through which it is reached, and how many lanes its subgroups have.
    pub fn description(&self) -> String {
        let wgpu::AdapterInfo { name, backend, subgroup_min_size: least, subgroup_max_size: most, .. } = &self.info;
        let lanes = if least == most { least.to_string() } else { format!("{least} to {most}") };
        format!("{name}, by {backend}, with {lanes} lanes")
    }

    /// Why it cannot count, if it cannot.
    pub fn obstacle(&self) -> Option<&str> {
        self.obstacle.as_deref()
    }

    pub(crate) fn most_lanes(&self) -> u32 {
        self.info.subgroup_max_size
    }
}

impl fmt::Display for Adapter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "card {} ({})", self.number, self.info.name)
    }
}

/// Every adapter on this machine, whether it can count or not.
pub fn adapters() -> &'static [Adapter] {
    static ADAPTERS: LazyLock<Vec<Adapter>> = LazyLock::new(|| {
        // One card may be reached through two interfaces, so take the first through which any card can count.
        let mut found = Vec::new();
        for backends in [Backends::METAL, Backends::VULKAN, Backends::DX12] {
            let more = reached_by(backends);
            if more.iter().any(|adapter| adapter.obstacle.is_none()) {
                return more;
            }
            found = if found.is_empty() { more } else { found };
        }
        found
    });
    &ADAPTERS
}

fn reached_by(backends: Backends) -> Vec<Adapter> {
    let flags = InstanceFlags::empty();
    let instance =
        wgpu::Instance::new(InstanceDescriptor { backends, flags, ..InstanceDescriptor::new_without_display_handle() });
    let handles = pollster::block_on(instance.enumerate_adapters(backends));
    let describe = |(number, handle): (usize, wgpu::Adapter)| Adapter {
        number,
        info: handle.get_info(),
        obstacle: obstacle(&handle),
        handle,
    };
    handles.into_iter().enumerate().map(describe).collect()
}

fn obstacle(adapter: &wgpu::Adapter) -> Option<String> {
    let memory = adapter.limits().max_compute_workgroup_storage_size;
    if adapter.get_info().device_type == DeviceType::Cpu && std::env::var_os(SOFTWARE).is_none_or(|set| set != "1") {
        Some(format!("it is software, far slower than the processor's own kernels; {SOFTWARE}=1 allows it"))
    } else if !adapter.features().contains(Features::SUBGROUP) {
        Some("its driver offers no subgroup operations".into())
    } else if memory < LEAST_MEMORY {
        Some(format!("its workgroups have {} kB of memory, and need {}", memory >> 10, LEAST_MEMORY >> 10))
    } else {
        None
    }
}

/// The adapters that `cards` names, of which there is at least one, and all of which can count.
pub fn chosen(cards: Cards) -> Result<Vec<&'static Adapter>, CardError> {
    let all = adapters();
    let refusal = |adapter: &Adapter| adapter.obstacle().map(|why| format!("{adapter} cannot count: {why}"));
    let Some(numbers) = cards.numbers() else {
        let able = Vec::from_iter(all.iter().filter(|adapter| adapter.obstacle.is_none()));
        if !able.is_empty() {
            return Ok(able);
        }
        let causes = match all {
            [] => "it needs a driver for Vulkan, Metal or Direct3D 12".into(),
            _ => Vec::from_iter(all.iter().filter_map(refusal)).join(". "),
        };
        return Err(CardError::Missing(format!("no graphics card was found to count on: {causes}")));
    };
    let numbered = |number: usize| {
        let missing = || format!("there is no graphics card {number}; `queens strategies` lists those that were found");
        let adapter = all.get(number).ok_or_else(missing)?;
        refusal(adapter).map_or(Ok(adapter), Err)
    };
    numbers.into_iter().map(numbered).collect::<Result<_, _>>().map_err(CardError::Missing)
}
