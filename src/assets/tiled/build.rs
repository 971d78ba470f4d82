//! Turns a parsed map into layers that are ready to draw.

use std::collections::HashMap;

use tiled::{DrawOrder, LayerType, ObjectAlignment};

use super::art::{Art, sides};
use super::{convert, parse, preprocess};
use crate::assets::loading::{Fault, Loading};
use crate::content::{Color, Orientation};
use crate::draw::{Blend, WorldPoint, WorldRect};
use crate::layout::Size;
use crate::level::cells::{CellRect, Patch};
use crate::level::layer::Picture;
use crate::level::{MapLayer, MapTile, ObjectShape, TiledMap};

/// Tiled measures an infinite map in squares of this many cells.
const CHUNK: i64 = 16;

pub(super) struct Builder<'a, 'b> {
    pub art: Art<'a, 'b>,
    pub map: &'a tiled::Map,
    pub grid: Size,
    pub firsts: Vec<u32>,
    cells: std::vec::IntoIter<Vec<Patch>>,
    layers: Vec<MapLayer>,
    pub tiles: HashMap<u32, MapTile>,
    /// The cells that hold tiles.
    pub filled: Option<CellRect>,
    /// The least and the greatest offset of a layer.
    offsets: [[f64; 2]; 2],
}

pub(super) fn map(loading: &mut Loading<'_>, bytes: &[u8]) -> Result<TiledMap, Fault> {
    let preprocess::Preprocessed { xml, layers, firsts } = preprocess::preprocess(bytes)?;
    let map = &parse::parse(loading, xml)?;
    if !firsts.is_sorted() || firsts.len() != map.tilesets().len() {
        return Err(Fault::invalid("its tilesets are out of order"));
    }
    let mut builder = Builder {
        art: Art::new(loading),
        map,
        grid: Size::new(map.tile_width, map.tile_height),
        firsts,
        cells: layers.into_iter(),
        layers: Vec::new(),
        tiles: HashMap::new(),
        filled: None,
        offsets: [[0.0; 2]; 2],
    };
    map.layers().try_for_each(|layer| builder.add(layer, None, [1.0; 5]))?;
    Ok(TiledMap {
        grid: builder.grid,
        bounds: builder.bounds(),
        background: map.background_color.map(convert::color),
        parallax_origin: (map.parallax_origin_x, map.parallax_origin_y).into(),
        properties: convert::properties(&map.properties),
        layers: builder.layers,
        tiles: builder.tiles,
    })
}

impl Builder<'_, '_> {
    /// `shade` is the group's tint as four fractions, and its opacity.
    fn add(
        &mut self,
        source: tiled::Layer<'_>,
        group: Option<usize>,
        shade: [f32; 5],
    ) -> Result<(), Fault> {
        let tint = source.tint_color.map_or(Color::WHITE, convert::color).to_array();
        let own = |i: usize| tint.get(i).map_or(source.opacity, |value| f32::from(*value) / 255.0);
        let shade: [f32; 5] = std::array::from_fn(|i| shade[i] * own(i));
        let [r, g, b, a, opacity] = shade;
        // Tiled rounds an opacity down twice: to 256ths, and then to 255ths.
        let opacity = ((opacity * 256.0).floor() * 255.0 / 256.0).floor() / 255.0;
        let parent = group.map(|group| &self.layers[group]);
        let parallax = parent.map_or([1.0; 2], |parent| parent.parallax.to_array());
        let is_group = matches!(source.layer_type(), LayerType::Group(_));
        let mut layer = MapLayer {
            name: source.name.clone(),
            class: source.user_type.clone(),
            group,
            visible: source.visible && parent.is_none_or(|parent| parent.visible),
            offset: parent.map_or(WorldPoint::default(), |it| it.offset)
                + (source.offset_x, source.offset_y),
            parallax: (
                parallax[0] * f64::from(source.parallax_x),
                parallax[1] * f64::from(source.parallax_y),
            )
                .into(),
            tint: [r, g, b, a * opacity].map(|share| (share * 255.0).round() as u8).into(),
            blend: blend(&source.blend_mode, is_group)?,
            properties: convert::properties(&source.properties),
            objects: Vec::new(),
            patches: Vec::new(),
            picture: Picture::Maps(Vec::new()),
        };
        if !(layer.offset.x + layer.offset.y + layer.parallax.x + layer.parallax.y).is_finite() {
            return Err(Fault::invalid(format!(
                "the layer {:?} is at no finite place",
                layer.name
            )));
        }
        self.art.tinted = [r, g, b, a] != [1.0; 4];
        match source.layer_type() {
            LayerType::Group(members) => {
                let group = Some(self.layers.len());
                self.layers.push(layer);
                return members.layers().try_for_each(|member| self.add(member, group, shade));
            }
            LayerType::Tiles(_) => {
                layer.patches = self.cells.next().unwrap_or_default();
                layer.picture = self.tile_layer(&layer.patches)?;
            }
            LayerType::Objects(objects) => self.object_layer(objects, &mut layer)?,
            LayerType::Image(source) => {
                // Tiled writes an empty source for an image that was taken away.
                let folder = self.map.source.parent();
                if let Some(image) = source.image.as_ref().filter(|it| Some(&*it.source) != folder)
                {
                    let image = self.art.image(image, &self.map.source)?;
                    layer.picture = Picture::Image(image, [source.repeat_x, source.repeat_y]);
                }
            }
        }
        let ([least, most], offset) = (self.offsets, layer.offset.to_array());
        self.offsets =
            [[0, 1].map(|i| least[i].min(offset[i])), [0, 1].map(|i| most[i].max(offset[i]))];
        self.layers.push(layer);
        Ok(())
    }

    fn bounds(&self) -> WorldRect {
        let (start, end) = match self.filled {
            _ if !self.map.infinite() => {
                ([0; 2], Size::new(self.map.width, self.map.height).sides())
            }
            Some(cells) => (
                cells.start().map(|at| at.div_euclid(CHUNK) * CHUNK),
                cells.end().map(|at| (at + CHUNK - 1).div_euclid(CHUNK) * CHUNK),
            ),
            None => ([0; 2], [1; 2]),
        };
        let (grid, [least, most]) = (sides(self.grid), self.offsets);
        let [x, y] = [0, 1].map(|i| start[i] as f64 * grid[i] + least[i].floor());
        let [right, bottom] = [0, 1].map(|i| end[i] as f64 * grid[i] + most[i].ceil());
        (x, y, right - x, bottom - y).into()
    }

    fn object_layer(
        &mut self,
        objects: tiled::ObjectLayer<'_>,
        layer: &mut MapLayer,
    ) -> Result<(), Fault> {
        let mut drawn = Vec::new();
        for source in objects.objects() {
            let mut object = convert::object(&source);
            if let Some(tile) = source.get_tile() {
                let (set, id) = (tile.get_tileset(), tile.id());
                if object.size.x == 0.0 || object.size.y == 0.0 {
                    object.size = sides(self.art.tile(set, id)?.size()).into();
                }
                let ([left, up], size) = (alignment(set.object_alignment), object.size);
                let place = (-left * size.x, -up * size.y, size.x, size.y).into();
                let flips = Orientation::new(tile.flip_d, tile.flip_h, tile.flip_v);
                let stamp = self.art.stamp((set, id), place, flips, object.rotation)?;
                let stamp = stamp.map(|(sprite, at)| (sprite, at + object.position));
                drawn
                    .extend(object.visible.then_some((object.position.y, (stamp, source.opacity))));
                object.shape = ObjectShape::Tile(convert::tile(set, id));
            }
            layer.objects.push(object);
        }
        if objects.draw_order == DrawOrder::TopDown {
            drawn.sort_by(|a, b| a.0.total_cmp(&b.0));
        }
        layer.picture = Picture::Objects(drawn.into_iter().map(|(_, drawn)| drawn).collect());
        Ok(())
    }
}

fn blend(mode: &str, is_group: bool) -> Result<Blend, Fault> {
    match (mode, is_group) {
        ("normal", _) => Ok(Blend::Normal),
        ("add", false) => Ok(Blend::Add),
        ("multiply", false) => Ok(Blend::Multiply),
        _ => {
            let remedy = "use normal, or add or multiply on a layer that is not a group";
            Err(Fault::Unsupported(format!("the blend mode {mode:?}"), remedy))
        }
    }
}

/// The share of a tile object's width and height that lies before its position.
fn alignment(alignment: ObjectAlignment) -> [f64; 2] {
    match alignment {
        ObjectAlignment::TopLeft => [0.0, 0.0],
        ObjectAlignment::Top => [0.5, 0.0],
        ObjectAlignment::TopRight => [1.0, 0.0],
        ObjectAlignment::Left => [0.0, 0.5],
        ObjectAlignment::Center => [0.5, 0.5],
        ObjectAlignment::Right => [1.0, 0.5],
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => [0.0, 1.0],
        ObjectAlignment::Bottom => [0.5, 1.0],
        ObjectAlignment::BottomRight => [1.0, 1.0],
    }
}
