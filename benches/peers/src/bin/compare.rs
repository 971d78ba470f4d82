//! Runs every contender on every case in interleaved rounds, checks each one's picture on the X
//! server, prints a table and writes JSON. Called as `compare FRAMEBUFFER OUTPUT.json [CASE...]`.

use std::error::Error;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use pixelstage_peers::{CHECKED_FRAME, Case, Scene, paint};
use serde_json::json;

/// The name in the results, the program and its variant.
type Contender = (&'static str, &'static str, &'static str);

fn contenders(case: Case) -> Vec<Contender> {
    let pixels = [("pixels", "pixels", "tuned"), ("pixels-default", "pixels", "default")];
    let others = [
        ("macroquad", "macroquad", ""),
        ("sdl3-gl", "sdl3", "opengl"),
        ("sdl3-gpu", "sdl3", "gpu"),
        ("sdl3-software", "sdl3", "software"),
    ];
    let peers = match case {
        // pixels has no drawing calls, and only it lets its final pass be run alone.
        Case::Record => others.to_vec(),
        Case::Present1080p | Case::Present4k => pixels.to_vec(),
        Case::Framebuffer | Case::Startup => [&pixels[..], &others].concat(),
        Case::Game | Case::Crowd | Case::CrowdSpread => {
            [&others[..], &[("pixels-cpu", "pixels", "tuned")]].concat()
        }
    };
    // The path that a real GPU takes, for the cases that time all of it.
    let times_window = case != Case::Record && !case.is_final_pass();
    let gpu_path = times_window.then_some(("ours-gpu-path", "ours", "gpu-path"));
    [("pixelstage", "ours", "")].into_iter().chain(gpu_path).chain(peers).collect()
}

/// Whether Xvfb's framebuffer, an XWD file, shows `canvas` scaled to the case's screen.
fn shows(framebuffer: &str, case: Case, canvas: &[u8]) -> Result<bool, Box<dyn Error>> {
    let dump = std::fs::read(framebuffer)?;
    let field = |index: usize| u32::from_be_bytes(dump.as_chunks().0[index]) as usize;
    let (start, stride) = (field(0) + 12 * field(19), field(12));
    let ([width, height], columns) =
        (case.screen().map(|side| side as usize), case.canvas()[0] as usize);
    let scale = width / columns;
    Ok((0..width * height).map(|index| (index % width, index / width)).all(|(x, y)| {
        let (shown, wanted) =
            (&dump[start + y * stride + x * 4..], &canvas[(y / scale * columns + x / scale) * 4..]);
        [shown[2], shown[1], shown[0]] == wanted[..3]
    }))
}

/// Milliseconds and peak MiB.
fn measure(
    (name, case): (&str, Case),
    (peer, program, variant): Contender,
    framebuffer: &str,
    canvas: &[u8],
) -> Result<[f64; 2], Box<dyn Error>> {
    let mut command = Command::new(std::env::current_exe()?.with_file_name(program));
    command.env("PIXELSTAGE_SHORTCUTS", if variant == "gpu-path" { "0" } else { "1" });
    let started = Instant::now();
    let mut child =
        command.args([name, variant]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut line = String::new();
    BufReader::new(child.stdout.take().ok_or("no output")?).read_line(&mut line)?;
    let startup = started.elapsed().as_secs_f64() * 1e3;
    let (frame, peak) = line.trim().split_once(' ').ok_or(format!("{peer} failed on {name}"))?;
    // The X server may still be taking the last frame in.
    let is_right = (0..20).any(|_| {
        std::thread::sleep(Duration::from_millis(30));
        shows(framebuffer, case, canvas).unwrap_or(false)
    });
    child.kill()?;
    child.wait()?;
    if !is_right {
        return Err(format!("{peer} drew another picture on {name}").into());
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
        "{:<15}{:<16}{:>10}{:>20}{:>12}{:>10}",
        "case", "renderer", "median ms", "range", "peer / ours", "peak MiB"
    );
    for (name, case) in Case::ALL
        .into_iter()
        .filter(|case| wanted.is_empty() || wanted.iter().any(|it| it == case.0))
    {
        let (mut scene, mut canvas) =
            (Scene::new(case), vec![0; case.canvas().iter().product::<u32>() as usize * 4]);
        scene.set_frame(CHECKED_FRAME);
        paint(&scene, &mut canvas);
        let mut table: Vec<_> =
            contenders(case).into_iter().map(|contender| (contender, Vec::new())).collect();
        for _ in 0..round_count {
            for (contender, rounds) in &mut table {
                rounds.push(measure((name, case), *contender, framebuffer, &canvas)?);
            }
        }
        let [ours_ms, ours_mib] = [0, 1].map(|figure| spread(&table[0].1, figure)[1]);
        for ((peer, program, _), rounds) in &table {
            let ([least, ms, most], mib) = (spread(rounds, 0), spread(rounds, 1)[1]);
            let range = format!("{least:.2}-{most:.2}");
            println!("{name:<15}{peer:<16}{ms:>10.2}{range:>20}{:>11.2}x{mib:>10.0}", ms / ours_ms);
            if *program != "ours" {
                results.push(json!({"case": name, "peer": peer, "ours_ms": ours_ms, "peer_ms": ms, "ours_mib": ours_mib, "peer_mib": mib}));
            }
        }
    }
    Ok(std::fs::write(output, serde_json::to_string_pretty(&results)?)?)
}
