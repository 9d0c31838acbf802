//! Keeps what is seen and heard of the player in step with the game.

use super::running::Running;
use crate::{
    puppet::IDLE,
    render::Stage,
    sound::{Cue, Surroundings},
    ui::View,
};
use fyrox::{
    core::algebra::Vector3,
    scene::{Scene, graph::Graph},
};
use rand::RngExt;
use rummage_sim::{
    Event,
    content::Gesture,
    items::ItemKey,
    world::{Position, seeded_rng},
};

/// The chance of a howl in each second of the night.
const HOWLS: f64 = 1.0 / 40.0;
/// With more snow than this on the ground, steps crunch.
const CRUNCH: f32 = 0.5;

impl Running {
    pub(super) fn act_out(&mut self, event: &Event) {
        match event {
            Event::Started => self.avatar.puppet.perform(IDLE),
            Event::Gestured(gesture) => self.avatar.puppet.perform(gesture.as_ref()),
            Event::Felled(..) => self.avatar.puppet.perform(Gesture::Chop.as_ref()),
            _ => {}
        }
        self.cues.extend(Cue::of(event));
    }

    /// `seconds` is zero in a pause, while the wind is still heard.
    pub(super) fn pose_and_play(
        &mut self,
        scene: &mut Scene,
        stage: &mut Stage,
        feet: Vector3<f32>,
        [seconds, real_seconds]: [f32; 2],
    ) {
        let has_stepped = self.avatar.pose(scene, &self.game, feet, self.searched(), seconds);
        let graph = &mut scene.graph;
        let (level, origin) = (self.game.level().id, self.camera.origin());
        let ground =
            |point| self.game.land().ground_near(Position::in_chunk(level, origin, point)).0;
        stage.walkers =
            [feet].into_iter().chain(self.troupe.pose(graph, feet, seconds, ground)).collect();
        stage.walkers.sort_by_key(|walker| (walker - feet).norm() as u32);

        let water = self.game.land().chunk(self.game.player().position.chunk).water;
        stage.wading = water.filter(|water| feet.y < *water).map(|it| feet.xz().insert_row(1, it));

        stage.find_fires(graph);
        let fires = stage.fires().into_iter().map(|fire| (fire - feet).norm());
        let has_floor = stage.cabins.over(feet).is_some();
        let around = Surroundings {
            hour: stage.hour,
            weather: stage.weather,
            is_indoors: has_floor || stage.is_in_a_cave(feet),
            fire: fires.fold(f32::INFINITY, f32::min),
        };
        self.speakers.volume = f32::from(self.keeping.settings.volume) / 100.0;
        self.speakers.listen(graph, feet, &around, real_seconds);
        if has_stepped {
            self.step(graph, &around, has_floor, stage.wading.is_some());
        }
        self.cues.extend(stage.cabins.has_creaked.then_some(Cue::Door));
        for cue in std::mem::take(&mut self.cues) {
            self.speakers.cue(graph, cue, 1.0);
        }
        let second = self.game.seconds() as u64;
        let is_new = std::mem::replace(&mut self.heard_second, second) != second;
        if is_new && around.daylight() == 0.0 && seeded_rng(&[second]).random_bool(HOWLS) {
            self.speakers.cue(graph, Cue::Howl, 0.6 * around.outdoors());
        }
    }

    /// Where the container is that the player has open, unless they carry it.
    fn searched(&self) -> Option<Position> {
        let items = self.game.items();
        let is_away = |key: &ItemKey| {
            items.get(*key).is_ok() && items.outermost(*key) != self.game.player().bag
        };
        let open = self.desk.views().filter_map(|(_, view)| match view {
            View::Container(view) => Some(view.key).filter(is_away),
            View::Crafting(_) => None,
        });
        open.last().and_then(|key| items.position(items.outermost(key)))
    }

    fn step(&mut self, graph: &mut Graph, around: &Surroundings, has_floor: bool, is_wading: bool) {
        let (land, here) = (self.game.land(), self.game.player().position);
        let tile = land.content().tiles.get(&land.tile_at(here));
        match tile.map_or(&[][..], |tile| &tile.steps) {
            _ if has_floor => self.speakers.cue(graph, Cue::StepWood, 1.0),
            _ if around.weather.cover > CRUNCH && !is_wading && !around.is_indoors => {
                self.speakers.cue(graph, Cue::StepSnow, 1.0)
            }
            [] => self.speakers.cue(graph, Cue::StepDirt, 1.0),
            own => self.speakers.play(graph, own, 1.0),
        }
    }
}
