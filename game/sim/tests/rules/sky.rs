//! The clock and the weather.

use crate::{CONTENT, seeded, start, world::field};
use proptest::prelude::*;
use rummage_sim::{content::Weather, world::LevelData};

#[test]
fn the_hour_moves_and_passes_midnight() {
    let mut game = start(LevelData { hour: 23.5, ..field(Vec::new()) });
    (0..50 * 60).for_each(|_| game.tick());
    assert_eq!((game.day(), game.hour()), (2, 0.5));
}

#[test]
fn a_levels_own_weather_lasts_and_its_snow_already_lies() {
    let level = LevelData { weather: Some("Snow".into()), ..Default::default() };
    for hours in [0.0, 7.0, 500.0] {
        let Weather { snow, cover, .. } = CONTENT.sky.forecast(&level, 1, hours);
        assert_eq!((snow, cover), (0.8, 1.0));
    }
}

#[test]
fn no_weather_comes_before_its_day_even_if_there_is_no_other() {
    let mut sky = CONTENT.sky.clone();
    sky.weather.retain(|_, kind| kind.from_day > 1);
    let snow = |hours| sky.forecast(&LevelData::default(), 1, hours).snow;
    assert_eq!([0.0, 23.0, 25.0].map(snow), [0.0, 0.0, 0.8]);
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn a_game_begins_fair_and_then_has_all_weathers_with_no_jump(seed: u64) {
        let level = LevelData { hour: 10.0, ..Default::default() };
        let amounts = |minute: u32| {
            let Weather { rain, snow, mist, cover, .. } =
                CONTENT.sky.forecast(&level, seed, f64::from(minute) / 60.0);
            [rain, snow, mist, cover]
        };
        let month: Vec<_> = (0..30 * 24 * 60).map(amounts).collect();
        prop_assert!(month[..4 * 60].iter().all(|now| *now == [0.0; 4]));
        prop_assert!(month[..14 * 60].iter().all(|now| now[1] == 0.0), "snow on the first day");
        for kind in 0..4 {
            prop_assert!(month.iter().any(|now| now[kind] > 0.7));
            let steps = month.array_windows().map(|[then, now]| (then[kind] - now[kind]).abs());
            prop_assert!(steps.fold(0.0, f32::max) < 0.04, "amount {kind} jumps");
        }
    }
}
