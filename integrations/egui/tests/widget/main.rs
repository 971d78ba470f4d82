//! The widget's pixels and its pointer, in egui's own render pass.

mod window;

use eframe::egui::{self, Pos2, Rect, Ui, pos2, vec2};
use pixelstage::{Error, Policy};
use window::{WINDOW, Widget, Window};

const SCALES: [f32; 4] = [1.0, 1.25, 1.5, 2.0];

fn within(ui: &mut Ui, rect: Rect, add: impl FnOnce(&mut Ui)) {
    ui.scope_builder(egui::UiBuilder::new().max_rect(rect), add);
}

#[test]
fn two_views_are_crisp_and_know_the_pointer_at_each_scale() {
    for scale in SCALES {
        for (over, pointer) in [(0, pos2(50.3, 40.7)), (1, pos2(190.9, 33.1))] {
            let shown = Window::new(Default::default()).check(scale, pointer, |ui, widgets| {
                within(ui, Rect::from_min_size(pos2(7.0, 9.0), WINDOW), |ui| {
                    ui.horizontal(|ui| widgets.iter_mut().for_each(|widget| widget.show(ui)));
                });
            });
            let stage = shown[over].hit.unwrap().stage;
            let pixel = [pointer.x, pointer.y].map(|it| (it * scale) as i32);
            assert_eq!([stage.x, stage.y], shown[over].stage_pixel(pixel));
            assert_eq!(shown[1 - over].hit, None);
        }
    }
}

#[test]
fn a_view_scrolled_partly_out_is_cut_and_not_squeezed() {
    for scale in SCALES {
        // The first view passes the window's top left corner, and the second its other two edges.
        let areas = [pos2(5.0, 3.0), pos2(171.0, 121.0)]
            .map(|at| Rect::from_min_size(at, vec2(61.0, 35.0)));
        let shown = Window::new(Default::default()).check(scale, Pos2::ZERO, |ui, widgets| {
            for (index, widget) in widgets.iter_mut().enumerate() {
                let scroll = egui::ScrollArea::both()
                    .id_salt(index)
                    .min_scrolled_width(0.0)
                    .min_scrolled_height(0.0)
                    .scroll_offset(vec2(23.0, 17.0))
                    .scroll_bar_visibility(egui::scroll_area::ScrollBarVisibility::AlwaysHidden);
                ui.spacing_mut().scroll.fade.strength = 0.0;
                within(ui, areas[index], |ui| _ = scroll.show(ui, |ui| widget.show(ui)));
            }
        });
        assert!(shown[0].place[0] < 0 && shown[0].place[1] < 0, "{:?}", shown[0].place);
        assert!(shown[1].place[2] as f32 > WINDOW.x * scale, "{:?}", shown[1].place);
        assert!(shown.iter().all(|it| it.clip[2] < it.place[2] && it.clip[1] > it.place[1]));
    }
}

fn side_by_side(ui: &mut Ui, widgets: &mut [Widget; 2]) {
    ui.horizontal(|ui| widgets.iter_mut().for_each(|widget| widget.show(ui)));
}

#[test]
fn a_view_in_a_zoomed_layer_is_laid_out_in_the_windows_pixels() {
    let pointer = pos2(40.3, 30.7);
    let shown = Window::new(Default::default()).check(1.25, pointer, |ui, widgets| {
        let zoom = egui::emath::TSTransform::new(vec2(3.0, 7.0), 0.7);
        ui.ctx().set_transform_layer(ui.layer_id(), zoom);
        side_by_side(ui, widgets);
    });
    let stage = shown[0].hit.unwrap().stage;
    assert_eq!([stage.x, stage.y], shown[0].stage_pixel([50, 38]));
}

#[test]
fn the_depth_buffer_and_msaa_of_eframes_options_are_followed() {
    let depth = eframe::NativeOptions { depth_buffer: 24, stencil_buffer: 8, ..Default::default() };
    let shown = Window::new(depth.clone()).check(1.25, Pos2::ZERO, side_by_side);
    let mut window = Window::new(eframe::NativeOptions { multisampling: 4, ..depth });
    let image = window.render(1.25, Pos2::ZERO, side_by_side);
    assert_eq!(window.host.format().samples, 4);
    for shown in shown {
        // Mesa's software drivers put a multisampled scissor half a pixel off, which blends the edge.
        let [left, top, right, bottom] = shown.place;
        for (x, y) in (top + 1..bottom - 1).flat_map(|y| (left + 1..right - 1).map(move |x| (x, y)))
        {
            assert_eq!(Some(image.pixel(x as u32, y as u32)), shown.color([x, y]), "{x},{y}");
        }
    }
}

#[test]
fn a_mistake_comes_back_from_the_next_call_and_a_refused_policy_at_once() {
    let mut window = Window::new(Default::default());
    let [freed, refused] = &mut window.widgets;
    window.host.store(|store| store.free_image(freed.sprite)).unwrap();
    refused.stage.policy = Policy::letterbox((24, 16)).with_min((30, 30));
    window.render(1.0, Pos2::ZERO, side_by_side);
    assert_eq!(window.widgets[0].errors, []);
    assert!(matches!(window.widgets[1].errors[..], [Error::Layout(_), ..]));
    window.render(1.0, Pos2::ZERO, side_by_side);
    assert!(matches!(window.widgets[0].errors[..], [Error::Mistake(_)]));
}
