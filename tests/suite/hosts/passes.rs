//! A view in a host's render pass, whatever its attachments and wherever it is placed.

use pixelstage::wgpu::{self, TextureFormat::*};
use pixelstage::*;

use crate::common::*;

const TARGET: Size = Size::new(61, 47);
/// The host's own pixels. Its channels are the same bytes on any target.
const HOST: Color = Color::hex(0xff00ff);
const BAR: Color = Color::rgb(85, 160, 158);
const CANVAS: Size = Size::new(8, 6);
/// The canvas at 3x, with bars of 3 at the sides and 1 above and below.
const SCREEN: Size = Size::new(30, 20);

fn attachment(format: wgpu::TextureFormat, samples: u32) -> wgpu::TextureView {
    let texture = headless().connection().device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: TARGET.width, height: TARGET.height, ..Default::default() },
        mip_level_count: 1,
        sample_count: samples,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

/// Clears a target to `HOST`, and renders each view at its corner under its clip in that one pass.
fn in_host_pass(renderer: &mut Renderer, views: &mut [(View, ScreenPoint, ScreenRect)]) -> Image {
    let format = views[0].0.format;
    let texture = headless().texture(TARGET, format.color).unwrap();
    let target = texture.create_view(&Default::default());
    let multisampled = (format.samples > 1).then(|| attachment(format.color, format.samples));
    let depth = format.depth.map(|depth| attachment(depth, format.samples));
    fn clear<V>(value: V) -> wgpu::Operations<V> {
        wgpu::Operations { load: wgpu::LoadOp::Clear(value), store: wgpu::StoreOp::Store }
    }
    let image = headless().read_after(&texture, |encoder| {
        views.iter_mut().try_for_each(|(view, ..)| view.prepare(renderer, encoder))?;
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: multisampled.as_ref().unwrap_or(&target),
                depth_slice: None,
                resolve_target: multisampled.as_ref().map(|_| &target),
                ops: clear(wgpu::Color { r: 1.0, g: 0.0, b: 1.0, a: 1.0 }),
            })],
            // At the nearest depth, anything that was tested against it would be hidden.
            depth_stencil_attachment: depth.as_ref().map(|view| {
                wgpu::RenderPassDepthStencilAttachment {
                    view,
                    depth_ops: Some(clear(0.0)),
                    stencil_ops: view.texture().format().has_stencil_aspect().then(|| clear(0)),
                }
            }),
            ..Default::default()
        });
        views.iter().for_each(|(view, corner, clip)| view.render_at(&mut pass, *corner, *clip));
        // On GL, wgpu resolves MSAA only within the scissor that the pass ends with.
        pass.set_scissor_rect(0, 0, TARGET.width, TARGET.height);
        Ok(())
    });
    image.unwrap()
}

/// Mesa 22's software drivers put the scissor of a multisampled pass half a pixel up and left, so
/// the rows and columns that it then splits cannot be checked. Mesa 26 has it right.
fn misplaces_multisampled_scissors() -> bool {
    let driver = headless().connection().adapter.get_info().driver_info;
    headless().is_software() && driver.contains("Mesa 22.")
}

/// Checks every pixel of the target. The overlay has a dot on the picture and one on the bars.
#[track_caller]
fn check(format: TargetFormat, bars: Bars, overlay: bool, corner: (i32, i32), clip: ScreenRect) {
    println!("{format:?}, {bars:?}, overlay {overlay}, at {corner:?} under {clip:?}");
    let mut renderer = headless().renderer();
    let sprite = renderer.store.add_image(&Image::from_fn(CANVAS, noise)).unwrap();
    let mut view = View::new(Policy::letterbox(CANVAS), format);
    view.bars = bars;
    let dots = if overlay { vec![(1, 9), (14, 10)] } else { Vec::new() };
    let draw = view.begin(SCREEN).unwrap();
    draw.sprite(sprite, (0, 0));
    for &dot in &dots {
        draw.screen(|draw| draw.point(dot, GREEN));
    }
    let placed = (view, ScreenPoint::new(corner.0, corner.1), clip);
    let image = in_host_pass(&mut renderer, &mut [placed]);
    let scissor = clip.intersect(Rect::new(corner.0, corner.1, SCREEN.width, SCREEN.height));
    let scissor_is_off = format.samples > 1 && misplaces_multisampled_scissors();
    assert_pixels(&image, |x, y| {
        let on_edge = [scissor.x, scissor.right()].contains(&(x as i32 + 1))
            || [scissor.y, scissor.bottom()].contains(&(y as i32 + 1));
        if scissor_is_off && on_edge {
            return image.pixel(x, y);
        }
        let clipped = !clip.contains(ScreenPoint::new(x as i32, y as i32));
        match (x as i32 - corner.0, y as i32 - corner.1) {
            _ if clipped => HOST,
            dot if dots.contains(&dot) => GREEN,
            (x @ 3..27, y @ 1..19) => noise((x as u32 - 3) / 3, (y as u32 - 1) / 3),
            (0..30, 0..20) if bars != Bars::Untouched => BAR,
            _ => HOST,
        }
    });
}

#[test]
fn a_pass_with_depth_or_msaa_gets_the_same_pixels() {
    for color in [Rgba8Unorm, Rgba8UnormSrgb] {
        for depth in [None, Some(Depth32Float), Some(Depth24PlusStencil8)] {
            for (samples, overlay) in [(1, false), (1, true), (4, false), (4, true)] {
                let format = TargetFormat { color, depth, samples };
                check(format, Bars::Color(BAR), overlay, (7, 5), Rect::new(9, 4, 40, 17));
            }
        }
    }
}

/// A rotated sprite in the bars at the left, alone or under a clip that cuts its box.
fn turned_in_the_bars(renderer: &mut Renderer, format: TargetFormat, is_cut: bool) -> View {
    let sprite = renderer.store.add_image(&Image::from_fn((14, 14), noise)).unwrap();
    let mut view = View::new(Policy::letterbox((8, 47)), format);
    view.bars = Bars::Untouched;
    let sprite = sprite.origin(Anchor::Center).rotate(0.8);
    view.begin(TARGET).unwrap().screen(|draw| {
        draw.clip((0, 0, 99, if is_cut { 15 } else { 99 }), |draw| draw.sprite(sprite, (13, 13)))
    });
    view
}

#[test]
fn msaa_does_not_soften_a_rotated_sprite() {
    let mut renderer = headless().renderer();
    let [plain, multisampled] = [1, 4].map(|samples| {
        let format = TargetFormat { color: Rgba8Unorm, depth: None, samples };
        let view = turned_in_the_bars(&mut renderer, format, false);
        let placed = (view, ScreenPoint::default(), Rect::new(0, 0, TARGET.width, TARGET.height));
        let image = in_host_pass(&mut renderer, &mut [placed]);
        Image::from_fn((25, 25), |x, y| image.pixel(x, y))
    });
    assert_same(&multisampled, &plain);
    assert_ne!(plain.pixel(13, 13), HOST);
}

#[test]
fn the_corners_of_a_rotated_sprites_box_are_not_shaded() {
    let (mut renderer, device) = (headless().renderer(), &headless().connection().device);
    for is_cut in [false, true] {
        let mut view = turned_in_the_bars(&mut renderer, Rgba8Unorm.into(), is_cut);
        let ty = wgpu::QueryType::Occlusion;
        let query =
            device.create_query_set(&wgpu::QuerySetDescriptor { label: None, ty, count: 1 });
        let usage = wgpu::BufferUsages::QUERY_RESOLVE | wgpu::BufferUsages::COPY_SRC;
        let answer =
            wgpu::BufferDescriptor { label: None, size: 8, usage, mapped_at_creation: false };
        let (answer, texel) =
            (device.create_buffer(&answer), headless().texture((1, 1), Rgba8Unorm).unwrap());
        let samples = headless().read_after(&texel, |encoder| {
            view.prepare(&mut renderer, encoder)?;
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: &attachment(Rgba8Unorm, 1),
                    depth_slice: None,
                    resolve_target: None,
                    ops: Default::default(),
                })],
                occlusion_query_set: Some(&query),
                ..Default::default()
            });
            pass.begin_occlusion_query(0);
            view.render_at(&mut pass, ScreenPoint::default(), Rect::new(3, 3, 4, 4));
            pass.end_occlusion_query();
            drop(pass);
            encoder.resolve_query_set(&query, 0..1, &answer, 0);
            let from = wgpu::TexelCopyBufferInfo { buffer: &answer, layout: Default::default() };
            encoder.copy_buffer_to_texture(from, texel.as_image_copy(), texel.size());
            Ok(())
        });
        assert_eq!(samples.unwrap().rgba() != [0; 4], is_cut);
    }
}

#[test]
fn nothing_outside_the_rectangle_and_the_clip_is_touched() {
    let whole = Rect::new(0, 0, TARGET.width, TARGET.height);
    for (corner, clip) in [
        ((13, 11), whole),
        ((-7, -5), whole),
        ((-8, 40), whole),
        ((50, -10), whole),
        ((-4, -2), Rect::new(-20, -20, 31, 33)),
        ((13, 11), Rect::new(20, 15, 7, 5)),
        ((13, 11), Rect::new(20, 15, 0, 5)),
        ((-100, 500), whole),
    ] {
        for overlay in [false, true] {
            check(Rgba8Unorm.into(), Bars::Color(BAR), overlay, corner, clip);
        }
    }
}

#[test]
fn untouched_bars_keep_the_hosts_pixels() {
    for color in [Rgba8Unorm, Bgra8Unorm, Rgba8UnormSrgb, Bgra8UnormSrgb] {
        for overlay in [false, true] {
            check(color.into(), Bars::Untouched, overlay, (7, 5), Rect::new(0, 0, 61, 47));
        }
    }
}

#[test]
fn two_views_share_a_renderer_and_a_pass() {
    let mut renderer = headless().renderer();
    let sprite = renderer.store.add_image(&Image::from_fn((40, 40), noise)).unwrap();
    let mut views = [
        (Policy::letterbox((5, 5)), Rect::new(0, 0, 20, 20), 0),
        (Policy::expand((8, 8)).with_anchor(Anchor::TopLeft), Rect::new(25, 3, 16, 30), -9),
    ]
    .map(|(policy, panel, x): (_, ScreenRect, _)| {
        let mut view = View::new(policy, Rgba8Unorm);
        view.begin(panel.size()).unwrap().sprite(sprite, (x, 0));
        (view, panel.corner(), panel)
    });
    assert_pixels(&in_host_pass(&mut renderer, &mut views), |x, y| match (x, y) {
        (0..20, 0..20) => noise(x / 4, y / 4),
        (25..41, 3..33) => noise((x - 25) / 2 + 9, (y - 3) / 2),
        _ => HOST,
    });
}
