//! What the chunk panels are told, and what their controls do.

use crate::rig::Rig;
use rummage::{
    monitor::{Control, Moment, Monitor, Timing},
    stream::*,
};
use std::time::Duration;

const GROUND_CAP: Limit = Limit::Cap(Kind::Ground);

impl Rig {
    fn obey(&mut self, control: Control) {
        control.apply(&mut self.streamer).unwrap();
        self.settle();
    }

    fn observe(&self, monitor: &mut Monitor, milliseconds: u64) -> Option<Moment> {
        let timing = Timing { frame: Duration::from_millis(milliseconds), ..Timing::default() };
        monitor.observe(&self.streamer, &self.game, timing)
    }

    fn moment(&self) -> Moment {
        self.observe(&mut Monitor::default(), 200).filter(|moment| moment.check().is_ok()).unwrap()
    }
}

#[test]
fn the_suggested_cap_ends_a_starvation_though_the_old_cap_hid_the_peak() {
    let mut rig = Rig::new();
    rig.obey(Control::Try(vec![(GROUND_CAP, 1.0)]));
    let moment = rig.moment();
    let (ground, cause) = (&moment.pools[0], Cause::Starved { kind: Kind::Ground, cap: 1 });
    assert!(moment.gaps.0.keys().eq([&cause]) && ground.stats.peak == 1);
    assert!(moment.gaps.0[&cause].iter().all(|at| !rig.holds(&Kind::Ground, *at)));

    rig.obey(Control::Try(vec![(GROUND_CAP, ground.suggested_cap() as f64)]));
    rig.assert_whole();
    assert!(rig.stats(&Kind::Ground).cap < 2 * rig.stats(&Kind::Ground).active + 8);
}

#[test]
fn a_trial_outlasts_other_edits_and_ends_when_the_file_changes_its_limit() {
    let mut rig = Rig::new();
    rig.settle();
    rig.obey(Control::Try(vec![(GROUND_CAP, 30.0), (Limit::Margin, 4.5)]));
    rig.set("ground", 20);
    rig.frame();
    assert_eq!(rig.stats(&Kind::Ground).cap, 20);
    assert_eq!(rig.moment().trials, [(Limit::Margin, 4.5)]);
    rig.obey(Control::EndTrials);
    assert_eq!(rig.streamer.limits.get(&Limit::Margin), 2.0);

    for (limit, value) in [(GROUND_CAP, 2.5), (GROUND_CAP, -1.0), (Limit::Ahead, f64::NAN)] {
        assert!(Control::Try(vec![(limit, value)]).apply(&mut rig.streamer).is_err());
    }
}

#[test]
fn frozen_vision_keeps_its_entries_and_its_footprint_while_the_player_leaves() {
    let mut rig = Rig::new();
    (0..30).for_each(|_| rig.settle());
    rig.obey(Control::Freeze(true));
    let before = rig.moment();
    rig.fly(200.0, -90.0);
    rig.settle();
    let after = rig.moment();
    assert_eq!(after.pools, before.pools);
    assert!(before.footprint.iter().zip(&after.footprint).all(|(a, b)| (a - b).norm() < 0.01));
    assert!((after.player.x - before.player.x - 200.0).abs() < 0.1);

    rig.obey(Control::Freeze(false));
    assert!(rig.holds(&Kind::Ground, rig.feet.chunk));
}

#[test]
fn a_gap_of_one_frame_gets_a_moment_of_its_own_and_no_frame_is_lost() {
    let (mut rig, mut monitor) = (Rig::new(), Monitor::default());
    rig.settle();
    assert!((0..5).all(|_| rig.observe(&mut monitor, 1).is_none()));
    rig.fly(500.0, 0.0);
    rig.frame();
    let gap = rig.observe(&mut monitor, 1).unwrap();
    assert!(gap.frames.len() == 6 && gap.gaps.0.contains_key(&Cause::Unbuilt));
    assert!(gap.last_frame().queue > 0);
    rig.settle();
    assert_eq!(rig.observe(&mut monitor, 1).unwrap().gaps, Gaps::default());
}

#[test]
fn a_chunk_in_which_something_was_dropped_is_listed_as_changed() {
    let mut rig = Rig::new();
    rig.run("teleport 40 40");
    rig.settle();
    assert_eq!(rig.moment().changed, []);
    rig.run("spawn stick as stick");
    rig.settle();
    assert_eq!(rig.moment().changed, [rig.feet.chunk]);
}
