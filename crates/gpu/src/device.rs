//! An open adapter: buffers, dispatches, and the failures that wgpu would otherwise turn into panics.

use std::error::Error;
use std::sync::{Arc, OnceLock, mpsc};
use std::time::{Duration, Instant};

use bytemuck::Pod;
use queens_core::CardError;
use wgpu::wgt::PollType;
use wgpu::{Buffer, BufferUsages as Use, ComputePipeline, Features};

use crate::Adapter;

/// A dispatch is meant to take a tenth of a second. A card that is silent for this long has hung.
const PATIENCE: Duration = Duration::from_secs(120);

pub(crate) struct Device {
    pub(crate) adapter: &'static Adapter,
    pub(crate) handle: wgpu::Device,
    queue: wgpu::Queue,
    /// The first thing that went wrong. After it, nothing more is taken from this device.
    failure: Arc<OnceLock<String>>,
    /// What the driver said, if the device has been lost. That explains whatever else goes wrong.
    loss: Arc<OnceLock<String>>,
}

impl Device {
    pub(crate) fn open(adapter: &'static Adapter) -> Result<Self, CardError> {
        let wanted = wgpu::DeviceDescriptor {
            required_features: adapter.handle.features() & (Features::SUBGROUP | Features::SUBGROUP_BARRIER),
            required_limits: adapter.handle.limits(),
            ..Default::default()
        };
        let (handle, queue) = pollster::block_on(adapter.handle.request_device(&wanted))
            .map_err(|error| CardError::Failed { card: adapter.to_string(), cause: root_cause(&error) })?;
        let [failure, loss] = <[Arc<OnceLock<String>>; 2]>::default();
        let (on_error, on_loss) = (Arc::clone(&failure), Arc::clone(&loss));
        handle.on_uncaptured_error(Arc::new(move |error| {
            on_error.get_or_init(|| match error {
                wgpu::Error::OutOfMemory { .. } => "it has too little free memory; a count needs up to 1 GB".into(),
                error => root_cause(&error),
            });
        }));
        handle.set_device_lost_callback(move |_, detail| _ = on_loss.set(detail));
        Ok(Self { adapter, handle, queue, failure, loss })
    }

    /// Refuses if anything has gone wrong so far.
    pub(crate) fn check(&self) -> Result<(), CardError> {
        self.failure.get().or(self.loss.get()).map_or(Ok(()), |cause| Err(self.fail(cause)))
    }

    /// Gives the device up, for this cause unless there was an earlier one.
    pub(crate) fn fail(&self, cause: &str) -> CardError {
        // A loss is told only to one who polls.
        let _ = self.poll(PollType::Poll);
        let cause = match (self.failure.get_or_init(|| cause.into()), self.loss.get()) {
            (cause, None) => cause.clone(),
            (_, Some(detail)) if detail.is_empty() => "the device was lost".into(),
            (_, Some(detail)) => format!("the device was lost ({detail})"),
        };
        CardError::Failed { card: self.adapter.to_string(), cause }
    }

    /// wgpu's own `poll` panics where a device is lost, and that of its core returns the error.
    fn poll(&self, how: PollType<u64>) -> Result<(), String> {
        let core = self.handle.as_core().expect("this is not a web page");
        core.poll(how).map(drop).map_err(|error| root_cause(&error))
    }

    /// The most bytes that a shader's buffer is given: what the card allows, but no more than a small card has to spare.
    pub(crate) fn largest_buffer(&self) -> u64 {
        self.handle.limits().max_storage_buffer_binding_size.min(256 << 20)
    }

    /// A buffer of zeros for a shader.
    pub(crate) fn empty(&self, bytes: u64) -> Buffer {
        self.buffer(bytes, Use::STORAGE | Use::COPY_SRC | Use::COPY_DST)
    }

    /// A buffer for a shader, with these contents.
    pub(crate) fn filled<T: Pod>(&self, contents: &[T]) -> Buffer {
        let buffer = self.empty(size_of_val(contents).max(size_of::<T>()) as u64);
        self.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(contents));
        buffer
    }

    /// Runs `groups` workgroups of a shader, and waits for them. The shader has the `inputs` as its first bindings, and
    /// then an array with one `T` for each workgroup, which is returned.
    pub(crate) fn dispatch<T: Pod>(
        &self,
        shader: &ComputePipeline,
        groups: usize,
        inputs: &[&Buffer],
    ) -> Result<Vec<T>, CardError> {
        let bytes = (groups * size_of::<T>()) as u64;
        let (output, copy) = (self.empty(bytes), self.buffer(bytes, Use::MAP_READ | Use::COPY_DST));
        let bind = |(binding, buffer)| wgpu::BindGroupEntry { binding, resource: Buffer::as_entire_binding(buffer) };
        let entries = Vec::from_iter((0..).zip(inputs.iter().copied().chain([&output])).map(bind));
        let layout = shader.get_bind_group_layout(0);
        let bindings = self.handle.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &layout,
            entries: &entries,
        });

        let mut encoder = self.handle.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(shader);
        pass.set_bind_group(0, &bindings, &[]);
        pass.dispatch_workgroups(groups as u32, 1, 1);
        drop(pass);
        encoder.copy_buffer_to_buffer(&output, 0, &copy, 0, bytes);
        self.queue.submit([encoder.finish()]);
        self.read(&copy)
    }

    fn buffer(&self, size: u64, usage: Use) -> Buffer {
        self.handle.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
    }

    fn read<T: Pod>(&self, buffer: &Buffer) -> Result<Vec<T>, CardError> {
        let (tell, told) = mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |mapped| _ = tell.send(mapped));
        let began = Instant::now();
        let mapped = loop {
            let wait = PollType::Wait { submission_index: None, timeout: Some(PATIENCE) };
            self.poll(wait).map_err(|cause| self.fail(&cause))?;
            self.check()?;
            match told.try_recv() {
                Ok(mapped) => break mapped,
                Err(_) if began.elapsed() > PATIENCE => return Err(self.fail("it has stopped answering")),
                Err(_) => std::thread::yield_now(),
            }
        };
        mapped.map_err(|error| self.fail(&root_cause(&error)))?;
        let bytes = buffer.get_mapped_range(..).map_err(|error| self.fail(&root_cause(&error)))?;
        Ok(bytemuck::pod_collect_to_vec(&bytes[..]))
    }
}

fn root_cause(error: &dyn Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}
