//! Writes TrueType fonts and BMFont descriptors.

fn words(words: &[i32]) -> Vec<u8> {
    words.iter().flat_map(|word| (*word as u16).to_be_bytes()).collect()
}

fn longs(longs: &[usize]) -> Vec<u8> {
    longs.iter().flat_map(|long| (*long as u32).to_be_bytes()).collect()
}

/// An em of 1000, 800 above the baseline and 200 below. Each character, in rising order, is a
/// polygon that starts at x = 0 and advances by 600. The first two are kerned by -200.
pub fn ttf(glyphs: &[(char, &[[i32; 2]])]) -> Vec<u8> {
    ttf_with(Vec::new(), glyphs)
}

/// The same, and at a size of 10 the first glyph is a bitmap: a `v` of three pixels that advances by 7.
pub fn with_strike(glyphs: &[(char, &[[i32; 2]])]) -> Vec<u8> {
    let line = [8, -2i8 as u8, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
    let strike =
        [longs(&[0x20000, 1, 56, 24, 1, 0]), line.repeat(2), words(&[1, 1]), vec![10, 10, 1, 1]];
    let index = [words(&[1, 1]), longs(&[8]), words(&[1, 1]), longs(&[4, 0, 7])];
    let data = [longs(&[0x20000]), vec![2, 3, 1, 2, 7, 0xa0, 0x40]].concat();
    ttf_with(vec![(b"EBDT", data), (b"EBLC", [strike.concat(), index.concat()].concat())], glyphs)
}

fn ttf_with(mut tables: Vec<(&[u8; 4], Vec<u8>)>, glyphs: &[(char, &[[i32; 2]])]) -> Vec<u8> {
    let (mut glyf, mut loca, mut cmap) = (Vec::new(), vec![0, 0], Vec::new());
    for (id, (character, points)) in (1..).zip(glyphs) {
        glyf.extend(words(&[1, 0, 0, 600, 800, points.len() as i32 - 1, 0]));
        glyf.extend(vec![1; points.len()]);
        for axis in 0..2 {
            let before = std::iter::once(&[0; 2]).chain(*points);
            let steps: Vec<_> =
                points.iter().zip(before).map(|(to, from)| to[axis] - from[axis]).collect();
            glyf.extend(words(&steps));
        }
        loca.push(glyf.len());
        cmap.extend([*character as usize, *character as usize, id]);
    }
    let count = glyphs.len() as i32 + 1;
    let hmtx = [words(&[600]), vec![0; 2 * count as usize]].concat();
    let cmap_head =
        [words(&[0, 1, 3, 10, 0, 12, 12, 0]), longs(&[16 + 4 * cmap.len(), 0, glyphs.len()])];
    tables.extend([
        (b"cmap", [cmap_head.concat(), longs(&cmap)].concat()),
        (b"glyf", glyf),
        (
            b"head",
            [words(&[1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1000]), vec![0; 30], words(&[1, 0])]
                .concat(),
        ),
        (b"hhea", [words(&[1, 0, 800, -200]), vec![0; 26], words(&[1])].concat()),
        (b"hmtx", hmtx),
        (b"kern", words(&[0, 1, 0, 20, 1, 1, 6, 0, 0, 1, 2, -200])),
        (b"loca", longs(&loca)),
        (b"maxp", [words(&[1, 0, count, 64, 1]), vec![0; 22]].concat()),
    ]);
    let (mut file, mut body) = (words(&[1, 0, tables.len() as i32, 128, 3, 0]), Vec::new());
    for (tag, table) in &tables {
        file.extend(
            [&tag[..], &longs(&[0, 12 + 16 * tables.len() + body.len(), table.len()])].concat(),
        );
        body.resize(body.len().next_multiple_of(4), 0);
        body.extend(table);
        body.resize(body.len().next_multiple_of(4), 0);
    }
    [file, body].concat()
}

/// A glyph's character, and its x, y, width, height, x and y offset, advance and page.
pub type BitmapGlyph = (char, [i16; 8]);

/// The text, XML and binary descriptors of one font, on lines of 6. Its pages are `page0.png` and
/// `page1.png`, and its first two characters are kerned by -1.
pub fn bmfont(glyphs: &[BitmapGlyph]) -> [Vec<u8>; 3] {
    let [first, second] = [0, 1].map(|i| u32::from(glyphs[i].0));
    let mut lines = vec![
        r#"info face="Test" size="6" unicode="1""#.to_owned(),
        r#"common lineHeight="6" base="5" pages="2" packed="0""#.into(),
        r#"page id="0" file="page0.png""#.into(),
        r#"page id="1" file="page1.png""#.into(),
        format!(r#"chars count="{}""#, glyphs.len()),
    ];
    let mut chars = Vec::new();
    for (character, values) in glyphs {
        let keys = ["x", "y", "width", "height", "xoffset", "yoffset", "xadvance", "page"];
        let pairs: Vec<_> =
            keys.iter().zip(values).map(|(key, it)| format!("{key}=\"{it}\"")).collect();
        lines.push(format!(
            "char id=\"{}\" {} chnl=\"15\"",
            u32::from(*character),
            pairs.join(" ")
        ));
        chars.extend(u32::from(*character).to_le_bytes());
        chars.extend(values[..7].iter().flat_map(|value| value.to_le_bytes()));
        chars.extend([values[7] as u8, 15]);
    }
    lines.push(r#"kernings count="1""#.into());
    lines.push(format!(r#"kerning first="{first}" second="{second}" amount="-1""#));
    let blocks = [
        b"\x06\0\x40\0\x64\0\x01\0\0\0\0\0\0\0Test\0".to_vec(),
        vec![6, 0, 5, 0, 8, 0, 8, 0, 2, 0, 0, 0, 0, 0, 0],
        b"page0.png\0page1.png\0".to_vec(),
        chars,
        [&first.to_le_bytes()[..], &second.to_le_bytes(), &[255, 255]].concat(),
    ];
    let mut binary = b"BMF\x03".to_vec();
    for (id, block) in (1u8..).zip(blocks) {
        binary.extend([&[id][..], &(block.len() as u32).to_le_bytes(), &block].concat());
    }
    let xml = format!("<?xml version=\"1.0\"?>\n<font>\n<{}/>\n</font>\n", lines.join("/>\n<"));
    [(lines.join("\n").replace('"', "") + "\n").into(), xml.into(), binary]
}
