//! Compares small pictures with those in `references`. After a wanted change, run the tests with
//! `RUMMAGE_BLESS=1` to replace them, and look at the new ones.

use crate::studio::{Studio, middle};
use image::RgbImage;
use imgref::ImgVec;
use rendiff::Threshold;
use std::{env, path::Path};

const INSIDE: &str = "teleport 3 -9.5;spawn log as l in stove;spawn matches as m in player;act stove light;\
                      teleport 3 -8.5;spawn axe as a in player;act a equip";

fn pixels(image: &RgbImage) -> ImgVec<[u8; 4]> {
    let all = image.pixels().map(|it| [it[0], it[1], it[2], 255]).collect();
    ImgVec::new(all, image.width() as usize, image.height() as usize)
}

#[test]
fn the_look_matches_its_reference_images() {
    let folder = Path::new(&env::var_os("CARGO_MANIFEST_DIR").unwrap()).join("tests/references");
    let studio = Studio::new();
    let views: [(_, _, &[_]); 6] = [
        ("shore", "teleport 150 0", &["--time", "12:00"]),
        ("dusk", "teleport 3 -4.5", &["--time", "19:00"]),
        ("inside", INSIDE, &["--time", "22:00"]),
        ("snow", "teleport -2 4", &["--weather", "snow"]),
        ("rain", "teleport 30 -4", &["--weather", "rain", "--time", "06:30"]),
        ("animals", "teleport -1 0", &["--scene", "data/scenes/menagerie.rgs"]),
    ];
    for (name, script, args) in views {
        let (seen, file) =
            (middle(&studio.world(script, args), 160), folder.join(name).with_extension("png"));
        if env::var_os("RUMMAGE_BLESS").is_some() {
            seen.save(&file).unwrap();
        }
        let expected = image::open(&file).unwrap().into_rgb8();
        let differences = rendiff::diff(pixels(&seen).as_ref(), pixels(&expected).as_ref());
        // Another driver rounds differently, and puts a few edges a pixel aside.
        let allowed = Threshold::new([(3, usize::MAX), (255, 60)]);
        assert!(allowed.allows(differences.histogram()), "{name}: {:?}", differences.histogram());
    }
}
