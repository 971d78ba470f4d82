//! A project's tilesets. One that cannot be had is kept with the reason, which counts only if it is drawn.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;

use super::schema::{self, TileRect};
use crate::Error;
use crate::assets::fault::Fault;
use crate::assets::loading::Loading;
use crate::assets::sources::beside;
use crate::content::{Image, Sheet, Sprite};
use crate::layout::Size;
use crate::level::art::{Pictures, TileArt};
use crate::level::{MapTile, Property, Tileset};

pub(super) struct Tilesets<'a> {
    pub all: Vec<Entry<'a>>,
    by_uid: HashMap<i64, usize>,
}

pub(super) struct Entry<'a> {
    pub tileset: Tileset,
    pub definition: &'a schema::Tileset,
    whole: Result<Sprite, Error>,
}

impl<'a> Tilesets<'a> {
    pub fn read(
        loading: &mut Loading<'_>,
        definitions: &'a [schema::Tileset],
        project: &Path,
    ) -> Self {
        let entry = |(index, definition): (usize, &'a schema::Tileset)| {
            let placed = |fault: Fault| {
                fault.at_keys(format!("defs.tilesets[{index}]")).in_file(project, "LDtk")
            };
            let sheet = definition.sheet(loading, project).map_err(placed);
            let pictures = sheet.clone().map_or_else(Pictures::Lost, Pictures::Sheet);
            let art = TileArt { pictures, pivot: (0, 1).into(), ..TileArt::default() };
            let tileset = Tileset {
                described: definition.described().into(),
                ..Tileset::of_art(definition.identifier.clone(), art)
            };
            Entry { tileset, definition, whole: sheet.map(|sheet| sheet.sprite) }
        };
        let by_uid = definitions.iter().map(|it| it.uid).zip(0..).collect();
        Self { all: definitions.iter().enumerate().map(entry).collect(), by_uid }
    }

    pub fn get(&self, uid: i64) -> Option<&Entry<'a>> {
        self.by_uid.get(&uid).map(|index| &self.all[*index])
    }

    /// There is none if its tileset has no picture.
    pub fn sprite(&self, rect: &TileRect) -> Option<Sprite> {
        let [x, y, width, height] = rect.src_rect.unwrap_or([rect.x, rect.y, rect.w, rect.h]);
        let whole = self.get(rect.tileset_uid)?.whole.as_ref().ok()?;
        Some(whole.region(x, y, width, height)).filter(|it| !it.size().is_empty())
    }
}

impl schema::Tileset {
    fn pitch(&self) -> u32 {
        (u32::from(self.tile_grid_size) + u32::from(self.spacing)).max(1)
    }

    /// LDtk counts a column or row that the image holds only a part of.
    fn cells(&self) -> [u32; 2] {
        [self.px_wid, self.px_hei].map(|side| {
            u32::from(side)
                .saturating_sub(2 * u32::from(self.padding))
                .div_ceil(self.pitch())
                .max(1)
        })
    }

    /// The tile whose corner is at this pixel, if there is one.
    pub fn id_at(&self, corner: [u32; 2]) -> Option<u32> {
        let ([column, row], [columns, rows]) =
            (corner.map(|at| at.saturating_sub(self.padding.into()) / self.pitch()), self.cells());
        (column < columns && row < rows).then(|| row * columns + column)
    }

    fn sheet(&self, loading: &mut Loading<'_>, project: &Path) -> Result<Sheet, Fault> {
        let built_in =
            || Fault::Unsupported("a tileset with no file".into(), "give it a picture of its own");
        let image = loading.read_picture(
            &beside(project, self.rel_path.as_ref().ok_or_else(built_in)?),
            project,
        )?;
        let [padding, spacing, tile] =
            [self.padding, self.spacing, self.tile_grid_size].map(u32::from);
        let [width, height] =
            self.cells().map(|count| (padding + count * self.pitch()).saturating_sub(spacing));
        Error::check_size("tileset", Size::new(width, height), Image::MAX_SIDE)?;
        let whole = loading
            .add_image(format!("tileset {}", self.uid), &image.cut_to(Size::new(width, height)))?;
        Ok(Sheet::with_gaps(whole, (tile, tile), padding, spacing)?)
    }

    fn described(&self) -> BTreeMap<u32, MapTile> {
        let mut tiles = BTreeMap::<_, MapTile>::new();
        for custom in &self.custom_data {
            tiles
                .entry(custom.tile_id)
                .or_default()
                .properties
                .insert("data".into(), Property::String(custom.data.clone()));
        }
        for (tag, id) in
            self.enum_tags.iter().flat_map(|tag| tag.tile_ids.iter().map(move |id| (tag, *id)))
        {
            tiles
                .entry(id)
                .or_default()
                .properties
                .insert(tag.enum_value_id.clone(), Property::Bool(true));
        }
        tiles
    }
}
