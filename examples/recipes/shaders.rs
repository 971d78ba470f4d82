//! The recipes of docs/shaders.md. Each makes what it needs once, and gives what draws a frame.

use pixelstage::*;

pub fn hologram(fox: Sprite) -> Result<impl Fn(&mut DrawList), Error> {
    let hologram = Material::new(
        "fn material(pixel: Pixel) -> vec4<f32> {
             let bright = dot(pixel.color.rgb, vec3(0.3, 0.6, 0.1));
             let line = f32(pixel.world.y & 1) * pixel.values.x;
             return vec4(vec3(0.2, 0.7, 1.0) * (0.5 + bright), pixel.color.a * (1.0 - line));
         }",
    )?;
    Ok(move |draw: &mut DrawList| {
        draw.material(&hologram, |draw| {
            draw.values([0.0; 4]).sprite(fox, (30, 40));
            draw.values([0.7; 4]).sprite(fox, (66, 40));
        })
    })
}

pub fn outline(fox: Sprite) -> Result<impl Fn(&mut DrawList), Error> {
    let outline = Material::outline(Color::WHITE)?;
    Ok(move |draw: &mut DrawList| draw.material(&outline, |draw| draw.sprite(fox, (48, 40))))
}

pub fn dissolve(fox: Sprite) -> Result<impl Fn(&mut DrawList), Error> {
    let dissolve = Material::dissolve(Color::hex(0xffd866))?;
    Ok(move |draw: &mut DrawList| {
        draw.material(&dissolve, |draw| {
            for (x, gone) in [(18, 0.25), (48, 0.45), (78, 0.65)] {
                draw.values([gone, 0.0, 0.0, 0.0]).sprite(fox, (x, 40));
            }
        })
    })
}

pub fn ripple(fox: Sprite) -> Result<impl Fn(&mut DrawList), Error> {
    let (ripple, mosaic) = (Effect::ripple(2.0, 12.0)?, Effect::mosaic(3)?);
    Ok(move |draw: &mut DrawList| {
        draw.effect(&ripple, |draw| draw.sprite(fox, (30, 40)));
        draw.effect(&mosaic, |draw| draw.sprite(fox, (66, 40)));
    })
}

pub fn reflection(fox: Sprite) -> Result<impl Fn(&mut DrawList), Error> {
    let water = Effect::reflection(Color::hex(0x2a5aa0).with_alpha(110), 1.0, 6.0)?;
    Ok(move |draw: &mut DrawList| {
        draw.sprite(fox, (32, 30));
        draw.effect_under((0, 30, 96, 24), &water);
        draw.text("Still dry", (50, 38));
    })
}

pub fn color_table(
    fox: Sprite,
    store: &mut Store,
) -> Result<impl Fn(&mut DrawList) + use<>, Error> {
    let greens = [0x14201c, 0x35594a, 0x86a65c, 0xe3efb5].map(Color::hex);
    let ramp = store.add_image(&Image::from_fn((4, 1), |x, _| greens[x as usize]))?;
    let handheld = Effect::color_table(ramp)?;
    Ok(move |draw: &mut DrawList| {
        draw.sprite(fox, (48, 40));
        draw.effect_under((48, 0, 48, 54), &handheld);
    })
}

pub fn wipe(fox: Sprite) -> Result<impl Fn(&mut DrawList), Error> {
    let mut wipe = Effect::wipe(Color::hex(0x1b1430), [1.0, 0.0])?;
    wipe.set_uniforms(&[[0.45, 0.0, 0.0, 0.0]])?;
    Ok(move |draw: &mut DrawList| {
        draw.sprite(fox, (48, 40));
        draw.canvas_effect(&wipe);
    })
}

pub fn displays(fox: Sprite) -> Result<impl Fn(&mut DrawList), Error> {
    let (crt, lcd) = (Effect::crt(CrtMask::Aperture)?, Effect::lcd(0.35)?);
    Ok(move |draw: &mut DrawList| {
        for (x, display) in [(0, &crt), (48, &lcd)] {
            draw.sprite(fox, (x + 24, 40));
            draw.clip((x, 0, 48, 54), |draw| draw.screen_effect(display));
        }
    })
}

pub fn iris(fox: Sprite) -> impl Fn(&mut DrawList) {
    move |draw| {
        draw.sprite(fox, (48, 40));
        let hole = |draw: &mut DrawList| draw.circle((48, 28), 20, Color::WHITE);
        draw.mask_out(hole, |draw| draw.clear(Color::hex(0x1b1430)));
    }
}

pub fn polygons(fox: Sprite) -> impl Fn(&mut DrawList) {
    move |draw| {
        draw.polygon([(4, 46), (18, 8), (32, 46), (18, 34)], Color::hex(0xffd866));
        draw.thick_line((36, 44), (48, 10), 4, Color::WHITE);
        let [a, b] = [((60, 8), (0, 0)), ((92, 14), (24, 0))];
        let [c, d] = [((86, 48), (24, 24)), ((52, 42), (0, 24))];
        draw.textured_triangle(fox, [a, b, c]);
        draw.textured_triangle(fox, [a, c, d]);
    }
}

pub fn clean_rotation(fox: Sprite) -> impl Fn(&mut DrawList) {
    let tilted = fox.origin(Anchor::Center).rotate(0.6);
    move |draw| {
        draw.sprite(tilted, (30, 27));
        draw.sprite(tilted.clean_rotation(), (66, 27));
    }
}

pub fn fine_zoom(fox: Sprite) -> impl Fn(&mut DrawList) {
    move |draw| {
        let camera = Camera::default().with_fine_zoom(1.6).center_on((0, -11), &draw.layout());
        draw.camera(camera, |draw| draw.sprite(fox, (0, 0)));
    }
}
