//! The lit scope, its lights and what casts shadows in it. Twin of `shaders/light.wgsl`.

use super::assets::Caller;
use super::command::{Blend, SurfaceKind};
use super::draw_list::DrawList;
use super::instance::Affine;
use super::inverse::Inverse;
use super::lit::{Caster, ShadedLight, WorldPixel};
use super::recording::MAX_QUADS;
use super::state::State;
use super::step::Action;
use crate::Error;
use crate::content::TileMap;
use crate::draw::light::{Light, Lighting};
use crate::draw::world::{round_half_up, round_to_int};
use crate::draw::{WorldPoint, WorldRect};

/// A cone's direction and cosine are whole numbers of this many to 1.
const CONE_ONE: f64 = 4096.0;

impl DrawList {
    /// Multiplies what the closure draws by the ambient colour plus each [`light`](Self::light) that
    /// it gives, in any order. What is drawn outside it, before or after, is unlit.
    ///
    /// ```
    /// # use pixelstage::*;
    /// use pixelstage::light::{Light, Lighting};
    ///
    /// # fn draw(draw: &mut DrawList, floor: TileMap, walls: TileMap, torch: WorldPoint) {
    /// draw.lit(Lighting::new(Color::hex(0x202040)).bands(4, 0.5), |draw| {
    ///     draw.tiles(floor, (0, 0));
    ///     draw.tiles(walls, (0, 0));
    ///     draw.shadow_tiles(walls, (0, 0));
    ///     draw.light(Light::point(torch, 90, Color::hex(0xffc070)));
    /// });
    /// # }
    /// ```
    #[track_caller]
    pub fn lit<R>(
        &mut self,
        lighting: impl Into<Lighting>,
        draw: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let (lighting, first_light, first_caster) =
            (lighting.into(), self.lights.len(), self.casters.len());
        let inner = State {
            blend: Blend::Normal,
            surface: SurfaceKind::Lit,
            takes_lights: true,
            ..self.state
        };
        if !self.has_room_for_group() {
            return draw(self);
        }
        let result = self.group(Action::BeginLit, inner, draw);
        self.step(Action::BeginLights(lighting.ambient));
        let kept = &mut self.recording.shadows.casters;
        let casters = kept.len()..kept.len() + self.casters.len() - first_caster;
        kept.extend(self.casters.drain(first_caster..));
        let outer = self.state;
        for index in first_light..self.lights.len() {
            let (light, state, caller) = self.lights[index];
            self.enter(State {
                blend: Blend::Add,
                material: None,
                surface: SurfaceKind::Unlit,
                ..state
            });
            let outer_caller = self.caller.replace(caller);
            self.push_light(light, lighting, casters.clone(), caller);
            self.caller = outer_caller;
        }
        self.enter(outer);
        self.lights.truncate(first_light);
        self.step(Action::EndLit);
        result
    }

    /// Adds a light to the [`lit`](Self::lit) scope. It lies on the current camera's grid, with one
    /// value for each world pixel, and stays inside the current clip.
    #[track_caller]
    pub fn light(&mut self, light: Light) {
        let radius = round_half_up(light.radius).max(0.0) as usize;
        if self.is_lit(self.lights.len())
            && self.allows("pixels of a light's radius", radius, Light::MAX_RADIUS as usize)
        {
            self.lights.push((light, self.state, self.caller()));
        }
    }

    /// Draws things that shine by themselves: a [`lit`](Self::lit) scope does not darken them.
    /// Outside one, everything is drawn so anyway.
    pub fn glow<R>(&mut self, draw: impl FnOnce(&mut Self) -> R) -> R {
        let surface = if self.state.surface == SurfaceKind::Unlit {
            SurfaceKind::Unlit
        } else {
            SurfaceKind::Glowing
        };
        self.scope(State { surface, ..self.state }, draw)
    }

    /// Makes a rectangle cast shadows from each light of the [`lit`](Self::lit) scope. It is lit
    /// itself, and its shadow starts behind it. Lights and casters meet by their world positions,
    /// whatever cameras they are given under.
    #[track_caller]
    pub fn shadow_rect(&mut self, rect: impl Into<WorldRect>) {
        let rect = rect.into();
        let (corner, [width, height]) =
            (rect.corner().snapped(), rect.sides().map(|side| round_half_up(side).max(0.0)));
        self.shadow_polygon(
            [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]]
                .map(|offset| corner + offset),
        );
    }

    /// The same for a [`polygon`](Self::polygon), which may be concave.
    #[track_caller]
    pub fn shadow_polygon<P: Into<WorldPoint>>(&mut self, corners: impl IntoIterator<Item = P>) {
        if !self.is_lit(self.recording.shadows.points.len()) {
            return;
        }
        let points = &mut self.recording.shadows.points;
        let (first, mut is_finite) = (points.len(), true);
        points.extend(corners.into_iter().map(|corner| {
            let corner = corner.into().to_array();
            is_finite &= corner.iter().all(|it| it.is_finite());
            corner.map(round_to_int)
        }));
        let own = &mut points[first..];
        let from_first = |point: &WorldPixel| [0, 1].map(|i| (point[i] - own[0][i]) as f64);
        let area: f64 = own
            .windows(2)
            .map(|pair| [&pair[0], &pair[1]].map(from_first))
            .map(|[a, b]| a[0] * b[1] - a[1] * b[0])
            .sum();
        if !is_finite || area == 0.0 {
            return points.truncate(first);
        }
        if area < 0.0 {
            own.reverse();
        }
        let extreme = |pick: fn(i64, i64) -> i64| {
            own.iter().fold(own[0], |so_far, it| [0, 1].map(|i| pick(so_far[i], it[i])))
        };
        let bounds = [extreme(i64::min), extreme(i64::max)];
        self.casters.push(Caster::Polygon(first..points.len(), bounds));
    }

    /// The same for every cell of `map` that holds a tile. The map need not be drawn.
    #[track_caller]
    pub fn shadow_tiles(&mut self, map: TileMap, position: impl Into<WorldPoint>) {
        let position = position.into();
        self.note(map.handle);
        if self.is_lit(self.casters.len()) && (position.x + position.y).is_finite() {
            self.casters.push(Caster::Tiles(map, position.to_array().map(round_to_int)));
        }
    }

    /// Whether there is a lit scope, with room for one more of what it has `count` of.
    #[track_caller]
    fn is_lit(&mut self, count: usize) -> bool {
        if !self.state.takes_lights {
            let what = "there is no `lit` scope here for a light or a shadow";
            self.fail(Error::WrongScope { what, remedy: "give it inside one, on the same target" });
            return false;
        }
        self.allows("lights or shadows' points in one frame", count + 1, MAX_QUADS / 8)
    }

    #[track_caller]
    fn push_light(
        &mut self,
        light: Light,
        lighting: Lighting,
        casters: std::ops::Range<usize>,
        caller: Caller,
    ) {
        let (transform, radius) = (self.state.transform, round_half_up(light.radius));
        let centre = light.position.snapped().to_array();
        let reach =
            transform.bounds(centre.map(|it| it - radius + 1.0), centre.map(|it| it + radius));
        let visible = reach.intersect(self.state.clip);
        let first = [0, 1].map(|i| transform.world_at(visible.start)[i] - centre[i]);
        let inverse = Inverse::upright(first, transform.scale.map(f64::recip));
        let Some(affine) =
            Some(visible).filter(|it| !it.is_empty()).and_then(|it| inverse.to_affine(it))
        else {
            return;
        };
        let (extra, position) = (self.recording.extras.len(), centre.map(round_to_int));
        let dither_origin = position.map(|it| it as u32 & 3);
        let look = u32::from_le_bytes([
            lighting.bands,
            lighting.dither,
            dither_origin[0] as u8,
            dither_origin[1] as u8,
        ]);
        let affine = Affine { size: [radius as u16, 0], flash: look, ..affine };
        if !self.push_with_extra(visible, affine, light.color.premultiplied().to_word()) {
            return;
        }
        let features = &mut self.open.key.features;
        let is_shaded = light.casts_shadows && !casters.is_empty();
        (features.affine, features.light) = (true, true);
        features.elaborate |= is_shaded || light.cone.is_some() || lighting.bands > 0;
        let fixed = |value: f64| round_half_up(value * CONE_ONE) as i32 as u32;
        // A cosine below -1 takes in every direction.
        let (direction, cosine) =
            light.cone.filter(|it| it.1 > -1.0).unwrap_or((WorldPoint::new(1.0, 0.0), -4.0));
        let direction = direction * direction.length().recip();
        self.recording.extras.extend([
            [fixed(direction.x), fixed(direction.y), fixed(cosine), 0],
            // Where the quad's pixels lie in the picture of normals.
            [visible.start[0] as f32, visible.start[1] as f32, 1.0, 1.0].map(f32::to_bits),
        ]);
        if is_shaded {
            let shown = [visible.start, visible.end]
                .map(|pixel| transform.world_at(pixel).map(|it| it.floor() as i64));
            self.recording.shadows.lights.push(ShadedLight {
                caller,
                extra,
                position,
                shown,
                casters,
            });
        }
    }
}
