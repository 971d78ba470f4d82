//! The recipes of docs/light.md.

use pixelstage::light::{Light, Lighting};
use pixelstage::*;

pub fn room(draw: &mut DrawList, floor: Sprite, walls: TileMap, fox: Sprite) {
    draw.lit(Color::hex(0x303050), |draw| {
        draw.repeat(floor, (0, 0, 96, 54));
        draw.tiles(walls, (0, 0));
        draw.shadow_tiles(walls, (0, 0));
        draw.sprite(fox, (42, 42));
        draw.light(Light::point((54, 26), 60, Color::hex(0xffc880)));
    });
    draw.text("HUD", (2, 0));
}

pub fn bands(draw: &mut DrawList, floor: Sprite) {
    draw.lit(Lighting::new(Color::hex(0x303050)).bands(4, 0.5), |draw| {
        draw.repeat(floor, (0, 0, 96, 54));
        draw.light(Light::point((28, 27), 36, Color::hex(0x40d0ff)));
        draw.light(Light::point((92, 4), 70, Color::hex(0xffb050)).cone((-3, 4), 0.9));
    });
}

pub fn shadows(draw: &mut DrawList, floor: Sprite) {
    let (block, wedge) = ((26, 20, 8, 12), [(62, 14), (74, 20), (66, 24), (68, 34)]);
    draw.lit(Color::hex(0x303050), |draw| {
        draw.repeat(floor, (0, 0, 96, 54));
        draw.rect(block, Color::hex(0xc07050));
        draw.shadow_rect(block);
        draw.polygon(wedge, Color::hex(0xc07050));
        draw.shadow_polygon(wedge);
        draw.light(Light::point((48, 27), 70, Color::WHITE));
        draw.glow(|draw| draw.circle((8, 27), 2, Color::hex(0x80ff80)));
    });
}

pub fn normals(store: &mut Store) -> Result<impl Fn(&mut DrawList) + use<>, Error> {
    let stud = store.add_image(&Image::from_fn((12, 12), |_, _| Color::hex(0xb0a8b8)))?;
    let lean = |at: u32| [20, 60, 128, 128, 196, 236][at as usize / 2];
    let normals = Image::from_fn((12, 12), |x, y| Color::rgb(lean(x), lean(11 - y), 255));
    store.set_normal_map(stud, &normals)?;
    Ok(move |draw: &mut DrawList| {
        draw.lit(Color::hex(0x303050), |draw| {
            draw.repeat(stud, (0, 0, 96, 54));
            draw.light(Light::point((42, 30), 70, Color::hex(0xc09060)));
        })
    })
}
