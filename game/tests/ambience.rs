//! What is heard at each hour and in each place.

use rummage::sound::{Ambience, Surroundings};
use rummage_sim::content::Weather;

#[test]
fn birds_sing_by_day_and_most_at_dawn_and_a_roof_muffles_all_but_the_fire() {
    let weather = Weather::default();
    let noon = Surroundings { hour: 12.0, weather, is_indoors: false, fire: f32::INFINITY };
    let birds = |hour| Surroundings { hour, ..noon }.gain(Ambience::Birds);
    assert!(birds(6.5) > birds(12.0) && birds(12.0) > 0.0 && birds(23.0) == 0.0);
    assert!(Surroundings { hour: 1.0, ..noon }.gain(Ambience::Night) > 0.0);
    assert_eq!([Ambience::Night, Ambience::Rain, Ambience::Fire].map(|it| noon.gain(it)), [0.0; 3]);

    let storm =
        Surroundings { weather: Weather { rain: 1.0, wind: 1.0, ..weather }, fire: 2.0, ..noon };
    assert!(
        storm.gain(Ambience::Birds) == 0.0
            && storm.gain(Ambience::Wind) > noon.gain(Ambience::Wind)
    );
    let indoors = Surroundings { is_indoors: true, ..storm };
    assert!(indoors.gain(Ambience::Rain) < storm.gain(Ambience::Rain) / 2.0);
    assert_eq!(indoors.gain(Ambience::Fire), storm.gain(Ambience::Fire));
    assert!(storm.gain(Ambience::Fire) > Surroundings { fire: 8.0, ..storm }.gain(Ambience::Fire));
}
