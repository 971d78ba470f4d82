//! Each loader, from bytes into a store, and the layout of text, at a usual size and at ten times that.

#[allow(dead_code, reason = "the tests use more of it")]
#[path = "../tests/suite/assets/make/mod.rs"]
mod make;

use std::time::Duration;

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use make::aseprite;
use pixelstage::*;

/// Runs of a few colours, which compress about as pixel art does.
fn art(width: u32, height: u32, seed: u32) -> Image {
    Image::from_fn((width, height), |x, y| {
        let mixed = (x / 3 + seed).wrapping_mul(0x9e37_79b1) ^ (y / 2).wrapping_mul(0x85eb_ca6b);
        Color::hex((mixed.wrapping_mul(0x2c1b_3c6d) >> 28) * 0x0f0d07)
    })
}

fn time<File>(
    criterion: &mut Criterion,
    name: &str,
    usual: u32,
    make: impl Fn(u32) -> File,
    load: impl Fn(&mut Store, &File),
) {
    let mut group = criterion.benchmark_group(name);
    group.sample_size(10).warm_up_time(Duration::from_millis(300));
    group.measurement_time(Duration::from_secs(2));
    for count in [usual, usual * 10] {
        let (file, mut store) = (make(count), Store::default());
        let id = BenchmarkId::from_parameter(count);
        group.bench_function(id, |bencher| bencher.iter(|| load(&mut store, &file)));
    }
}

fn png(criterion: &mut Criterion) {
    let make = |rows| art(1024, rows, 0).to_png().unwrap();
    time(criterion, "png/rows of 1024", 1024, make, |store, file| {
        let sprite = store.add_image(&Image::from_png(file).unwrap()).unwrap();
        store.free_image(sprite).unwrap();
    });
    time(
        criterion,
        "tier/rows of 1024",
        1024,
        |rows| art(1024, rows, 0),
        |_, master| {
            let rows = master.size().height;
            std::hint::black_box(
                master.resample((0, 0, 1024, rows), (356, rows * 356 / 1024)).unwrap(),
            );
        },
    );
}

fn sprites(criterion: &mut Criterion) {
    let make = |count| {
        let cels = |frame| {
            (0..4).map(move |layer| aseprite::image_cel(layer, [0; 2], &art(64, 64, frame)))
        };
        let mut frames: Vec<Vec<_>> = (0..count).map(|frame| cels(frame).collect()).collect();
        frames[0].splice(..0, vec![aseprite::plain_layer(); 4]);
        aseprite::file([64, 64], 32, 1, &frames)
    };
    time(criterion, "aseprite/frames of 64x64 in 4 layers", 32, make, |store, file| {
        Aseprite::from_bytes(store, file).unwrap().free(store)
    });
}

fn maps(criterion: &mut Criterion) {
    let tiles = art(256, 256, 0).to_png().unwrap();
    let make = |rows: u32| {
        let cells: Vec<_> = (0..256 * rows).map(|cell| (cell * 7 % 257).to_string()).collect();
        let size = format!(r#"width="256" height="{rows}" tilewidth="16" tileheight="16""#);
        let layer =
            format!(r#"<layer {size}><data encoding="csv">{}</data></layer>"#, cells.join(","));
        let tileset = format!(r#"<tileset firstgid="1" {size}><image source="a.png"/></tileset>"#);
        format!(r#"<map orientation="orthogonal" {size}>{tileset}{}</map>"#, layer.repeat(4))
    };
    time(criterion, "tiled/rows of 256 in 4 layers", 256, make, |store, map| {
        TiledMap::from_bytes(store, map.as_bytes(), &[("a.png", &tiles)]).unwrap().free(store)
    });
}

fn ldtk(criterion: &mut Criterion) {
    let tiles = art(256, 256, 0).to_png().unwrap();
    let make = |rows: u32| {
        let tile = |i: u32| {
            format!(
                r#"{{"px":[{},{}],"src":[{},{}],"f":0,"t":0,"d":[{i}],"a":1}}"#,
                i % 64 * 16,
                i / 64 * 16,
                i * 7 % 16 * 16,
                i / 9 % 16 * 16
            )
        };
        let tiles = Vec::from_iter((0..64 * rows).map(tile)).join(",");
        let layer = format!(
            r#"{{"__identifier":"a","__type":"Tiles","__cWid":64,"__gridSize":16,"__tilesetDefUid":1,"gridTiles":[{tiles}]}}"#
        );
        let level = format!(
            r#"{{"identifier":"a","pxWid":1024,"pxHei":{},"layerInstances":[{}]}}"#,
            16 * rows,
            [&*layer; 4].join(",")
        );
        let tileset = r#"{"uid":1,"relPath":"a.png","pxWid":256,"pxHei":256,"tileGridSize":16}"#;
        format!(r#"{{"jsonVersion":"1.5.3","defs":{{"tilesets":[{tileset}]}},"levels":[{level}]}}"#)
    };
    time(criterion, "ldtk/rows of 64 in 4 layers", 64, make, |store, project| {
        Level::from_bytes(store, project.as_bytes(), &[("a.png", &tiles)]).unwrap().free(store)
    });
}

fn atlases(criterion: &mut Criterion) {
    let make = |count: u32| {
        let frame = |i: u32| {
            format!(
                r#""run_{i}":{{"frame":{{"x":{},"y":{},"w":32,"h":32}},"rotated":{}}}"#,
                i % 20 * 32,
                i / 20 * 32,
                i.is_multiple_of(3)
            )
        };
        let text =
            format!(r#"{{"frames":{{{}}}}}"#, Vec::from_iter((0..count).map(frame)).join(","));
        std::sync::Arc::new([text.into_bytes(), art(640, count / 20 * 32, 0).to_png().unwrap()])
    };
    time(criterion, "atlas/frames of 32x32", 200, make, |store, files| {
        let files = files.clone();
        store.set_files(move |path: &std::path::Path| {
            Ok(files[usize::from(path.ends_with("a.png"))].clone())
        });
        Atlas::load(store, "a.json").unwrap().free(store)
    });
}

/// Recording a 640x360 canvas of a level whose sides are so many cells.
fn levels(criterion: &mut Criterion) {
    let layout = Layout::new(Policy::letterbox((640, 360)), (640, 360)).unwrap();
    for projection in [Projection::Orthogonal, Projection::Isometric] {
        let make = |side: u32| {
            let sheet =
                Sheet::new(Store::default().add_image(&art(64, 16, 0)).unwrap(), (16, 16)).unwrap();
            let (tileset, mut level) =
                (Tileset::new("a", sheet), Level::new(projection, (16, 16), (side, side)).unwrap());
            let floor = level.add_layer("floor");
            (0..side * side).for_each(|i| {
                floor.set_cell((i % side) as i32, (i / side) as i32, tileset.tile(i % 4).unwrap())
            });
            (level, std::cell::RefCell::new(DrawList::new(layout)))
        };
        time(criterion, &format!("edited level/{projection:?}"), 100, make, |_, (level, list)| {
            list.borrow_mut().restart(layout);
            level.draw(
                &mut list.borrow_mut(),
                Camera::default().center_on(level.rect.center(), &layout),
                0.0,
            );
        });
    }
}

fn tile_maps(criterion: &mut Criterion) {
    time(
        criterion,
        "add_tile_map/calls",
        5000,
        |count| count,
        |store, count| {
            let image = store.add_image(&art(16, 16, 0)).unwrap();
            let sheet = Sheet::new(image, (8, 8)).unwrap();
            let add = |_| store.add_tile_map(&sheet, (4, 4), |x, _| Some(x.into())).unwrap();
            Vec::from_iter((0..*count).map(add))
                .into_iter()
                .for_each(|map| store.free_tile_map(map).unwrap());
            store.free_image(image).unwrap();
        },
    );
}

fn fonts(criterion: &mut Criterion) {
    let characters = |count| ('一'..).zip(0..count as i16);
    let make = |count: u32| {
        let glyph = |(character, i)| (character, [i % 20 * 12, i / 20 * 12, 12, 12, 0, 0, 12, 0]);
        let [text, ..] = make::fonts::bmfont(&characters(count).map(glyph).collect::<Vec<_>>());
        (text, art(240, count / 20 * 12, 0).to_png().unwrap())
    };
    time(criterion, "bmfont/glyphs", 200, make, |store, (text, page)| {
        Font::from_bmfont(store, text, &[("page0.png", page)]).unwrap().free(store)
    });
    let star: Vec<_> = (0..24).map(|i| [i * 25, i % 2 * 500 + i % 5 * 50]).collect();
    let make = |count| {
        make::fonts::ttf(&characters(count).map(|it| (it.0, &star[..])).collect::<Vec<_>>())
    };
    let (shown, layout) = (
        String::from_iter(('一'..).take(100)),
        Layout::new(Policy::default(), (320, 180)).unwrap(),
    );
    time(criterion, "ttf/glyphs, 100 of them drawn", 600, make, |store, file| {
        let font = Font::from_ttf(store, file, Raster::crisp(16.0)).unwrap();
        DrawList::new(layout).text(Text::new(&shown).font(&font).wrap(320), (0, 0));
        font.free(store)
    });
}

/// It needs DejaVu Sans, which `scripts/test` installs.
fn text(criterion: &mut Criterion) {
    let file = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
    let outlines = Font::load_ttf(&mut Store::default(), file, Raster::crisp(12.0)).unwrap();
    let english = "The well-worn path goes down to the lake, and nobody comes back dry. ";
    for (name, font, sentence) in [
        ("built-in, English", Font::builtin(), english),
        (
            "built-in, Russian",
            Font::builtin(),
            "Тропа ведёт вниз, к озеру, и никто не вернётся сухим. ",
        ),
        ("TTF, English", &outlines, english),
        ("TTF, Arabic", &outlines, "الطريق ينزل إلى البحيرة، ولا أحد يعود جافا. "),
    ] {
        let make = |count| String::from_iter(sentence.chars().cycle().take(count as usize));
        time(criterion, &format!("layout/{name}"), 500, make, |_, string| {
            std::hint::black_box(Text::new(string).font(font).wrap(300).layout());
        });
    }
}

criterion_group!(loaders, png, sprites, maps, ldtk, atlases, levels, tile_maps, fonts, text);
criterion_main!(loaders);
