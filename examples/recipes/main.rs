//! Renders each recipe of the manual's pages on shaders, light and text, as a PNG in the folder given.

mod light;
mod shaders;
mod text;

use pixelstage::testing::Headless;
use pixelstage::*;

fn main() -> Result<(), Error> {
    let folder = std::env::args().nth(1).ok_or("give the folder to write the pictures to")?;
    let headless = Headless::shared()?;
    let mut renderer = headless.renderer();
    let store = &mut renderer.store;
    let actors =
        store.add_image(&Image::from_png(include_bytes!("../../assets/world/actors.png"))?)?;
    let sky = store.add_image(&Image::from_png(include_bytes!("../../assets/world/sky.png"))?)?;
    let fox = actors.region(0, 0, 24, 24).origin(Anchor::Bottom);
    let faces =
        store.add_image(&Image::from_png(include_bytes!("../../assets/talk/faces.png"))?)?;
    let coin = faces.region(64, 0, 8, 8);
    let slab = |face, joint| {
        Image::from_fn((8, 8), |x, y| Color::hex(if x == 7 || y == 7 { joint } else { face }))
    };
    let floor = store.add_image(&slab(0xc8c0c0, 0xa8a0a8))?;
    let wall = Sheet::new(store.add_image(&slab(0xc07050, 0x804840))?, (8, 8))?;
    let is_wall = |x, y| matches!((x, y), (2, 2..5) | (8, 1) | (9, 4..6));
    let walls = store.add_tile_map(&wall, (12, 7), |x, y| is_wall(x, y).then(|| 0.into()))?;

    type Recipe<'a> = (&'a str, &'a dyn Fn(&mut DrawList));
    let recipes: [Recipe; 20] = [
        ("hologram", &shaders::hologram(fox)?),
        ("outline", &shaders::outline(fox)?),
        ("dissolve", &shaders::dissolve(fox)?),
        ("ripple", &shaders::ripple(fox)?),
        ("reflection", &shaders::reflection(fox)?),
        ("color_table", &shaders::color_table(fox, store)?),
        ("wipe", &shaders::wipe(fox)?),
        ("displays", &shaders::displays(fox)?),
        ("iris", &shaders::iris(fox)),
        ("polygons", &shaders::polygons(fox)),
        ("clean_rotation", &shaders::clean_rotation(fox)),
        ("fine_zoom", &shaders::fine_zoom(fox)),
        ("room", &|draw| light::room(draw, floor, walls, fox)),
        ("bands", &|draw| light::bands(draw, floor)),
        ("shadows", &|draw| light::shadows(draw, floor)),
        ("spans", &|draw| text::spans(draw, coin, "<b>Ana</b>")),
        ("reveal", &|draw| text::reveal(draw, 0, 1.1)),
        ("wave", &|draw| text::wave(draw, 0.0)),
        ("caret", &|draw| text::caret(draw, (48, 14).into())),
        ("normals", &light::normals(store)?),
    ];
    let mut view = View::new(Policy::letterbox((96, 54)), Headless::FORMAT);
    for (name, recipe) in recipes {
        let draw = view.begin((480, 270))?;
        draw.sprite(sky, (-20, -190));
        recipe(draw);
        headless.render(&mut view, &mut renderer)?.save(format!("{folder}/{name}.png"))?;
    }
    Ok(())
}
