//! Simulated displays. The clock sees only the noisy times of frames.

use super::*;

struct Screen {
    clock: Clock,
    rate: f64,
    noise: f64,
    random: u64,
    error: f64,
    between: f64,
}

impl Screen {
    fn new(rate: f64, noise_ms: f64, seed: u64) -> Self {
        Self {
            clock: Clock::default(),
            rate,
            noise: noise_ms / 1e3,
            random: seed,
            error: 0.0,
            between: 1.0,
        }
    }

    /// From -1 to 1.
    fn chance(&mut self) -> f64 {
        self.random = self
            .random
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1_442_695_040_888_963_407);
        (self.random >> 11) as f64 / (1u64 << 52) as f64 - 1.0
    }

    /// How many updates further a frame shows, `seconds` after the last.
    fn frame(&mut self, seconds: f64) -> f64 {
        let error = self.chance() * self.noise;
        let elapsed = seconds + error - std::mem::replace(&mut self.error, error);
        let Step { updates, between } =
            self.clock.advance(Duration::from_secs_f64(elapsed), self.rate, true);
        assert!((0.0..=1.0).contains(&between));
        updates as f64 + between - std::mem::replace(&mut self.between, between)
    }

    fn play(&mut self, hertz: f64, seconds: f64) -> Vec<f64> {
        (0..(hertz * seconds) as u32).map(|_| self.frame(hertz.recip())).collect()
    }
}

fn every_noise(rate: f64) -> impl Iterator<Item = Screen> {
    (0..24)
        .map(move |seed| Screen::new(rate, [0.0, 0.1, 0.5, 1.0, 1.0, 1.0][seed as usize % 6], seed))
}

#[track_caller]
fn assert_steps(steps: &[f64], expected: f64, share: f64) {
    let uneven = steps.iter().position(|step| (step - expected).abs() > share * expected);
    assert_eq!(uneven.map(|frame| (frame, steps[frame])), None, "not {expected}");
}

#[test]
fn no_frame_is_uneven_in_a_minute_near_60_hz() {
    for (hertz, rate) in
        [(59.94, 60.0), (60.0, 60.0), (60.05, 60.0), (60.0, 60.0988), (60.0, 59.7275)]
    {
        for mut screen in every_noise(rate) {
            assert_steps(&screen.play(hertz, 60.0), 1.0, 0.0);
            assert_eq!((screen.between, screen.clock.frame_rate.round()), (1.0, 60.0));
        }
    }
}

#[test]
fn multiples_and_fractions_of_the_rate_lock_within_a_tenth_of_a_second() {
    for (hertz, step) in [(120.0, 0.5), (119.88, 0.5), (240.0, 0.25), (30.0, 2.0)] {
        for mut screen in every_noise(60.0) {
            screen.play(hertz, 0.1);
            assert_steps(&screen.play(hertz, 60.0), step, 0.0);
        }
    }
}

#[test]
fn other_displays_get_even_steps_and_keep_the_real_time() {
    for hertz in [50.0, 59.0, 75.0, 144.0, 165.0] {
        for mut screen in every_noise(60.0) {
            let (first, rest) = (screen.play(hertz, 1.0), screen.play(hertz, 59.0));
            assert_steps(&rest, 60.0 / hertz, 0.01);
            let updates: f64 = first.iter().chain(&rest).sum();
            assert!((updates - 3600.0).abs() < 1.0, "{updates} at {hertz}");
        }
    }
}

#[test]
fn a_missed_refresh_a_late_timer_and_a_stall_leave_no_trace() {
    for mut screen in every_noise(60.0) {
        let period = 1.0 / 59.94;
        screen.play(59.94, 1.0);
        assert_eq!(screen.frame(2.0 * period), 2.0);
        assert_steps(&screen.play(59.94, 1.0), 1.0, 0.0);
        assert_eq!([screen.frame(period + 0.006), screen.frame(period - 0.006)], [1.0; 2]);
        assert_steps(&screen.play(59.94, 1.0), 1.0, 0.0);
        assert_eq!(screen.frame(3600.0), 15.0);
        assert_steps(&screen.play(59.94, 10.0), 1.0, 0.0);
    }
}

#[test]
fn a_change_of_monitor_is_followed_within_two_seconds() {
    for mut screen in every_noise(60.0) {
        for hertz in [60.0, 144.0, 60.0, 120.0, 60.0, 240.0, 165.0, 75.0, 59.94] {
            let updates: f64 = screen.play(hertz, 2.0).iter().sum();
            assert!((updates - 120.0).abs() < 2.0, "{updates} at {hertz}");
            assert_steps(&screen.play(hertz, 3.0), 60.0 / hertz, 0.01);
        }
    }
}

#[test]
fn under_variable_refresh_each_step_is_as_long_as_its_frame() {
    let mut screen = Screen::new(60.0, 0.0, 1);
    screen.play(60.0, 1.0);
    let lengths = Vec::from_iter((0..6000).map(|_| 0.014 + 0.007 * screen.chance()));
    let errors =
        Vec::from_iter(lengths.iter().map(|seconds| screen.frame(*seconds) - 60.0 * seconds));
    assert!(
        errors[20..].iter().all(|error| error.abs() < 0.02)
            && errors.iter().sum::<f64>().abs() < 1.0
    );
    screen.play(60.0, 1.0);
    assert_steps(&screen.play(60.0, 5.0), 1.0, 0.0);
}

#[test]
fn without_vsync_or_the_lock_the_rate_is_exact() {
    let mut screen = Screen::new(60.0, 0.1, 1);
    assert!((screen.play(2500.0, 20.0).iter().sum::<f64>() - 1200.0).abs() < 1.0);
    let mut clock = Clock::default();
    let updates: u64 = (0..36_000)
        .map(|_| clock.advance(Duration::from_secs(1) / 60, 60.0988, false).updates)
        .sum();
    assert_eq!(updates, 36_060);
    assert_eq!((0..100).map(|_| clock.advance(Duration::ZERO, 60.0, true).updates).sum::<u64>(), 0);
}
