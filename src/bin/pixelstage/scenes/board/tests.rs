use pixelstage::testing::{Playback, Script};
use pixelstage::{
    Area, Button, CanvasRect, Device, InputEvent, Key, Layout, PointerId, ScreenPoint, Settings,
    StageRect,
};

use super::arrangement::{Arrangement, FRAME};
use super::puzzle::{CELLS, Puzzle};
use super::{Board, policy};

fn board() -> Playback<Board> {
    Playback::new(Settings::new("board", policy()), (640, 360), Board::new).unwrap()
}

fn over(playback: &mut Playback<Board>, cell: usize) -> ScreenPoint {
    let (middle, layout) = (playback.game().places.middle(cell), playback.layout());
    let (x, y) = (layout.stage().x + middle.x as i32, layout.stage().y + middle.y as i32);
    layout.to_screen(CanvasRect::new(x, y, 1, 1)).corner()
}

#[test]
fn the_board_reflows_to_fit_the_safe_area_of_every_device() {
    let mut kinds = Vec::new();
    for device in Device::ALL {
        let layout = Layout::new(policy(), *device).unwrap();
        let Arrangement { board, panel, on_end } = Arrangement::new(&layout);
        let (x, y) = (board.x - FRAME as i32, board.y - FRAME as i32);
        let framed = StageRect::new(x, y, board.width + 2 * FRAME, board.height + 2 * FRAME);
        for part in [framed, panel] {
            assert_eq!(part.intersect(layout.area(Area::Safe)), part, "{}", device.name);
        }
        assert!(framed.intersect(panel).is_empty(), "{}", device.name);
        kinds.push((device.name, on_end, panel.x > board.right()));
    }
    for kind in
        [("1080p", false, true), ("ipad", false, false), ("iphone-15-portrait", true, false)]
    {
        assert!(kinds.contains(&kind), "{kind:?}");
    }
}

#[test]
fn clicks_solve_it_across_a_rotation_of_the_screen() {
    let mut playback = board();
    for screen in [(360, 720), (640, 360)].into_iter().cycle().take(3 * CELLS) {
        playback.set_screen(screen).advance(1).unwrap();
        let Some(cell) = playback.game().puzzle.next_wrong() else { break };
        if playback.game().puzzle.is_solved() {
            break;
        }
        let (at, before) = (over(&mut playback, cell), playback.game().puzzle.cells[cell]);
        playback.input(InputEvent::Press(PointerId::Mouse, Button::Primary, at));
        playback.input(InputEvent::Release(PointerId::Mouse, Button::Primary, at));
        assert_eq!(playback.advance(1).unwrap().game().puzzle.cells[cell], before.turned(1));
    }
    assert!(playback.game().puzzle.is_solved());
    let next = playback.advance(200).unwrap().game().puzzle.clone();
    assert!(!next.is_solved());
    assert_eq!(playback.advance(200).unwrap().game().puzzle, next, "it went on playing itself");
}

#[test]
fn each_finger_turns_its_own_cell_unless_it_strays_or_is_cancelled() {
    let mut playback = board();
    let mut expected = playback.game().puzzle.cells;
    let at = [0, 1, 2, 3, 4].map(|cell| over(&mut playback, cell));
    for (finger, at) in (0..4).zip(at) {
        playback.input(InputEvent::Press(PointerId::Touch(finger), Button::Primary, at));
    }
    playback.advance(1).unwrap().input(InputEvent::Cancel(PointerId::Touch(2)));
    for (finger, cell) in [(1, 1), (0, 0), (2, 2), (3, 4)] {
        playback.input(InputEvent::Release(PointerId::Touch(finger), Button::Primary, at[cell]));
    }
    (expected[0], expected[1]) = (expected[0].turned(1), expected[1].turned(1));
    assert_eq!(playback.advance(1).unwrap().game().puzzle.cells, expected);
}

#[test]
fn every_garden_has_a_solution_that_waters_every_cell() {
    for seed in 0..200 {
        assert_eq!(Puzzle::new(seed, CELLS).wet(), [true; CELLS], "{seed}");
        assert!(!Puzzle::new(seed, 1).is_solved(), "{seed}");
    }
}

#[test]
fn left_alone_it_solves_garden_after_garden() {
    assert!(board().advance(3600).unwrap().game().number >= 3);
}

#[test]
fn keys_choose_a_cell_by_its_place_and_turn_it() {
    for screen in [(640, 360), (360, 720)] {
        let mut playback = board();
        playback.set_screen(screen);
        let script = (0..9).fold(Script::new().hold(0..9, Key::ArrowLeft), |script, frame| {
            script.repeat(frame, Key::ArrowLeft)
        });
        let mut expected = playback.game().puzzle.cells;
        let game =
            playback.play(&script.press(10, Key::KeyW).press(11, Key::Space), 60).unwrap().game();
        let cell = game.chosen.unwrap();
        assert_eq!(game.places.offset(cell), (12, game.places.offset(CELLS / 2).y - 24.0).into());
        expected[cell] = expected[cell].turned(1);
        assert_eq!(game.puzzle.cells, expected);
    }
}
