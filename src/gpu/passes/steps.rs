//! Plans the steps that begin and end groups. They are the same on every target.

use super::effects::EffectInput;
use super::planner::Planner;
use super::stack::{Level, Stack};
use crate::content::Color;
use crate::draw::Blend;
use crate::draw::list::{Action, Step};
use crate::gpu::resources::blending::Blending;
use crate::gpu::resources::quad::Quad;
use crate::gpu::resources::render_texture::RenderTexture;
use crate::gpu::resources::shaders::Filter;
use crate::layout::{Rect, ScreenRect};

const LABEL: &str = "pixelstage group pass";

impl Planner<'_> {
    /// `rect` is the step's window in texels, and `input` says how the target's texels make pixels.
    pub fn step(
        &mut self,
        stack: &mut Stack,
        step: Step,
        blend: Blend,
        rect: ScreenRect,
        input: EffectInput,
    ) {
        let input = EffectInput { origin: step.origin, ..input };
        let has_surface = stack.top().surface.is_some();
        match step.action {
            Action::Begin => self.begin_group(stack, Color::TRANSPARENT, has_surface),
            Action::BeginLit => {
                self.begin_group(stack, Color::TRANSPARENT, self.frame.has_surfaces)
            }
            Action::BeginMask => {
                self.begin_group(stack, Color::TRANSPARENT, false);
                if let Some(shape) = stack.groups.last_mut() {
                    shape.is_unseen = true;
                }
            }
            Action::BeginLights(ambient) => self.begin_group(stack, ambient, false),
            Action::BeginMasked => {
                let under = stack.under_top();
                let needed = if self.frame.reads_under { Rect::of_size(stack.size) } else { rect };
                let mut copy = |texture| self.borrow_copy(texture, stack.size, needed);
                let copy = Level {
                    color: copy(&under.color),
                    surface: under.surface.as_ref().map(copy),
                    ..*under
                };
                stack.groups.push(copy);
            }
            Action::EffectUnder(effect) => {
                let Level { color, is_opaque, .. } = stack.top();
                self.effect_in_place(
                    color,
                    effect as usize,
                    EffectInput { opaque: *is_opaque, ..input },
                    rect,
                );
            }
            Action::EndEffect(effect) => self.end_groups(stack, |planner, [group], parent| {
                planner.draw_into(LABEL, &parent.color, None);
                planner.effect(
                    effect as usize,
                    &group.color,
                    EffectInput { opaque: false, ..input },
                    rect,
                    blend.into(),
                );
                planner.pass_surface_on(group, parent, rect);
            }),
            Action::EndMask { inverse } => {
                self.end_groups(stack, |planner, [shape, copy], parent| {
                    let [inside, outside] = if inverse {
                        [Blending::Cover, Blending::Keep]
                    } else {
                        [Blending::Keep, Blending::Cover]
                    };
                    let surfaces = copy.surface.as_ref().zip(parent.surface.as_ref());
                    for (copy, parent) in [(&copy.color, &parent.color)].into_iter().chain(surfaces)
                    {
                        planner.blend_onto(copy, &shape.color, Filter::Nearest, inside, rect);
                        planner.blend_onto(parent, &shape.color, Filter::Nearest, outside, rect);
                        planner.blend_onto(parent, copy, Filter::Nearest, Blending::Sum, rect);
                    }
                })
            }
            Action::EndLit => self.end_groups(stack, |planner, [things, light], parent| {
                if let Some(surface) = &things.surface {
                    planner.blend_onto(&light.color, surface, Filter::Glow, Blending::Screen, rect);
                }
                planner.blend_onto(
                    &things.color,
                    &light.color,
                    Filter::Nearest,
                    Blending::Multiply,
                    rect,
                );
                planner.blend_onto(
                    &parent.color,
                    &things.color,
                    Filter::Nearest,
                    blend.into(),
                    rect,
                );
                planner.pass_surface_on(things, parent, rect);
            }),
        }
    }

    fn begin_group(&mut self, stack: &mut Stack, color: Color, has_surface: bool) {
        let mut cleared = |color| {
            let texture = self.borrow(stack.size);
            self.draw_into(LABEL, &texture, Some(color));
            texture
        };
        let surface = has_surface.then(|| cleared(Color::TRANSPARENT));
        let is_unseen = stack.top().is_unseen;
        stack.groups.push(Level { color: cleared(color), surface, is_opaque: false, is_unseen });
    }

    /// Has `paint` put the last `N` groups on their parent. Past the limit of quads, a group's end
    /// can be there without its beginning.
    fn end_groups<const N: usize>(
        &mut self,
        stack: &mut Stack,
        paint: impl FnOnce(&mut Self, &[Level; N], &Level),
    ) {
        let Some(ended) = stack.groups.last_chunk::<N>().cloned() else { return };
        stack.groups.truncate(stack.groups.len() - N);
        paint(self, &ended, stack.top());
        for Level { color, surface, .. } in ended {
            [color].into_iter().chain(surface).for_each(|texture| self.give_back(texture));
        }
    }

    fn pass_surface_on(&mut self, group: &Level, parent: &Level, rect: ScreenRect) {
        if let (Some(surface), Some(parent)) = (&group.surface, &parent.surface) {
            self.blend_onto(parent, surface, Filter::Nearest, Blending::Over, rect);
        }
    }

    fn blend_onto(
        &mut self,
        target: &RenderTexture,
        source: &RenderTexture,
        filter: Filter,
        blending: Blending,
        rect: ScreenRect,
    ) {
        self.draw_into(LABEL, target, None);
        self.blit(source, filter, false, blending, [Quad::copy(rect)]);
    }
}
