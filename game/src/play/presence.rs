//! Keeps what is seen and heard of the player in step with the game.

use super::{fauna::Moment, overlay::Blow, running::Running};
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
    Command, Event, Job, TICK_SECONDS,
    content::{Gesture, SolidShape},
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
            Event::Started | Event::Revived => self.set.avatar.puppet.perform(IDLE),
            Event::Gestured(gesture) => self.set.avatar.puppet.perform(gesture.as_ref()),
            Event::Felled(..) => self.set.avatar.puppet.perform(Gesture::Chop.as_ref()),
            Event::Died(_) => self.set.avatar.puppet.perform(Gesture::Die.as_ref()),
            &Event::Wounded(damage) => {
                self.set.avatar.puppet.perform(Gesture::Hurt.as_ref());
                self.show_blow(None, damage);
            }
            &Event::Struck { creature, damage } => self.show_blow(Some(creature), damage),
            _ => {}
        }
        self.cues.extend(Cue::of(event, &self.game));
    }

    fn show_blow(&mut self, creature: Option<u64>, damage: f32) {
        self.blows.retain(|blow| blow.creature != creature && self.clock - blow.when < 1.0);
        self.blows.push(Blow { creature, damage, when: self.clock });
    }

    /// Swings again for as long as the work lasts.
    fn keep_chopping(&mut self) {
        let (puppet, game) = (&mut self.set.avatar.puppet, &self.game);
        let Some(Job { command: Command::Gather(prop), .. }) = &game.player().job else { return };
        if game.job_in_hand().is_some_and(|(_, it)| it == Gesture::Chop)
            && puppet.playing() != Gesture::Chop.as_ref()
        {
            puppet.perform(Gesture::Chop.as_ref());
            let solids = game
                .prop(*prop)
                .into_iter()
                .flat_map(|it| &game.land().content().props[&it.kind].solids);
            let is_rock = solids.into_iter().any(|solid| solid.shape == SolidShape::Rock);
            self.cues.insert(if is_rock { Cue::Mine } else { Cue::Chop });
        }
    }

    /// `seconds` is zero in a pause, while the wind is still heard.
    pub(super) fn pose_and_play(
        &mut self,
        scene: &mut Scene,
        stage: &mut Stage,
        feet: Vector3<f32>,
        [seconds, real_seconds]: [f32; 2],
    ) {
        self.keep_chopping();
        let moment =
            Moment { origin: self.camera.origin(), seconds, behind: TICK_SECONDS - self.lag };
        let sight = self.camera.vision().sight;
        self.set.fauna.pose(scene, &self.game, &moment, |feet| {
            sight.sees(&crate::scenery::around(feet, 3.0))
        });
        let has_stepped = self.set.avatar.pose(scene, &self.game, feet, self.searched(), seconds);
        let graph = &mut scene.graph;
        let (level, origin) = (self.game.level().id, self.camera.origin());
        let ground =
            |point| self.game.land().ground_near(Position::in_chunk(level, origin, point)).0;
        stage.walkers =
            [feet].into_iter().chain(self.set.troupe.pose(graph, feet, seconds, ground)).collect();
        stage.walkers.extend(self.set.fauna.feet().map(|(_, feet)| feet));
        stage.walkers.sort_by_key(|walker| (walker - feet).norm() as u32);

        let water = self.game.land().chunk(self.game.player().position.chunk).water;
        stage.wading = water.filter(|water| feet.y < *water).map(|it| feet.xz().insert_row(1, it));

        stage.find_fires(graph);
        stage.tend_fires(&self.game, origin);
        let fires = stage.fires().into_iter().map(|fire| (fire.at - feet).norm());
        let has_floor = stage.cabins.over(feet).is_some();
        let around = Surroundings {
            hour: stage.hour,
            weather: stage.weather,
            is_indoors: has_floor || stage.is_in_a_cave(feet),
            fire: fires.fold(f32::INFINITY, f32::min),
        };
        self.set.speakers.volume = f32::from(self.keeping.settings.volume) / 100.0;
        self.set.speakers.listen(graph, feet, &around, real_seconds);
        if has_stepped {
            self.step(graph, &around, has_floor, stage.wading.is_some());
        }
        self.cues.extend(stage.cabins.has_creaked.then_some(Cue::Door));
        for cue in std::mem::take(&mut self.cues) {
            self.set.speakers.cue(graph, cue, 1.0);
        }
        let second = self.game.seconds() as u64;
        let is_new = std::mem::replace(&mut self.heard_second, second) != second;
        if is_new
            && !self.game.player().is_asleep
            && around.daylight() == 0.0
            && seeded_rng(&[second]).random_bool(HOWLS)
        {
            self.set.speakers.cue(graph, Cue::Howl, 0.6 * around.outdoors());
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
            _ if has_floor => self.set.speakers.cue(graph, Cue::StepWood, 1.0),
            _ if around.weather.cover > CRUNCH && !is_wading && !around.is_indoors => {
                self.set.speakers.cue(graph, Cue::StepSnow, 1.0)
            }
            [] => self.set.speakers.cue(graph, Cue::StepDirt, 1.0),
            own => self.set.speakers.play(graph, own, 1.0),
        }
    }
}
