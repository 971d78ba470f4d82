//! What a game is told about keys, pointers and layouts.

use InputEvent::*;
use pixelstage::testing::Playback;
use pixelstage::*;

const MOUSE: PointerId = PointerId::Mouse;
const PRIMARY: Button = Button::Primary;

#[derive(Default)]
struct Witness {
    input: Input,
    layouts: Vec<Layout>,
    next_policy: Option<Policy>,
}

impl Game for Witness {
    fn update(&mut self, context: &mut Context<'_>) -> Result<(), Error> {
        self.input = context.input.clone();
        context.settings.policy = self.next_policy.unwrap_or(context.settings.policy);
        Ok(())
    }

    fn draw(&mut self, _: &mut DrawList, _: f64) {}

    fn layout_changed(&mut self, layout: &Layout) {
        self.layouts.push(*layout);
    }
}

/// At 2x, with the canvas at 20,0 on the screen and the stage at 10,0 in the canvas.
fn witness() -> Playback<Witness> {
    Playback::new(Policy::letterbox((80, 50)).with_max((100, 50)), (240, 100), |_| {
        Ok(Witness::default())
    })
    .unwrap()
}

/// What the next update sees after `events`.
fn after(playback: &mut Playback<Witness>, events: &[InputEvent]) -> Input {
    for event in events {
        playback.input(*event);
    }
    playback.advance(1).unwrap().game().input.clone()
}

fn at(x: i32, y: i32) -> ScreenPoint {
    ScreenPoint::new(x, y)
}

fn phases(input: &Input) -> Vec<(PointerId, Phase)> {
    input.pointer_events().iter().map(|event| (event.pointer.id, event.phase)).collect()
}

#[test]
fn mouse_and_touch_give_the_same_events_in_every_space() {
    for id in [MOUSE, PointerId::Touch(3)] {
        let input = after(&mut witness(), &[Press(id, PRIMARY, at(51, 9)), Move(id, at(-3, 101))]);
        assert_eq!(phases(&input), [(id, Phase::Press(PRIMARY)), (id, Phase::Drag)]);
        let [press, drag] = [0, 1].map(|index| input.pointer_events()[index].pointer);
        assert_eq!(
            (press.canvas, press.stage, press.inside),
            (CanvasPoint::new(15, 4), StagePoint::new(5, 4), true)
        );
        assert_eq!(press.world(Camera::at((100, 7)).with_zoom(2)), (102, 9).into());
        assert_eq!(
            (drag.canvas, drag.inside, drag.is_down(PRIMARY)),
            (CanvasPoint::new(-12, 50), false, true)
        );
        assert_eq!((input.has_hover(), press.can_hover()), (id == MOUSE, id == MOUSE));
    }
}

#[test]
fn a_click_or_key_shorter_than_an_update_is_seen_exactly_once() {
    let mut playback = witness();
    let quick = [
        Press(MOUSE, PRIMARY, at(50, 9)),
        Release(MOUSE, PRIMARY, at(50, 9)),
        KeyDown(Key::Space),
        KeyUp(Key::Space),
    ];
    for event in quick {
        playback.input(event).screenshot().unwrap();
    }
    let seen = |input: Input| {
        (
            input.taps().count(),
            [Input::pressed, Input::held, Input::released].map(|ask| ask(&input, Key::Space)),
        )
    };
    assert_eq!(seen(after(&mut playback, &[])), (1, [true; 3]));
    assert_eq!(seen(after(&mut playback, &[])), (0, [false; 3]));
}

#[test]
fn fingers_are_tracked_apart_and_a_reused_id_is_a_new_press() {
    let (mut playback, [a, b]) = (witness(), [1, 2].map(PointerId::Touch));
    let input = after(
        &mut playback,
        &[Press(a, PRIMARY, at(40, 0)), Press(b, PRIMARY, at(60, 0)), Move(a, at(44, 0))],
    );
    assert_eq!(
        input.pointers().iter().map(|it| (it.id, it.stage.x)).collect::<Vec<_>>(),
        [(a, 2), (b, 10)]
    );
    let input = after(
        &mut playback,
        &[
            Cancel(a),
            Move(a, at(0, 0)),
            Release(b, PRIMARY, at(60, 0)),
            Press(a, PRIMARY, at(80, 0)),
        ],
    );
    assert_eq!(
        phases(&input),
        [(a, Phase::Cancel), (b, Phase::Release(PRIMARY)), (a, Phase::Press(PRIMARY))]
    );
    assert_eq!(input.pointers().len(), 1);
}

#[test]
fn a_drag_outlives_leaving_the_window_but_a_hover_does_not() {
    let mut playback = witness();
    assert!(after(&mut playback, &[Move(MOUSE, at(50, 9)), Leave]).pointers().is_empty());
    let input =
        after(&mut playback, &[Press(MOUSE, PRIMARY, at(50, 9)), Leave, Move(MOUSE, at(900, 9))]);
    assert_eq!(phases(&input).last(), Some(&(MOUSE, Phase::Drag)));
}

#[test]
fn losing_focus_releases_keys_and_cancels_drags() {
    let mut playback = witness();
    after(&mut playback, &[KeyDown(Key::KeyA), Press(MOUSE, PRIMARY, at(50, 9))]);
    let repeated = after(&mut playback, &[KeyDown(Key::KeyA)]);
    assert!(repeated.held(Key::KeyA) && !repeated.pressed(Key::KeyA));
    let input = after(&mut playback, &[FocusLost, Release(MOUSE, PRIMARY, at(50, 9))]);
    assert!(input.released(Key::KeyA) && !input.held(Key::KeyA));
    assert_eq!(phases(&input), [(MOUSE, Phase::Cancel)]);
}

#[test]
fn a_rotation_or_a_new_policy_is_one_layout_event() {
    let mut playback = witness();
    let portrait = Device::named("iphone-15-portrait").unwrap().screen;
    playback
        .advance(2)
        .unwrap()
        .set_screen((0, 0))
        .advance(1)
        .unwrap()
        .set_screen((50, 50))
        .set_screen(portrait);
    playback.advance(3).unwrap().screenshot().unwrap();
    assert_eq!(playback.game().layouts.iter().map(Layout::screen).collect::<Vec<_>>(), [portrait]);
    playback.game().next_policy = Some(Policy::default());
    playback.advance(3).unwrap();
    assert_eq!(playback.game().layouts[1..], [Layout::new(Policy::default(), portrait).unwrap()]);
}

/// A name field over a scrolling list, with a pad that presses Enter on its fifth update.
#[derive(Default)]
struct Form {
    name: String,
    unfinished: (String, Option<usize>),
    row: i32,
    pixels: f64,
    polls: u32,
    entered_on: Vec<u64>,
}

impl Game for Form {
    fn feed_input(&mut self, events: &mut Vec<InputEvent>) {
        self.polls += 1;
        events.extend((self.polls == 5).then_some(InputEvent::KeyDown(Key::Enter)));
    }

    fn update(&mut self, context: &mut Context<'_>) -> Result<(), Error> {
        let input = context.input;
        for typed in input.typed() {
            match typed {
                Typed::Char(character) => self.name.push(*character),
                Typed::Key(Key::Backspace) => drop(self.name.pop()),
                Typed::Key(_) => {}
            }
        }
        self.unfinished = (input.preedit().0.into(), input.preedit().1);
        self.row += input.wheel_steps().1 + i32::from(input.repeated(Key::ArrowDown));
        self.pixels += 10.0 * input.wheel().y;
        self.entered_on.extend(input.pressed(Key::Enter).then_some(context.tick));
        Ok(())
    }

    fn draw(&mut self, _: &mut DrawList, _: f64) {}

    fn close_requested(&mut self) -> bool {
        self.name.is_empty()
    }
}

fn form() -> Playback<Form> {
    Playback::new(Policy::default(), (320, 180), |_| Ok(Form::default())).unwrap()
}

#[test]
fn a_name_is_typed_corrected_and_composed_in_order() {
    let script = testing::Script::new()
        .text(0, "Zoe\t")
        .hold(0..3, Key::Backspace)
        .text(0, "ëyy")
        .repeat(1, Key::Backspace)
        .repeat(2, Key::Backspace);
    let script = script
        .repeat(4, Key::Backspace)
        .preedit(5, "に")
        .preedit(6, "にほ")
        .text(8, "日本")
        .preedit(9, "x")
        .event(10, InputEvent::FocusLost);
    let mut playback = form();
    assert!(playback.request_close());
    for (frame, name, unfinished) in [
        (5, "Zoë", ("", None)),
        (8, "Zoë", ("にほ", Some(6))),
        (9, "Zoë日本", ("", None)),
        (11, "Zoë日本", ("", None)),
    ] {
        let form = playback.play(&script, frame).unwrap().game();
        assert_eq!((&*form.name, (&*form.unfinished.0, form.unfinished.1)), (name, unfinished));
    }
    assert!(!playback.request_close());
    assert_eq!(playback.game().entered_on, [4]);
}

#[test]
fn a_list_scrolls_by_notches_by_a_touchpad_and_by_a_key_that_repeats() {
    let script = (1..=7).fold(testing::Script::new().wheel(0, (5, 2)), |script, frame| {
        script.wheel(frame, (0, 0.25))
    });
    let script = script.wheel(9, (0, -1)).hold(10..13, Key::ArrowDown).repeat(12, Key::ArrowDown);
    let mut playback = form();
    for (frame, row, pixels) in
        [(1, 2, 20.0), (4, 2, 27.5), (9, 3, 37.5), (10, 2, 27.5), (20, 4, 27.5)]
    {
        let form = playback.play(&script, frame).unwrap().game();
        assert_eq!((form.row, form.pixels), (row, pixels));
    }
}

#[test]
fn a_game_lists_its_window_sizes_and_sets_a_rate_with_a_fraction() {
    let checked = Playback::new(Policy::default(), (1000, 900), |context| {
        assert!(context.window_sizes().eq([(320, 180), (640, 360), (960, 540)].map(Size::from)));
        context.settings.set_update_rate(60.0988);
        assert_eq!((context.step(), context.settings.updates_per_second), (1.0 / 60.0988, 60));
        context.settings.updates_per_second = 30;
        assert_eq!(context.step(), 1.0 / 30.0);
        Ok(Form::default())
    });
    checked.unwrap();
}
