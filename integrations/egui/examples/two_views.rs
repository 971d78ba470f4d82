//! One game in two views of an eframe app: letterboxed in a resizable panel, and expanding in a
//! scroll area. Click or drag in either to call the critter.

use eframe::egui::{self, Response, Ui};
use pixelstage::{Anchor, Area, Color, DrawList, Error, Hit, Image, Policy, Sprite};
use pixelstage_egui::{Host, Stage};

const DESIGN: (u32, u32) = (160, 90);

struct Game {
    floor: Sprite,
    critter: Sprite,
    position: egui::Pos2,
    goal: egui::Pos2,
}

impl Game {
    fn update(&mut self, seconds: f32) {
        let way = self.goal - self.position;
        self.position += way.normalized() * way.length().min(60.0 * seconds);
    }

    fn play(&mut self, draw: &mut DrawList, response: &Response, pointer: Option<Hit>) {
        let canvas = draw.layout().area(Area::Canvas);
        let (left, top) = (canvas.x.div_euclid(16) * 16, canvas.y.div_euclid(16) * 16);
        draw.repeat(self.floor, (left, top, canvas.width + 16, canvas.height + 16));
        draw.rect_outline(draw.layout().area(Area::Stage), Color::WHITE);
        draw.sprite(self.critter, (self.position.x, self.position.y));
        if let Some(Hit { stage, inside: true, .. }) = pointer {
            draw.circle_outline(stage, 3, Color::hex(0xffd541));
            if response.is_pointer_button_down_on() || response.clicked() {
                self.goal = egui::pos2(stage.x as f32, stage.y as f32);
            }
        }
    }
}

struct App {
    game: Game,
    letterboxed: Stage,
    expanding: Stage,
}

impl App {
    fn new(host: &Host) -> Result<Self, Error> {
        let floor = Image::from_fn((16, 16), |x, y| {
            Color::hex(if x / 8 == y / 8 { 0x1d2b53 } else { 0x27396b })
        });
        let critter = Image::from_fn((12, 12), |x, y| match (x, y) {
            (3 | 8, 4..=5) => Color::BLACK,
            (0 | 11, 0 | 11) | (4..=7, 10..) => Color::TRANSPARENT,
            _ => Color::hex(0xff8a5c),
        });
        let game = Game {
            floor: host.store(|store| store.add_image(&floor))?,
            critter: host.store(|store| store.add_image(&critter))?.origin(Anchor::Center),
            position: egui::pos2(0.0, 45.0),
            goal: egui::pos2(80.0, 45.0),
        };
        Ok(Self {
            game,
            letterboxed: Stage::new(host, Policy::letterbox(DESIGN)),
            expanding: Stage::new(host, Policy::expand(DESIGN)),
        })
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.game.update(ui.input(|input| input.stable_dt));
        let mut show = |ui: &mut Ui, stage: &mut Stage, size| {
            let shown =
                stage.show(ui, size, |draw, response, hit| self.game.play(draw, response, hit));
            if let Err(error) = shown {
                ui.label(error.to_string());
            }
        };
        egui::Panel::left("letterbox").resizable(true).default_size(400.0).show(ui, |ui| {
            ui.label("Letterbox. Drag the panel's edge.");
            show(ui, &mut self.letterboxed, ui.available_size());
        });
        egui::CentralPanel::default().show(ui, |ui| {
            egui::ScrollArea::both().show(ui, |ui| {
                ui.label("Expand. Scroll it.");
                show(ui, &mut self.expanding, egui::vec2(520.0, 700.0));
            });
        });
        ui.request_repaint();
    }
}

fn main() -> eframe::Result {
    let options = eframe::NativeOptions { depth_buffer: 24, ..Default::default() };
    eframe::run_native(
        "pixelstage in egui",
        options.clone(),
        Box::new(|context| Ok(Box::new(App::new(&Host::from_eframe(context, &options)?)?))),
    )
}
