//! PNG files of every form, and sheets cut from them.

use pixelstage::*;

use super::make::zlib;
use super::{assert_fails, render};
use crate::common::{Rig, assert_pixels, noise};

const ADAM7: [[u32; 4]; 7] = [
    [0, 0, 8, 8],
    [4, 0, 8, 8],
    [0, 4, 4, 8],
    [2, 0, 4, 4],
    [0, 2, 2, 4],
    [1, 0, 2, 2],
    [0, 1, 1, 2],
];

/// `form` is the depth, the colour type and the interlace method.
fn file(size: [u32; 2], form: [u8; 3], chunks: &[(&[u8; 4], Vec<u8>)]) -> Vec<u8> {
    let header =
        [size.map(u32::to_be_bytes).as_flattened(), &[form[0], form[1], 0, 0, form[2]]].concat();
    let mut png = b"\x89PNG\r\n\x1a\n".to_vec();
    for (name, data) in [&[(b"IHDR", header)], chunks, &[(b"IEND", vec![])]].concat() {
        let (body, mut crc) = ([&name[..], &data].concat(), flate2::Crc::new());
        crc.update(&body);
        png.extend(
            [&(data.len() as u32).to_be_bytes()[..], &body, &crc.sum().to_be_bytes()].concat(),
        );
    }
    png
}

fn scanlines(passes: &[[u32; 4]], depth: u8, samples: impl Fn(u32, u32) -> Vec<u32>) -> Vec<u8> {
    let mut bytes = Vec::new();
    for [left, top, across, down] in passes {
        for y in (*top..9).step_by(*down as usize) {
            let row = (*left..11).step_by(*across as usize).flat_map(|x| samples(x, y));
            let bits: Vec<_> =
                row.flat_map(|it| (0..depth).rev().map(move |bit| it >> bit & 1)).collect();
            bytes.push(0);
            bytes.extend(
                bits.chunks(8)
                    .map(|byte| (0..).zip(byte).map(|(i, bit)| bit << (7 - i)).sum::<u32>() as u8),
            );
        }
    }
    zlib(&bytes)
}

#[test]
fn every_type_depth_interlace_and_transparency_gives_the_stored_values() {
    let types: [(u8, u32, &[u8]); 5] = [
        (0, 1, &[1, 2, 4, 8, 16]),
        (2, 3, &[8, 16]),
        (3, 1, &[1, 2, 4, 8]),
        (4, 2, &[8, 16]),
        (6, 4, &[8, 16]),
    ];
    let forms = types
        .iter()
        .flat_map(|(kind, count, depths)| depths.iter().map(|depth| (*kind, *count, *depth)));
    for (kind, channels, depth) in forms {
        let most = (1u32 << depth) - 1;
        let sample = |color: Color| u32::from(u16::from_le_bytes([color.r, color.g])) & most;
        let samples = |x, y| (0..channels).map(|i| sample(noise(x * 4 + i, y))).collect::<Vec<_>>();
        let entry = |index: u32| noise(index, 99).with_alpha(index as u8 ^ 0x55);
        for (interlace, keyed) in [(0, false), (1, false), (0, kind < 4), (1, kind < 4)] {
            let mut chunks = vec![(b"gAMA", 20_000u32.to_be_bytes().to_vec())];
            let mut key: Vec<u8> =
                samples(0, 0).iter().flat_map(|it| (*it as u16).to_be_bytes()).collect();
            if kind == 3 {
                chunks.push((
                    b"PLTE",
                    (0..=most).map(entry).flat_map(|it| [it.r, it.g, it.b]).collect(),
                ));
                key = (0..=most).map(|index| entry(index).a).collect();
            }
            chunks.extend(keyed.then_some((b"tRNS", key)));
            let passes = if interlace == 1 { &ADAM7[..] } else { &[[0, 0, 1, 1]] };
            chunks.push((b"IDAT", scanlines(passes, depth, samples)));
            let image = Image::from_png(&file([11, 9], [depth, kind, interlace], &chunks)).unwrap();
            assert_pixels(&image, |x, y| {
                let alpha = if keyed && samples(x, y) == samples(0, 0) { 0 } else { 255 };
                let bytes: Vec<_> =
                    samples(x, y).iter().map(|it| ((it * 255 + most / 2) / most) as u8).collect();
                match bytes[..] {
                    _ if kind == 3 && keyed => entry(samples(x, y)[0]),
                    _ if kind == 3 => entry(samples(x, y)[0]).with_alpha(255),
                    [grey] => Color::rgba(grey, grey, grey, alpha),
                    [grey, alpha] => Color::rgba(grey, grey, grey, alpha),
                    [r, g, b] => Color::rgba(r, g, b, alpha),
                    _ => Color::rgba(bytes[0], bytes[1], bytes[2], bytes[3]),
                }
            });
        }
    }
}

#[test]
fn an_image_past_the_limit_is_refused_by_its_header() {
    let huge = file([100_000, 100_000], [8, 6, 0], &[(b"IDAT", zlib(&[0]))]);
    assert_fails(&["100000x100000", "16384"], |_| Image::from_png(&huge));
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((1 << 30) + 1).unwrap();
    assert_fails(&["bytes in one file", "1073741824"], |_| Image::load(file.path()));
}

#[test]
fn a_sheet_is_cut_with_its_margin_and_spacing() {
    let mut rig = Rig::new(1, 1);
    let sheet = Sheet::with_gaps(rig.add(&Image::from_fn((18, 11), noise)), (4, 3), 2, 1).unwrap();
    assert_eq!(sheet.count(), 6);
    let cell = render(&mut rig, (4, 3), |draw| draw.sprite(sheet.cell(5).unwrap(), (0, 0)));
    assert_pixels(&cell, |x, y| noise(12 + x, 6 + y));
}
