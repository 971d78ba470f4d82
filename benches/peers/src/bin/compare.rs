//! Runs every contender on every case in interleaved rounds, checks each one's picture on the X
//! server, prints a table and writes JSON. Called as `compare FRAMEBUFFER OUTPUT.json [CASE...]`.

use std::error::Error;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use pixelstage_peers::{CHECKED_FRAME, Case, Scene, reference};
use serde_json::json;

/// The name in the results, the program and its variant.
type Contender = (&'static str, &'static str, &'static str);

fn contenders(name: &str, case: Case) -> Vec<Contender> {
    let pixels = [("pixels", "pixels", "tuned"), ("pixels-default", "pixels", "default")];
    let others = [
        ("macroquad", "macroquad", ""),
        ("sdl3-gl", "sdl3", "opengl"),
        ("sdl3-gpu", "sdl3", "gpu"),
        ("sdl3-software", "sdl3", "software"),
    ];
    if name.starts_with(Case::CPU_ONLY) {
        return [&[("pixelstage", "ours", "gpu-path")], &others[..2]].concat();
    }
    let peers = match case {
        // pixels has no drawing calls, and only it lets its final pass be run alone.
        Case::Record => others.to_vec(),
        Case::RecordRotated
        | Case::Particles
        | Case::Smooth
        | Case::Gliding
        | Case::Lit
        | Case::Text => others[..3].to_vec(),
        Case::Present1080p | Case::Present4k => pixels.to_vec(),
        Case::Framebuffer | Case::Startup => [&pixels[..], &others].concat(),
        Case::Game | Case::Crowd | Case::CrowdSpread => {
            [&others[..], &[("pixels-cpu", "pixels", "tuned")]].concat()
        }
    };
    // The path that a real GPU takes, for the cases that time all of it.
    let times_window = !case.is_recording() && !case.is_final_pass();
    let gpu_path = times_window.then_some(("ours-gpu-path", "ours", "gpu-path"));
    // Bevy draws nothing on its first frames, so it has no time for `startup`.
    let suits_bevy = times_window && case.is_exact() && case != Case::Startup;
    let bevy = (cfg!(feature = "bevy") && suits_bevy).then_some(("bevy", "bevy", ""));
    [("pixelstage", "ours", "")].into_iter().chain(gpu_path).chain(peers).chain(bevy).collect()
}

/// The mean error of Xvfb's framebuffer, an XWD file, against `wanted` scaled to the case's screen.
fn error_in(framebuffer: &str, case: Case, wanted: &[[u8; 3]]) -> Result<f64, Box<dyn Error>> {
    let dump = std::fs::read(framebuffer)?;
    let field = |index: usize| u32::from_be_bytes(dump.as_chunks().0[index]) as usize;
    let (start, stride) = (field(0) + 12 * field(19), field(12));
    Ok(case.mean_error(&dump[start..], stride, wanted))
}

/// Milliseconds and peak MiB. Without a `picture` to check, the driver is told to draw nothing.
fn measure(
    (name, case): (&str, Case),
    (peer, program, variant): Contender,
    framebuffer: &str,
    picture: Option<&[[u8; 3]]>,
) -> Result<[f64; 2], Box<dyn Error>> {
    let mut command = Command::new(std::env::current_exe()?.with_file_name(program));
    command.env("PIXELSTAGE_SHORTCUTS", if variant == "gpu-path" { "0" } else { "1" });
    command.envs(name.starts_with(Case::CPU_ONLY).then_some(("WGPU_BACKEND", "gl")));
    // That driver's worker thread crashes on macroquad's large buffers.
    command.envs(
        [("GALLIUM_NOOP", "1"), ("GALLIUM_THREAD", "0")].into_iter().filter(|_| picture.is_none()),
    );
    let started = Instant::now();
    let mut child =
        command.args([name, variant]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut line = String::new();
    BufReader::new(child.stdout.take().ok_or("no output")?).read_line(&mut line)?;
    let startup = started.elapsed().as_secs_f64() * 1e3;
    let (frame, peak) = line.trim().split_once(' ').ok_or(format!("{peer} failed on {name}"))?;
    // The X server may still be taking the last frame in.
    let (most, mut error) = (case.most_mean_error(), f64::NAN);
    let is_right = picture.is_none_or(|picture| {
        (0..20).any(|_| {
            std::thread::sleep(Duration::from_millis(30));
            error = error_in(framebuffer, case, picture).unwrap_or(f64::NAN);
            error <= most
        })
    });
    child.kill()?;
    child.wait()?;
    if !is_right {
        return Err(
            format!("{peer} drew another picture on {name}, with a mean error of {error}").into()
        );
    }
    Ok([
        if case == Case::Startup { startup } else { frame.parse()? },
        peak.parse::<f64>()? / 1024.0,
    ])
}

/// The least, the median and the most of one figure.
fn spread(rounds: &[[f64; 2]], figure: usize) -> [f64; 3] {
    let mut values: Vec<f64> = rounds.iter().map(|round| round[figure]).collect();
    values.sort_by(f64::total_cmp);
    [values[0], values[values.len() / 2], values[values.len() - 1]]
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [framebuffer, output, wanted @ ..] = &arguments[..] else {
        return Err("call benches/peers/run".into());
    };
    if let Some(unknown) = wanted.iter().find(|name| Case::ALL.iter().all(|case| case.0 != *name)) {
        return Err(format!(
            "there is no case {unknown}: use one of {:?}",
            Case::ALL.map(|case| case.0)
        )
        .into());
    }
    let round_count = std::env::var("ROUNDS").map_or(Ok(5), |it| it.parse::<usize>())?.max(1);
    let mut results = Vec::new();
    println!(
        "{:<17}{:<16}{:>10}{:>20}{:>12}{:>10}",
        "case", "renderer", "median ms", "range", "peer / ours", "peak MiB"
    );
    for (name, case) in Case::ALL
        .into_iter()
        .filter(|case| wanted.is_empty() || wanted.iter().any(|it| it == case.0))
    {
        let [picture, next] = [CHECKED_FRAME, CHECKED_FRAME + 1].map(|frame| {
            let mut scene = Scene::new(case);
            scene.set_frame(frame);
            reference(&scene)
        });
        let apart = picture
            .as_flattened()
            .iter()
            .zip(next.as_flattened())
            .map(|(a, b)| f64::from(a.abs_diff(*b)));
        if !case.is_exact()
            && apart.sum::<f64>()
                < 3.0 * case.most_mean_error() * picture.as_flattened().len() as f64
        {
            return Err(format!(
                "the check of {name} is too loose to tell one frame from the next"
            )
            .into());
        }
        let mut table: Vec<_> =
            contenders(name, case).into_iter().map(|contender| (contender, Vec::new())).collect();
        let is_drawn = !name.starts_with(Case::CPU_ONLY);
        for (contender, _) in table.iter().filter(|_| !is_drawn) {
            measure((name, case), *contender, framebuffer, Some(&picture))?;
        }
        for _ in 0..round_count {
            for (contender, rounds) in &mut table {
                rounds.push(measure(
                    (name, case),
                    *contender,
                    framebuffer,
                    is_drawn.then_some(&picture),
                )?);
            }
        }
        let [ours_ms, ours_mib] = [0, 1].map(|figure| spread(&table[0].1, figure)[1]);
        for ((peer, program, _), rounds) in &table {
            let ([least, ms, most], mib) = (spread(rounds, 0), spread(rounds, 1)[1]);
            let range = format!("{least:.2}-{most:.2}");
            println!("{name:<17}{peer:<16}{ms:>10.2}{range:>20}{:>11.2}x{mib:>10.0}", ms / ours_ms);
            if *program != "ours" {
                results.push(json!({"case": name, "peer": peer, "ours_ms": ours_ms, "peer_ms": ms, "ours_mib": ours_mib, "peer_mib": mib}));
            }
        }
    }
    Ok(std::fs::write(output, serde_json::to_string_pretty(&results)?)?)
}
