//! Follows the pointer over the viewport, once a frame.

use super::{
    Input, LevelTools,
    gesture::{Gesture, yaw},
    site::Site,
    step::Step,
};
use crate::{
    level::files,
    panels::{
        Studio,
        level::{Hand, LevelDesk, questions},
    },
    plugin::{
        scene::{OpenScenes, open_scene, selected_node},
        tools::{self, Touch},
    },
    view::Tone,
};
use fyrox::{
    core::{math::ray::Ray, pool::Handle},
    graph::SceneGraph,
    gui::{message::UiMessage, text_box::TextBox},
    scene::node::Node,
};
use fyroxed_base::Editor;

/// The line of sight through the pointer, if that is over the viewport.
fn sight(editor: &Editor) -> Option<Ray> {
    let (ui, (open, graph)) = (editor.engine.user_interfaces.first(), open_scene(editor)?);
    let (frame, at) = (editor.scene_viewer.frame_bounds(ui), ui.cursor_position());
    let is_over = frame.contains(at) && ui.hit_test(at) == editor.scene_viewer.frame();
    is_over.then(|| graph[open.camera_controller.camera].make_ray(at - frame.position, frame.size))
}

/// Not while something is typed, or the camera is flown, which has keys of its own.
pub fn has_keys(editor: &Editor, message: &UiMessage, has_gesture: bool) -> bool {
    let target = editor.engine.user_interfaces.first().try_get_node(message.destination());
    let is_typed = target.is_ok_and(|it| it.cast::<TextBox>().is_some());
    let is_flown = editor.engine.user_interfaces.first().captured_node().is_some() && !has_gesture;
    !is_typed && !is_flown && sight(editor).is_some()
}

pub fn selected(editor: &Editor) -> Option<Handle<Node>> {
    selected_node(editor).map(|(handle, _)| handle)
}

pub fn site<'a>(
    editor: &'a mut Editor,
    studio: &Studio,
    scenes: &'a OpenScenes,
) -> Option<Site<'a>> {
    let (survey, (open, _)) =
        (scenes.current_survey(editor, &studio.project)?, open_scene(editor)?);
    let (scene, root, facing) =
        (open.scene, open.scene_content_root, yaw(open.camera_controller.yaw()));
    let land = scenes.viewport.game(scene)?.land().clone();
    Some(Site { graph: &mut editor.engine.scenes[scene].graph, root, survey, land, facing })
}

/// Fyrox would hold what is dragged from the Asset Browser at height 0.
pub fn seat_dragged_asset(editor: &mut Editor, studio: &Studio, scenes: &OpenScenes) -> Option<()> {
    let (open, graph) = open_scene(editor)?;
    let (node, ui) =
        (open.preview_instance.as_ref()?.instance, editor.engine.user_interfaces.first());
    let frame = editor.scene_viewer.frame_bounds(ui);
    let ray = graph[open.camera_controller.camera]
        .make_ray(ui.cursor_position() - frame.position, frame.size);
    let is_ready = |it: &Site| it.survey.landscape.is_some() && it.check().is_ok();
    let mut site = site(editor, studio, scenes).filter(is_ready)?;
    site.graph.update_hierarchical_data_for_descendants(node);
    site.seat(&ray, node).map(|seat| site.stand(&mut Step::new(""), node, seat))
}

impl LevelTools {
    /// Call it before the scenes are surveyed. Returns whether the panel has changed.
    pub fn act(
        &mut self,
        editor: &mut Editor,
        studio: &mut Studio,
        scenes: &mut OpenScenes,
    ) -> bool {
        let shown = |Studio { level, dialog, .. }: &Studio| {
            (level.held().cloned(), level.notice.clone(), dialog.is_some())
        };
        let before = shown(studio);
        studio.level.is_in_hand = tools::is_chosen::<Self>(editor);
        self.gather_touches(editor);
        self.change_hands(editor, &mut studio.level);
        seat_dragged_asset(editor, studio, scenes);
        let outcome = self.follow_hand(editor, studio, scenes);
        if let Err(cause) = outcome {
            studio.level.notice = Some((cause, Tone::Bad));
        }
        before != shown(studio)
    }

    pub(super) fn gather_touches(&mut self, editor: &mut Editor) {
        let touches = tools::touches::<Self>(editor).into_iter();
        self.input.extend(touches.map(|(touch, ray)| Input::Touch(touch, ray)));
    }

    /// Takes up the next tool, once the last has done all that was asked of it.
    fn change_hands(&mut self, editor: &Editor, desk: &mut LevelDesk) {
        let is_due = |input: &mut Input| match input {
            Input::Touch(touch, _) => *touch == Touch::Moved && self.gesture.is_none(),
            Input::Take(_) => true,
        };
        while let Some(input) = self.input.pop_front_if(is_due) {
            if let Input::Take(hand) = input {
                tools::choose::<Self>(editor, hand.is_some());
                desk.hand = hand.unwrap_or(desk.hand.clone());
            }
        }
    }

    /// Those of one gesture at most.
    fn next_touches(&mut self) -> Vec<(Touch, Ray)> {
        let mut touches = Vec::new();
        while let Some(Input::Touch(touch, ray)) =
            self.input.pop_front_if(|it| matches!(it, Input::Touch(..)))
        {
            touches.push((touch, ray));
            if touch == Touch::Up {
                break;
            }
        }
        touches
    }

    fn follow_hand(
        &mut self,
        editor: &mut Editor,
        studio: &mut Studio,
        scenes: &mut OpenScenes,
    ) -> Result<(), String> {
        let (hover, scene) = (sight(editor), open_scene(editor).map(|(open, _)| open.scene));
        let is_pointing = hover.is_some() || !self.input.is_empty();
        let prefab = match studio.level.held() {
            Some(Hand::Prefab(file)) if is_pointing && self.gesture.is_none() => {
                Some(studio.project.shorten(file))
            }
            _ => None,
        };
        let is_itself =
            prefab.is_some() && prefab == editor.scenes.current_scene_entry_ref().path.as_deref();
        let (engine, wanted) = (&mut editor.engine, scene.zip(prefab).filter(|_| !is_itself));
        let summoned = self.ghost.follow(wanted, &mut engine.scenes, &engine.resource_manager);
        // A new gesture must see the land as the last one has left it.
        let is_ready = self.in_the_post == 0 && !scenes.is_stale;
        let touches = if is_ready { self.next_touches() } else { Vec::new() };
        let (turn, selected) = (std::mem::take(&mut self.turn), selected(editor));
        self.cursor = None;
        summoned?;

        let Some((scene, mut site)) = scene.zip(site(editor, studio, scenes).filter(|_| is_ready))
        else {
            return Ok(());
        };
        self.cursor = hover.and_then(|ray| site.land.cast(ray.origin, ray.dir));
        let mut finished = self.turn_things(&mut site, turn, selected, &studio.level);
        if let Some((node, ray)) = self.ghost.node().zip(hover) {
            site.graph[node].local_transform_mut().set_rotation(yaw(self.yaw));
            site.graph.update_hierarchical_data_for_descendants(node);
            if let Some(seat) = site.seat(&ray, node) {
                site.put(&mut Step::new(""), node, seat.point);
            }
        }
        let (mut needs_survey, mut wants_play) = (turn != 0.0, false);
        for (touch, ray) in touches {
            if touch == Touch::Down && self.gesture.is_none() && finished.is_none() {
                studio.level.notice = None;
                self.gesture = Some((scene, self.press(&mut site, &ray, &studio.level)?));
                needs_survey = true;
            }
            let Some((_, gesture)) = &mut self.gesture else { continue };
            needs_survey |= gesture.drag(&mut site, &ray);
            if let Some((_, mut gesture)) = self.gesture.take_if(|_| touch == Touch::Up) {
                gesture.release(&mut site);
                studio.level.notice = gesture.refusal.take().map(|why| (why, Tone::Bad));
                match studio.level.hand {
                    Hand::Landmark => self.box_things(&site, &gesture, studio)?,
                    Hand::Play => (wants_play, self.cursor) = (true, Some(gesture.ends[1])),
                    _ => {}
                }
                (finished, needs_survey) = (Some((gesture.step, gesture.subject)), true);
            }
        }
        scenes.is_touched |= needs_survey;
        finished.into_iter().for_each(|(step, subject)| self.commit(editor, step, subject));
        if wants_play {
            tools::choose::<Self>(editor, false);
            self.play(editor);
        }
        Ok(())
    }

    /// The selected thing if the tool moves things, and otherwise the next that is placed.
    fn turn_things(
        &mut self,
        site: &mut Site,
        turn: f32,
        selected: Option<Handle<Node>>,
        desk: &LevelDesk,
    ) -> Option<(Step, Option<Handle<Node>>)> {
        if desk.hand != Hand::Move {
            self.yaw += turn;
            return None;
        }
        let selected = self.gesture.as_ref().map_or(selected, |(_, gesture)| gesture.subject);
        let node = selected.filter(|node| turn != 0.0 && site.graph.is_valid_handle(*node))?;
        let mut own = Step::new("Turn");
        let step = self.gesture.as_mut().map_or(&mut own, |(_, gesture)| &mut gesture.step);
        let pose = step.pose(site.graph, node);
        pose.set_rotation(yaw(turn) * **pose.rotation());
        (!own.is_empty()).then_some((own, None))
    }

    fn press(&mut self, site: &mut Site, ray: &Ray, desk: &LevelDesk) -> Result<Gesture, String> {
        site.check()?;
        match &desk.hand {
            Hand::Move => Gesture::carry(site, ray),
            Hand::Prefab(_) => {
                let node = self.ghost.node().ok_or("A prefab cannot be placed inside itself.")?;
                site.graph[node].local_transform_mut().set_rotation(yaw(self.yaw));
                site.graph.update_hierarchical_data_for_descendants(node);
                Gesture::place(site, ray, node).inspect(|_| self.ghost.let_go())
            }
            Hand::PickUp(item) => Gesture::lay(site, ray, item),
            Hand::Brush(effect) => Gesture::stroke(site, ray, desk.brushes.get(*effect)),
            Hand::Build(piece) => Gesture::build(site, ray, *piece),
            Hand::Landmark | Hand::Play => Gesture::boxing(site, ray),
        }
    }

    fn box_things(
        &mut self,
        site: &Site,
        gesture: &Gesture,
        studio: &mut Studio,
    ) -> Result<(), String> {
        let things = gesture.boxed(site);
        if things.is_empty() {
            return Err("Nothing that stands on the land is in that box.".into());
        }
        self.boxed = Some(files::gather(site.graph, &things, site.land.water()));
        questions::new_landmark(studio, things.len());
        Ok(())
    }
}
