//! Takes props away and stands pieces up, with no tool and at no cost.

use super::Simulation;
use crate::{
    Event, Refusal,
    content::{PropId, unknown},
    save::Page,
    world::{BODY_RADIUS, ChunkPos, Footing, MAX_PIECES, Position, Prop, STOREY, afloat},
};
use std::collections::BTreeSet;

/// How far from the place that is named, in metres, a tree can be.
pub(crate) const FELLING_RANGE: f32 = 8.0;

/// A prop, and the chunk that it stands in.
pub(super) struct Standing(pub ChunkPos, pub Prop);

impl Simulation {
    /// The awake chunks that differ from what the level and the generator make. No other is kept.
    pub fn changed_chunks(&self) -> BTreeSet<ChunkPos> {
        let used = self
            .placed()
            .filter(|(key, _)| key.lot().is_some() && !self.items().is_untouched(*key));
        let used = used.map(|(_, container)| container.position.chunk);
        self.changes().chunks().chain(self.items().littered_chunks()).chain(used).collect()
    }

    pub(super) fn plan_felling(&self, near: Position) -> Result<Standing, Refusal> {
        let floor = self.land.foothold_near(near).map(|it| it.height());
        let chunks = near.chunk.around(1);
        let chunks = chunks.filter(|at| at.distance_to(near.chunk, near.offset) <= FELLING_RANGE);
        let nearest = chunks.filter_map(|at| {
            let chunk = self.land.chunk(at);
            let gap = |prop: &Prop| (prop.offset - near.relative_to(at)).xz().norm();
            let props = self.changes().of(at).fellable(&chunk, self.land.content());
            // Not through the roof of a cave.
            let props = props.filter(|prop| {
                floor.is_none_or(|floor| (prop.offset.y - floor).abs() < STOREY + gap(prop) / 2.0)
            });
            let prop = props.min_by(|a, b| gap(a).total_cmp(&gap(b)))?;
            (gap(prop) <= FELLING_RANGE).then(|| (gap(prop), Standing(at, prop.clone())))
        });
        let nearest = nearest.min_by(|a, b| a.0.total_cmp(&b.0));
        nearest.map(|(_, standing)| standing).ok_or(Refusal::NothingToFell)
    }

    pub(super) fn fell(&mut self, standing: Standing) {
        let kind = standing.1.kind.clone();
        let place = self.remove_prop(standing);
        self.tell(Event::Felled(kind, place));
    }

    pub(super) fn remove_prop(&mut self, Standing(at, prop): Standing) -> Position {
        self.changed.change(at, |changes| changes.fell(prop.id));
        self.reshaped(at, &prop)
    }

    pub(super) fn plan_placing(
        &self,
        kind: &PropId,
        at: Position,
        yaw: f32,
    ) -> Result<Standing, Refusal> {
        // The land keeps the props that it began with, whatever has been reloaded since.
        let props = &self.land.content().props;
        let def = props
            .get(kind)
            .ok_or_else(|| Refusal::Said(unknown("prop", kind.as_ref(), props.keys())))?;
        let (ground, footing) = self.land.ground_near(at);
        if footing != Footing::Firm || !yaw.is_finite() {
            return Err(Refusal::NoFooting);
        }
        if self.changes().of(at.chunk).built.len() >= MAX_PIECES {
            return Err(Refusal::Crowded);
        }
        let offset = at.offset.xz().insert_row(1, afloat(ground, self.land.water_at(at.chunk)));
        let piece = Prop { id: self.state.pieces, kind: kind.clone(), offset, yaw, scale: 1.0 };
        if let Some(blocks) = def.blocks {
            let (to_player, axis) = (at.to(&self.player().position).xz(), piece.axis().xz());
            let along = to_player.dot(&axis).clamp(-blocks.length / 2.0, blocks.length / 2.0);
            if (to_player - axis * along).norm() < blocks.radius + BODY_RADIUS {
                return Err(Refusal::OnThePlayer);
            }
        }
        Ok(Standing(at.chunk, piece))
    }

    pub(super) fn place_piece(&mut self, Standing(at, piece): Standing) {
        self.state.pieces += 1;
        self.changed.change(at, |changes| changes.built.push(piece.clone()));
        let place = self.reshaped(at, &piece);
        self.tell(Event::Placed(piece.kind, place));
    }

    /// Drops all that was worked out from the chunk as it was, and returns the place of `prop`.
    fn reshaped(&mut self, at: ChunkPos, prop: &Prop) -> Position {
        self.items.mark_unsaved(Page::Chunk(self.level.id, at));
        self.collision.forget(at);
        self.landings = Default::default();
        if self.land.content().props[&prop.kind].part.is_some() {
            self.survey_huts();
        }
        Position::in_chunk(self.level.id, at, prop.offset)
    }
}
