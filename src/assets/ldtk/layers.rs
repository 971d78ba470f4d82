//! The layers of one level, and its backdrop.

use std::collections::HashMap;
use std::path::Path;

use super::entities;
use super::schema::{self, Definitions, EntityDefinition, LayerDefinition};
use super::tilesets::Tilesets;
use crate::Error;
use crate::assets::fault::Fault;
use crate::assets::level_limits::LevelLimits;
use crate::assets::loading::Loading;
use crate::assets::sources::beside;
use crate::content::{Color, Orientation, Sprite};
use crate::draw::WorldPoint;
use crate::layout::Size;
use crate::level::grid::{CellRect, Grid};
use crate::level::picture::Picture;
use crate::level::{Level, MapCell, MapLayer};

/// What the levels of one load share.
pub(super) struct Library<'a> {
    pub project: &'a Path,
    pub tilesets: Tilesets<'a>,
    layers: HashMap<i64, &'a LayerDefinition>,
    entities: HashMap<i64, &'a EntityDefinition>,
    backdrops: HashMap<String, Sprite>,
    limits: LevelLimits,
}

impl<'a> Library<'a> {
    pub fn new(loading: &mut Loading<'_>, definitions: &'a Definitions, project: &'a Path) -> Self {
        Self {
            project,
            tilesets: Tilesets::read(loading, &definitions.tilesets, project),
            layers: definitions.layers.iter().map(|it| (it.uid, it)).collect(),
            entities: definitions.entities.iter().map(|it| (it.uid, it)).collect(),
            backdrops: HashMap::new(),
            limits: LevelLimits::default(),
        }
    }

    /// The level's colour and picture, as a layer.
    pub fn backdrop(
        &mut self,
        loading: &mut Loading<'_>,
        source: &schema::Level,
        level: &Level,
    ) -> Result<MapLayer, Error> {
        let mut image = None;
        if let Some(name) = source.bg_rel_path.as_ref().filter(|name| !name.is_empty()) {
            if !self.backdrops.contains_key(name) {
                let picture = loading.read_picture(&beside(self.project, name), self.project)?;
                self.backdrops
                    .insert(name.clone(), loading.add_image(format!("backdrop {name}"), &picture)?);
            }
            let sprite = self.backdrops[name];
            image = Some(match &source.picture_place {
                Some(place) if source.bg_pos.as_deref() != Some("Repeat") => {
                    let corner =
                        [0, 1].map(|i| place.top_left_px[i] - place.crop_rect[i] * place.scale[i]);
                    (sprite.scale(place.scale[0], place.scale[1]), corner.into(), [false; 2])
                }
                place => {
                    let spare = WorldPoint::from(level.rect.sides()) - sprite.shown;
                    (
                        sprite,
                        (spare.x * source.bg_pivot_x, spare.y * source.bg_pivot_y).into(),
                        [place.is_some(); 2],
                    )
                }
            });
        }
        let mut layer = MapLayer::new("background".into(), level.cell_grid);
        layer.picture = Some(Picture {
            image,
            frame: Some((level.rect, level.background.unwrap_or(Color::TRANSPARENT))),
        });
        Ok(layer)
    }

    /// `keys` lead to the layer in `file`. Its objects have no ids yet.
    pub fn layer(
        &mut self,
        source: &schema::Layer,
        file: &Path,
        keys: &str,
    ) -> Result<MapLayer, Fault> {
        self.limits.layers.spend(1)?;
        let cell = Size::new(source.grid, source.grid);
        Error::check_size("layer's grid", cell, Level::MAX_SIDE)?;
        let plain = LayerDefinition::default();
        let definition = self.layers.get(&source.layer_def_uid).copied().unwrap_or(&plain);
        let mut layer = MapLayer::new(source.name.clone(), Grid::orthogonal(cell));
        layer.class.clone_from(&source.kind);
        // An entity's tile is usually only the editor's icon for what the game draws.
        layer.visible = source.visible.unwrap_or(true) && source.kind != "Entities";
        layer.offset = (source.offset_x, source.offset_y).into();
        layer.parallax =
            (1.0 - definition.parallax_factor_x, 1.0 - definition.parallax_factor_y).into();
        if definition.parallax_scaling && definition.parallax_factor_x != 0.0 {
            (layer.scale, layer.parallax_origin) =
                (layer.parallax.x.max(0.01), Some(WorldPoint::default()));
        }
        layer.tint = Color::WHITE.with_alpha(alpha(source.opacity));
        layer.sorts_objects = false;
        let named = (1..).zip(&definition.int_grid_values);
        layer.value_names = named
            .filter_map(|(place, it)| Some((it.value.unwrap_or(place), it.identifier.clone()?)))
            .collect();

        let rows = source.int_grid_csv.len().checked_div(source.columns.into()).unwrap_or(0);
        if rows * usize::from(source.columns) != source.int_grid_csv.len() {
            return Err(Fault::invalid(format!(
                "the values do not make rows of {}",
                source.columns
            )));
        }
        layer.values.paste(
            CellRect::new(0, 0, source.columns.into(), rows as u32),
            &source.int_grid_csv,
            |_, _| {},
        );
        self.limits.cells.spend(layer.values.capacity() as u64)?;
        for (index, entity) in source.entity_instances.iter().enumerate() {
            let (definition, keys) = (self.entities.get(&entity.def_uid).copied(), || {
                format!("{keys}.entityInstances[{index}].")
            });
            layer.objects.push(entities::object(entity, definition, &self.tilesets, keys)?);
        }
        match self.add_tiles(source, definition, &mut layer, keys)? {
            Some(fault) if layer.visible && layer.tint.a > 0 => return Err(fault),
            fault => layer.fault = fault.map(|fault| fault.in_file(file, "LDtk")),
        }
        Ok(layer)
    }

    /// Gives the first reason why a tile cannot be drawn.
    fn add_tiles(
        &mut self,
        source: &schema::Layer,
        definition: &LayerDefinition,
        layer: &mut MapLayer,
        keys: &str,
    ) -> Result<Option<Fault>, Fault> {
        let lists =
            [("gridTiles", &source.grid_tiles), ("autoLayerTiles", &source.auto_layer_tiles)];
        // LDtk keeps the tiles of a layer whose tileset was removed, and does not show them.
        let Some(entry) = source.tileset.and_then(|uid| self.tilesets.get(uid)) else {
            return Ok(None);
        };
        let (grid, side) = (source.grid as i32, i32::from(entry.definition.tile_grid_size));
        let [left, top] = [definition.tile_pivot_x, definition.tile_pivot_y]
            .map(|pivot| (pivot.clamp(0.0, 1.0) * f64::from(grid - side)).round() as i32);
        let (mut kinds, mut fault) = (foldhash::HashMap::default(), None);
        for (list, index, tile) in lists.into_iter().flat_map(|(list, tiles)| {
            (0..).zip(tiles).map(move |(index, tile)| (list, index, tile))
        }) {
            let (cell, [x, y]) =
                (tile.px.map(|at| at.div_euclid(grid)), tile.px.map(|at| at.rem_euclid(grid)));
            let Some(id) = entry.definition.id_at(tile.src) else {
                let reason = || {
                    format!(
                        "cell {},{} of the layer {:?} shows a tile at {:?}, outside {:?}",
                        cell[0], cell[1], source.name, tile.src, entry.tileset.name
                    )
                };
                fault = fault.or_else(|| {
                    Some(Fault::invalid(reason()).at_keys(format!("{keys}.{list}[{index}]")))
                });
                continue;
            };
            // LDtk gives a tile's top, and a cell has it stand on its bottom.
            let offset = [x + left, y + top + side - grid].map(|at| at as i16);
            let key = (
                id,
                Orientation::new(false, tile.f & 1 != 0, tile.f & 2 != 0),
                offset,
                alpha(tile.a),
            );
            let kind = match kinds.get(&key) {
                Some(kind) => *kind,
                None => {
                    let tile = entry.tileset.unchecked_tile(id);
                    self.limits.spend_on_tile(&tile)?;
                    let kind = layer.cells.number_of(MapCell {
                        orientation: key.1,
                        offset,
                        alpha: key.3,
                        ..tile.into()
                    });
                    fault = fault
                        .or_else(|| layer.cells.kind(kind).stamp.clone().err().map(Fault::from));
                    *kinds.entry(key).or_insert(kind)
                }
            };
            let before = layer.cells.base.capacity();
            layer.cells.push(cell, kind);
            self.limits.cells.spend((layer.cells.base.capacity() - before) as u64)?;
        }
        Ok(fault)
    }
}

fn alpha(opacity: Option<f32>) -> u8 {
    (opacity.unwrap_or(1.0) * 255.0).round() as u8
}
