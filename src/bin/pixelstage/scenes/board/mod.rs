//! A puzzle that holds still and reflows to suit the screen, played with keys, a mouse or any
//! number of fingers.

mod arrangement;
mod garden;
mod puzzle;
#[cfg(test)]
mod tests;

use pixelstage::{
    Button, Context, DrawList, Error, Game, Input, Key, Layout, Phase, PointerId, Policy,
    StagePoint, WorldPoint,
};

use super::Scene;
use super::kit::{GOLD, STEP, Sparks};
use arrangement::{Arrangement, CELL};
use garden::{Garden, Motion};
use puzzle::{CELLS, Puzzle, SPRING};

/// The ticks that a solved garden is left to be admired.
const PAUSE: u32 = 150;
/// The ticks between two turns when it plays itself.
const PACE: u64 = 24;

pub fn policy() -> Policy {
    Policy::reflow((184, 180), 12)
}

pub struct Board {
    garden: Garden,
    places: Arrangement,
    puzzle: Puzzle,
    number: u64,
    motions: [Motion; CELLS],
    sparks: Sparks,
    /// The cell that each pointer went down on. It turns if the pointer lifts there too.
    presses: Vec<(PointerId, usize)>,
    hovered: Option<usize>,
    /// The cell that keys turn, once one has been pressed.
    chosen: Option<usize>,
    /// The cell last turned, and the hand that turns them until someone else does.
    last_turned: usize,
    hand: Option<Hand>,
    ticks_solved: u32,
    tick: u64,
}

/// Where the hand was a tick ago and where it is, from the board's corner.
type Hand = [WorldPoint; 2];

impl Board {
    pub fn new(context: &mut Context<'_>) -> Result<Self, Error> {
        // The first garden starts half solved, which shows what is wanted.
        let puzzle = Puzzle::new(1, CELLS / 2);
        let places = Arrangement::new(&context.layout);
        Ok(Self {
            garden: Garden::new(context.store)?,
            motions: puzzle.wet().map(|wet| Motion { lag: 0.0, bloom: wet.into() }),
            hand: puzzle.next_wrong().map(|cell| [places.offset(cell); 2]),
            places,
            puzzle,
            number: 1,
            sparks: Sparks::default(),
            presses: Vec::new(),
            hovered: None,
            chosen: None,
            last_turned: SPRING,
            ticks_solved: 0,
            tick: 0,
        })
    }

    fn turn(&mut self, cell: usize, quarters: i32) {
        if !self.puzzle.is_solved() {
            self.puzzle.cells[cell] = self.puzzle.cells[cell].turned(quarters);
            self.motions[cell].lag += f64::from(quarters);
            self.last_turned = cell;
        }
    }

    /// The secondary button turns the other way.
    fn follow_pointers(&mut self, input: &Input) {
        for event in input.pointer_events() {
            let (id, cell) = (event.pointer.id, self.places.cell_at(event.pointer.stage));
            match event.phase {
                Phase::Press(_) => {
                    (self.hand, self.chosen) = (None, None);
                    self.presses.extend(cell.map(|cell| (id, cell)));
                }
                Phase::Release(button) => {
                    if let Some(cell) = cell.filter(|cell| self.presses.contains(&(id, *cell))) {
                        self.turn(cell, if button == Button::Secondary { -1 } else { 1 });
                    }
                    self.presses.retain(|(presser, _)| *presser != id);
                }
                Phase::Cancel => self.presses.retain(|(presser, _)| *presser != id),
                Phase::Hover | Phase::Drag => {}
            }
        }
        let mouse = input.pointers().iter().find(|pointer| pointer.can_hover());
        self.hovered = mouse.and_then(|mouse| self.places.cell_at(mouse.stage));
    }

    fn follow_keys(&mut self, input: &Input) {
        let any = |keys: [Key; 2]| i32::from(keys.into_iter().any(|key| input.repeated(key)));
        let across = any([Key::ArrowRight, Key::KeyD]) - any([Key::ArrowLeft, Key::KeyA]);
        let down = any([Key::ArrowDown, Key::KeyS]) - any([Key::ArrowUp, Key::KeyW]);
        let quarters = any([Key::Space, Key::KeyZ]) - any([Key::Backspace, Key::KeyX]);
        if [across, down, quarters] == [0; 3] {
            return;
        }
        // By place and not by number, since the board can stand on its end.
        let from = self.chosen.unwrap_or(SPRING);
        let to = self.places.middle(from) + WorldPoint::from((across, down)) * CELL.into();
        let cell = self.places.cell_at(StagePoint::new(to.x as i32, to.y as i32)).unwrap_or(from);
        (self.hand, self.chosen) = (None, Some(cell));
        self.turn(cell, quarters);
    }

    fn play_itself(&mut self) {
        let Some([_, hand]) = self.hand else { return };
        let cell = self.puzzle.next_wrong().unwrap_or(self.last_turned);
        self.hand = Some([hand, hand.lerp(self.places.offset(cell), 0.2)]);
        if self.tick.is_multiple_of(PACE) {
            self.turn(cell, 1);
        }
    }

    fn animate(&mut self) {
        self.sparks.update();
        let wet = self.puzzle.wet();
        for (cell, motion) in self.motions.iter_mut().enumerate() {
            *motion = motion.advanced(wet[cell], 1.0);
            let cheers = self.ticks_solved % 60 == cell as u32 + 1;
            if self.puzzle.has_flower(cell) && (cheers || motion.bloom == 0.75) {
                self.sparks.burst(self.places.middle(cell), GOLD);
            }
        }
    }
}

impl Motion {
    fn advanced(self, wet: bool, ticks: f64) -> Self {
        let turn = ticks / 8.0;
        let bloom = if wet { (self.bloom + ticks / 16.0).min(1.0) } else { 0.0 };
        Self { lag: self.lag - self.lag.clamp(-turn, turn), bloom }
    }
}

impl Game for Board {
    fn update(&mut self, context: &mut Context<'_>) -> Result<(), Error> {
        self.tick += 1;
        self.follow_pointers(context.input);
        self.follow_keys(context.input);
        self.play_itself();
        self.ticks_solved += u32::from(self.puzzle.is_solved());
        if self.ticks_solved == PAUSE {
            self.number += 1;
            (self.puzzle, self.ticks_solved) = (Puzzle::new(self.number, 1), 0);
        }
        self.animate();
        Ok(())
    }

    fn draw(&mut self, draw: &mut DrawList, between: f64) {
        let (places, seconds) = (&self.places, (self.tick as f64 + between) * STEP);
        let motions = self.motions.map(|motion| motion.advanced(motion.bloom > 0.0, between));
        self.garden.draw_ground(draw, places);
        self.garden.draw_pieces(draw, places, &self.puzzle, &motions, seconds);
        let title = match self.ticks_solved {
            0 => format!("Garden {}", self.number),
            _ => "Well done!".into(),
        };
        self.garden.draw_panel(draw, places, &self.puzzle, &title);
        self.sparks.draw(draw, between);
        for cell in self.presses.iter().map(|(_, cell)| *cell).chain(self.chosen.or(self.hovered)) {
            draw.sprite(self.garden.brackets, places.middle(cell));
        }
        if let Some([before, now]) = self.hand {
            draw.sprite(
                self.garden.hand,
                before.lerp(now, between) + places.board.corner() + (2, 3),
            );
        }
    }

    fn layout_changed(&mut self, layout: &Layout) {
        self.places = Arrangement::new(layout);
    }
}

impl Scene for Board {
    fn focus(&self) -> Option<StagePoint> {
        let at = self.places.middle(self.last_turned);
        Some(StagePoint::new(at.x as i32, at.y as i32))
    }
}
