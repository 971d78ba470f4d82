//! The score and the touch controls: in a margin where one has room, or else over the stage.

use pixelstage::{
    Anchor, Area, Button, DrawList, Error, Input, Layout, NineSlice, Phase, PointerId, Sheet, Size,
    Sprite, StageRect, Store, WorldPoint,
};

use super::battle::{Battle, Orders};
use crate::scenes::kit::{self, GOLD, art};

const SCORE: Size = Size::new(46, 40);
const PAD: Size = Size::new(40, 40);
/// How far the stick's knob moves.
const THROW: f64 = 10.0;

#[derive(Clone, Copy, Debug)]
pub struct Places {
    pub score: StageRect,
    pub stick: StageRect,
    pub trigger: StageRect,
}

impl Places {
    pub fn new(layout: &Layout) -> Self {
        let margins = layout.margins();
        let roomy = |margin: &StageRect| SCORE.fits_in(margin.size());
        // As far in from the corner as leaves it inside the margin.
        let inset = |room: u32, side: u32| (room.saturating_sub(side) / 2).clamp(1, 8) as i32;
        let room = margins.left.width.min(margins.right.width).max(margins.bottom.height);
        let corner =
            |anchor, size: Size| layout.place(Area::Safe, anchor, size, inset(room, size.width));
        let score =
            match [margins.left, margins.top, margins.right, margins.bottom].map(|it| roomy(&it)) {
                [false, false, true, _] => corner(Anchor::TopRight, SCORE),
                [false, false, false, true] => corner(Anchor::Bottom, SCORE),
                _ => corner(Anchor::TopLeft, SCORE),
            };
        Self {
            score,
            stick: corner(Anchor::BottomLeft, PAD),
            trigger: corner(Anchor::BottomRight, PAD),
        }
    }
}

fn middle(rect: StageRect) -> WorldPoint {
    WorldPoint::from(rect.corner()) + (rect.width / 2, rect.height / 2)
}

pub struct Hud {
    panel: NineSlice,
    base: Sprite,
    knob: Sprite,
    trigger: Sprite,
    /// The pointer that took the stick keeps it until it lifts, wherever it strays.
    on_stick: Option<PointerId>,
}

impl Hud {
    pub fn new(store: &mut Store) -> Result<Self, Error> {
        let sheet = Sheet::new(art!(store, "shmup/controls")?.origin(Anchor::Center), PAD)?;
        Ok(Self {
            panel: kit::panel(store)?,
            base: sheet.cell(0)?,
            knob: sheet.cell(1)?,
            trigger: sheet.cell(2)?,
            on_stick: None,
        })
    }

    /// What keys and pointers ask for, if anything. A pointer on neither control leads the ship.
    pub fn orders(&mut self, input: &Input, layout: &Layout, ship: WorldPoint) -> Option<Orders> {
        let places = Places::new(layout);
        for event in input.pointer_events() {
            let (id, at) = (event.pointer.id, event.pointer.stage);
            match event.phase {
                Phase::Press(Button::Primary) if places.stick.contains(at) => {
                    self.on_stick = Some(id)
                }
                Phase::Release(Button::Primary) | Phase::Cancel if self.on_stick == Some(id) => {
                    self.on_stick = None;
                }
                _ => {}
            }
        }
        // A finger can be down and up again within one update.
        let tapped = input.taps().any(|tap| !places.stick.contains(tap.stage));
        let mut orders = Orders { steer: kit::arrows(input), fire: kit::action(input) || tapped };
        for pointer in input.pointers().iter().filter(|it| it.is_down(Button::Primary)) {
            let at = WorldPoint::from(pointer.stage);
            if self.on_stick == Some(pointer.id) {
                orders.steer = (at - middle(places.stick)) * (1.0 / THROW);
            } else if places.trigger.contains(pointer.stage) {
                orders.fire = true;
            } else {
                orders = Orders { steer: (at - ship) * 0.25, fire: true };
            }
        }
        let touched = orders.fire || orders.steer.length() > 0.0 || input.taps().next().is_some();
        touched.then_some(orders)
    }

    pub fn draw(&self, draw: &mut DrawList, battle: &Battle, orders: Orders, life: Sprite) {
        let Places { score, stick, trigger } = Places::new(&draw.layout());
        let top = middle(score) - (0, SCORE.height / 2);
        draw.nine_slice(self.panel, score);
        draw.text(kit::label("SCORE").color(GOLD), top + (0, 3));
        draw.text(kit::label(&format!("{:06}", battle.score.min(999_999))), top + (0, 14));
        for spare in 0..battle.lives {
            draw.sprite(life, top + (f64::from(spare) * 11.0 - 11.0, 31));
        }
        let lean = orders.steer * (THROW / orders.steer.length().max(1.0));
        draw.sprite(self.base, middle(stick));
        draw.sprite(self.knob, middle(stick) + lean);
        draw.sprite(self.base, middle(trigger));
        draw.sprite(self.trigger, middle(trigger) - (0, if orders.fire { 0 } else { 2 }));
    }
}
