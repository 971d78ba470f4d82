//! A GPU that does not finish. A shader keeps it busy for minutes, in a process of its own.

use std::time::Duration;

use pixelstage::testing::Headless;
use pixelstage::*;

use crate::common::{Rig, again_as, headless, role};

const ENDLESS: &str = "
    fn effect(at: vec2<i32>) -> vec4<f32> {
        var color = source(at);
        for (var i = 0; i < 60000; i++) {
            color = fract(sin(color * 7.0) + source(at + i));
        }
        return color;
    }";

#[test]
fn a_hung_gpu_times_out_and_later_frames_fail_at_once() {
    if role().is_some() {
        let (gpu, effect) = (headless(), Effect::new(ENDLESS).unwrap());
        assert!(gpu.is_software(), "this would stall a real GPU: install a software one");
        // On GL, dropping it would abort the process after a long wait.
        let Rig { renderer, view, screen } = Box::leak(Box::new(Rig::new(2048, 2048)));
        gpu.set_timeout(Duration::from_secs(2));
        view.begin(*screen).unwrap().screen_effect(&effect);
        let first = gpu.render(view, renderer).unwrap_err();
        gpu.set_timeout(Duration::MAX);
        view.begin(*screen).unwrap();
        assert_eq!(gpu.render(view, renderer), Err(first.clone()));
        assert_eq!(Headless::shared().err(), Some(first));
        panic!("every frame failed");
    }
    let output = again_as("user").env_remove("WGPU_ADAPTER_NAME").output().unwrap();
    let [said, warned] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    assert!(said.contains("every frame failed"), "{output:?}");
    assert!(warned.contains("timed out after 2 s") && !output.status.success(), "{output:?}");
}
