//! Times pixelstage's headless cases on a real GPU with timestamp queries, beside a plain copy and
//! SDL3, and prints one table.

use std::error::Error;
use std::process::{Command, Stdio};
use std::time::Instant;

use pixelstage::wgpu::{self, CommandEncoder, TextureUsages};
use pixelstage::{Connection, Policy, Renderer, Size, View};
use pixelstage_peers::{Art, Case, Scene};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Bgra8Unorm;
const RUNS: u32 = 201;

struct Timer {
    device: wgpu::Device,
    queue: wgpu::Queue,
}

impl Timer {
    /// The medians in µs of the GPU's time for what `record` records, and of the time from that
    /// call until the GPU is idle.
    fn time(
        &self,
        scene: &mut Scene,
        mut record: impl FnMut(&Scene, &mut CommandEncoder),
    ) -> Result<[f64; 2], Box<dyn Error>> {
        let Self { device, queue } = self;
        let count = 2 * RUNS;
        let queries = device.create_query_set(&wgpu::QuerySetDescriptor {
            label: None,
            ty: wgpu::QueryType::Timestamp,
            count,
        });
        let mut frames = Vec::new();
        for run in 0..RUNS {
            scene.set_frame(run);
            let started = Instant::now();
            let mut encoder = device.create_command_encoder(&Default::default());
            encoder.write_timestamp(&queries, 2 * run);
            record(scene, &mut encoder);
            encoder.write_timestamp(&queries, 2 * run + 1);
            queue.submit([encoder.finish()]);
            device.poll(wgpu::PollType::wait_indefinitely())?;
            frames.push(started.elapsed().as_secs_f64() * 1e6);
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
        let period = f64::from(queue.get_timestamp_period()) / 1e3;
        let on_gpu = stamps.chunks(2).map(|pair| (pair[1] - pair[0]) as f64 * period).collect();
        Ok([on_gpu, frames].map(|mut times: Vec<f64>| {
            times.sort_by(f64::total_cmp);
            times[times.len() / 2]
        }))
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

/// SDL3's frame in µs. It has no timestamps, and chooses its GPU by itself.
fn sdl3(case: &str, variant: &str) -> Result<f64, Box<dyn Error>> {
    let mut command = Command::new(std::env::current_exe()?.with_file_name("sdl3"));
    let output =
        command.args([case, variant]).stdin(Stdio::null()).stderr(Stdio::inherit()).output()?;
    let line = String::from_utf8(output.stdout)?;
    let (ms, _) = line.split_once(' ').filter(|_| output.status.success()).ok_or("failed")?;
    Ok(ms.parse::<f64>()? * 1e3)
}

fn main() -> Result<(), Box<dyn Error>> {
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let Connection { adapter, .. } = pollster::block_on(Connection::open(&instance, None))?;
    let required_features =
        wgpu::Features::TIMESTAMP_QUERY | wgpu::Features::TIMESTAMP_QUERY_INSIDE_ENCODERS;
    let (device, queue) = pollster::block_on(
        adapter.request_device(&wgpu::DeviceDescriptor { required_features, ..Default::default() }),
    )?;
    let (timer, info) = (Timer { device, queue }, adapter.get_info());
    println!("{}, {}, {}. Medians in µs.\n", info.name, info.driver_info, info.backend);
    println!(
        "| case | on the GPU | ÷ a copy of the screen | whole frame | SDL3's on GL | on its GPU API | the better ÷ ours |"
    );
    println!("|---|---|---|---|---|---|---|");

    for (name, case) in Case::ALL.into_iter().filter(|case| {
        !(case.1.is_recording() || case.1 == Case::Startup || case.0.starts_with(Case::CPU_ONLY))
    }) {
        let (mut scene, mut renderer) =
            (Scene::new(case), Renderer::new(&timer.device, &timer.queue));
        let art = Art::new(&mut renderer.store, &scene)?;
        let [canvas, screen] =
            [case.canvas(), case.screen()].map(|[width, height]| Size::new(width, height));
        let [texture, spare] = [0; 2].map(|_| timer.texture(case.screen()));
        let target = texture.create_view(&Default::default());
        let [copy, _] = timer.time(&mut scene, |_, encoder| {
            encoder.copy_texture_to_texture(
                texture.as_image_copy(),
                spare.as_image_copy(),
                texture.size(),
            );
        })?;
        let fractional = Size::new(screen.width - 16, screen.height - 9);
        let screens = [(screen, ""), (fractional, ", fractional")];
        for (screen, kind) in &screens[..1 + usize::from(case.is_final_pass())] {
            let mut view = View::new(Policy::fit(canvas), FORMAT);
            let [gpu, frame] = timer.time(&mut scene, |scene, encoder| {
                if view.layout().is_none() || !case.is_final_pass() {
                    art.draw(view.begin(*screen).expect("a valid layout"), scene);
                    view.prepare(&mut renderer, encoder).expect("a valid frame");
                }
                view.render_to(encoder, &target);
            })?;
            let peers = ["headless-opengl", "headless-gpu"].map(|variant| {
                let time = (!case.is_final_pass()).then(|| sdl3(name, variant))?;
                time.inspect_err(|error| eprintln!("SDL3, {variant}, {name}: {error}")).ok()
            });
            let [gl, api] = peers.map(|time| time.map_or(String::new(), |it| format!("{it:.0}")));
            let best = peers.into_iter().flatten().reduce(f64::min);
            let ratio = best.map_or(String::new(), |it| format!("{:.2}", it / frame));
            println!(
                "| `{name}`{kind} | {gpu:.0} | {:.2} | {frame:.0} | {gl} | {api} | {ratio} |",
                gpu / copy
            );
        }
    }
    Ok(())
}
