//! Whole games in the shipped levels, played by bots with no window.

mod bot;
mod monkey;
mod travel;
mod world;

use bot::Bot;
use world::new_game;

#[test]
fn a_bot_wins_the_game_on_several_seeds() {
    for seed in [1, 2, 77, 123_456] {
        let mut bot = Bot::new(new_game(seed));
        assert_eq!(bot.win(), Ok(()), "seed {seed}, day {}", bot.game.day());
        let figures = bot.game.statistics();
        assert!(
            figures.nights >= 3 && figures.repaired.len() >= 3 && figures.deaths == 0,
            "{figures:?}"
        );
    }
}

#[test]
fn a_bot_that_does_nothing_dies() {
    let mut bot = Bot { minds_wolves: false, ..Bot::new(new_game(1)) };
    assert!(bot.wait(30 * 60).is_err() && bot.game.player().death.is_some());
}

#[test]
fn a_bot_that_ignores_warmth_freezes_in_its_bed() {
    let mut bot = Bot { minds_cold: false, ..Bot::new(new_game(1)) };
    assert_eq!(bot.win(), Err("You froze to death".into()));
}

#[test]
fn a_bot_that_ignores_wolves_is_killed_where_one_that_fights_lives() {
    let stay_out = |minds_wolves| {
        let mut bot = Bot { minds_wolves, ..Bot::new(new_game(1)) };
        bot.settle_in()?;
        bot.drink()?;
        while bot.game.day() == 1 {
            bot.wait(1)?;
        }
        Ok(bot.game.statistics().kills)
    };
    assert_eq!(stay_out(false), Err::<u32, String>("You were killed by a wolf".into()));
    assert!(stay_out(true).is_ok());
}

#[test]
fn an_hour_of_random_input_loses_nothing_and_replays_the_same() {
    let (mut game, mut tally) = (new_game(5), monkey::Tally::default());
    monkey::play(&mut game, 1, 5, &mut tally);
    let mut twin = new_game(5);
    monkey::play(&mut twin, 1, 5, &mut Default::default());
    assert_eq!(game.digest(), twin.digest());

    monkey::play(&mut game, 1, 55, &mut tally);
    // Or it would pass by being refused everything.
    for sort in "Walk Approach Move Drop Swap Act Craft Build Attack Assign Died Rise".split(' ') {
        assert!(tally.allowed.get(sort) > Some(&0), "no {sort} in {:?}", tally.allowed);
    }
    assert!((1..20).contains(&tally.most_creatures));
}
