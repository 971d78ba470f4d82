//! Times pixelstage's headless cases on a real GPU with timestamp queries, beside a plain copy.

use std::error::Error;

use pixelstage::wgpu::{self, CommandEncoder, TextureUsages};
use pixelstage::{Policy, Renderer, Size, View};
use pixelstage_peers::{Art, Case, Scene};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Bgra8Unorm;
const RUNS: u32 = 201;

struct Timer {
    device: wgpu::Device,
    queue: wgpu::Queue,
}

impl Timer {
    /// Prints the median and the quartiles of the GPU's time for what `record` records.
    fn time(
        &self,
        name: &str,
        mut record: impl FnMut(u32, &mut CommandEncoder),
    ) -> Result<(), Box<dyn Error>> {
        let Self { device, queue } = self;
        let count = 2 * RUNS;
        let queries = device.create_query_set(&wgpu::QuerySetDescriptor {
            label: None,
            ty: wgpu::QueryType::Timestamp,
            count,
        });
        for run in 0..RUNS {
            let mut encoder = device.create_command_encoder(&Default::default());
            encoder.write_timestamp(&queries, 2 * run);
            record(run, &mut encoder);
            encoder.write_timestamp(&queries, 2 * run + 1);
            queue.submit([encoder.finish()]);
            device.poll(wgpu::PollType::wait_indefinitely())?;
        }
        let size = 8 * u64::from(count);
        let buffer = |usage| {
            device.create_buffer(&wgpu::BufferDescriptor {
                label: None,
                size,
                usage,
                mapped_at_creation: false,
            })
        };
        let resolved = buffer(wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC);
        let readable = buffer(wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST);
        let mut encoder = device.create_command_encoder(&Default::default());
        encoder.resolve_query_set(&queries, 0..count, &resolved, 0);
        encoder.copy_buffer_to_buffer(&resolved, 0, &readable, 0, size);
        encoder.map_buffer_on_submit(&readable, wgpu::MapMode::Read, .., drop);
        queue.submit([encoder.finish()]);
        device.poll(wgpu::PollType::wait_indefinitely())?;
        let stamps: Vec<u64> = readable
            .get_mapped_range(..)?
            .as_chunks()
            .0
            .iter()
            .map(|it| u64::from_le_bytes(*it))
            .collect();
        let mut ticks: Vec<u64> = stamps.chunks(2).map(|pair| pair[1] - pair[0]).collect();
        ticks.sort_unstable();
        let [low, median, high] = [1, 2, 3].map(|quarter| {
            ticks[ticks.len() * quarter / 4] as f32 * queue.get_timestamp_period() / 1e3
        });
        println!("{name:<28}{median:>9.1} µs  ({low:.1} to {high:.1})");
        Ok(())
    }

    fn texture(&self, [width, height]: [u32; 2]) -> wgpu::Texture {
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: TextureUsages::RENDER_ATTACHMENT
                | TextureUsages::COPY_SRC
                | TextureUsages::COPY_DST,
            view_formats: &[],
        })
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    println!("{} ({})", adapter.get_info().name, adapter.get_info().driver_info);
    let required_features =
        wgpu::Features::TIMESTAMP_QUERY | wgpu::Features::TIMESTAMP_QUERY_INSIDE_ENCODERS;
    let (device, queue) = pollster::block_on(
        adapter.request_device(&wgpu::DeviceDescriptor { required_features, ..Default::default() }),
    )?;
    let timer = Timer { device, queue };

    for (name, case) in Case::ALL.into_iter().filter(|case| {
        !(case.1.is_recording() || case.1 == Case::Startup || case.0.starts_with(Case::CPU_ONLY))
    }) {
        let (mut scene, mut renderer) =
            (Scene::new(case), Renderer::new(&timer.device, &timer.queue));
        let (art, texture) = (Art::new(&mut renderer.store, &scene)?, timer.texture(case.screen()));
        let [canvas, screen] =
            [case.canvas(), case.screen()].map(|[width, height]| Size::new(width, height));
        let target = texture.create_view(&Default::default());
        let mut time = |name: &str, screen: Size| {
            let mut view = View::new(Policy::fit(canvas), FORMAT);
            timer.time(name, |run, encoder| {
                if run == 0 || !case.is_final_pass() {
                    scene.set_frame(run);
                    art.draw(view.begin(screen).expect("a valid layout"), &scene);
                    view.prepare(&mut renderer, encoder).expect("a valid frame");
                }
                view.render_to(encoder, &target);
            })
        };
        time(name, screen)?;
        if case.is_final_pass() {
            time(&format!("{name}, fractional"), Size::new(screen.width - 16, screen.height - 9))?;
            let copy = timer.texture(case.screen());
            timer.time(&format!("{name}, a plain copy"), |_, encoder| {
                encoder.copy_texture_to_texture(
                    texture.as_image_copy(),
                    copy.as_image_copy(),
                    texture.size(),
                );
            })?;
        }
    }
    Ok(())
}
