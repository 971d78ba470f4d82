//! A real window, with Bevy's event loop and render thread.
#![cfg(target_os = "linux")]

use std::process::Command;

use bevy::prelude::*;
use bevy::winit::WinitPlugin;
use pixelstage::{Color as Rgb, Image as Picture, Policy};
use pixelstage_bevy::{OnCanvas, PixelCamera, PixelstagePlugin};

use crate::common::*;
use crate::desktop::{Desktop, Process, eventually};

const HUD: Rgb = Rgb::rgb(201, 77, 1);
const MENU: Rgb = Rgb::rgb(13, 99, 2);

/// Prints the name of each thing that is clicked. The menu also changes the policy.
#[test]
#[ignore = "the program that the window test starts"]
fn game() {
    let window = Window { title: "pixelstage".into(), resolution: (200, 120).into(), ..default() };
    let plugins = DefaultPlugins
        .set(WinitPlugin { run_on_any_thread: true })
        .set(WindowPlugin { primary_window: Some(window), ..default() });
    let setup = |world: &mut World| {
        spawn_world(world);
        world.spawn((Camera2d, PixelCamera::new(Policy::letterbox(DESIGN))));
        world.spawn((OnCanvas, panel("hud", [2, 16, 6, 4], HUD)));
        world.spawn(panel("menu", [0, 0, 16, 8], MENU));
    };
    let report =
        |click: On<PointerClick>, names: Query<&Name>, mut camera: Single<&mut PixelCamera>| {
            let Ok(name) = names.get(click.entity) else { return };
            println!("clicked {name}");
            if name.as_str() == "menu" {
                camera.policy = Policy::expand(DESIGN);
            }
        };
    App::new()
        .add_plugins((plugins, PixelstagePlugin))
        .insert_resource(ClearColor(bevy_color(SKY)))
        .add_systems(Startup, setup)
        .add_observer(report)
        .run();
}

fn expected(policy: Policy, size: (u32, u32)) -> Picture {
    let canvas = reference(PixelCamera::new(policy), size, |draw, world| {
        draw.camera(pixelstage::Camera::at((-20, -12)), world);
        let safe = draw.layout().area(pixelstage::Area::Safe);
        draw.rect((safe.x + 2, safe.y + 16, 6, 4), HUD);
    });
    Picture::from_fn(size, |x, y| if x < 20 && y < 10 { MENU } else { canvas.pixel(x, y) })
}

#[test]
fn clicks_land_on_what_is_drawn_through_a_resize_a_minimise_and_a_new_policy() {
    let desktop = Desktop::start();
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--ignored", "--exact", "--nocapture", "window::game"]);
    let game = Process::spawn(desktop.show(command.env("WINIT_X11_SCALE_FACTOR", "1.25")));
    let search = "xdotool search --onlyvisible --name ^pixelstage";
    let window = String::from_utf8(eventually("the window", || desktop.run(search))).unwrap();
    let xdotool = |commands: &str| {
        desktop.run(&format!("xdotool {}", commands.replace('@', &window))).expect(commands);
    };
    let wait_for = |policy, size| {
        let expected = expected(policy, size);
        let what = format!("{policy:?} on {size:?}");
        eventually(&what, || desktop.pixels(&window).filter(|shown| *shown == expected));
    };
    let click = |x: u32, y: u32| {
        xdotool(&format!("mousemove --window @ {x} {y} sleep 0.3 mousedown 1 sleep 0.3 mouseup 1"));
        game.next_after("clicked ")
    };

    wait_for(Policy::letterbox(DESIGN), (250, 150));
    xdotool("windowsize @ 333 211");
    wait_for(Policy::letterbox(DESIGN), (333, 211));
    // At 8x the bars are 6 and 9 wide. These are corner pixels, and their neighbours outside.
    let clicks = [(198, 57, "gem"), (197, 57, "floor"), (69, 168, "hud"), (69, 169, "floor")];
    for (x, y, name) in clicks {
        assert_eq!(click(x, y), name, "{x},{y}");
    }

    xdotool("windowminimize --sync @");
    assert_eq!(desktop.run(search), None);
    xdotool("sleep 0.5 windowactivate --sync @");
    wait_for(Policy::letterbox(DESIGN), (333, 211));
    assert_eq!(click(19, 9), "menu");
    wait_for(Policy::expand(DESIGN), (333, 211));
    assert_eq!(click(16, 128), "hud");
}
