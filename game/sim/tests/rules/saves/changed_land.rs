//! Saves that are opened with another generator.

use super::Folder;
use crate::{
    CONTENT,
    changes::{standing_at, visit_a_crate},
    land::wilds,
    world::place,
};
use rummage_harness::shipped_data;
use rummage_sim::{content::Content, world::*};
use std::sync::Arc;

/// Other hills, water and squares, with every biome higher and its plants in other places.
fn other_rules() -> Arc<Content> {
    let mut content = Content::load(&shipped_data()).unwrap();
    (content.land.hill_size, content.land.landmark_spacing) = (47.0, 160.0);
    content.land.water = content.land.water.map(|water| water - 0.5);
    for biome in content.biomes.values_mut() {
        biome.height += 2.0;
        biome.scatter.reverse();
    }
    content.into()
}

fn standing(chunk: &Chunk) -> Vec<&Prop> {
    chunk.props.iter().filter(|prop| CONTENT.props[&prop.kind].blocks.is_some()).collect()
}

#[test]
fn the_land_is_just_the_same_while_the_generator_is() {
    let folder = Folder::new();
    let land =
        folder.play("teleport 200 70;spawn tin as tin;fell -12 12;save s").game.land().clone();
    let loaded = folder.play("load s").game.land().clone();
    for at in [place(200.0, 70.0), place(-12.0, 12.0)].into_iter().flat_map(|it| it.chunk.around(2))
    {
        assert_eq!(land.chunk(at), loaded.chunk(at));
    }
}

#[test]
fn other_rules_never_move_the_land_under_a_change_and_meet_it_without_a_seam() {
    let folder = Folder::new();
    let mut game = folder.play("teleport 200 70;spawn tin as tin");
    let feet = game.game.player().position;
    let (tree, wall) = (game.run("fell -28 28"), game.run("place log_wall -20 20"));
    game.run("save s");
    let (before, changed) = (game.game.land().clone(), game.game.changed_chunks());
    drop(game);

    let rules = other_rules();
    let fresh = Land::new(rules.clone(), &wilds(1));
    let mut game = folder.play_on(rules, wilds(1), "load s");
    let after = game.game.land().clone();
    for &at in &changed {
        let (was, is) = (before.chunk(at), after.chunk(at));
        assert_ne!(was.points, fresh.chunk(at).points, "the rules are not so different");
        assert_eq!((&was.points, &was.faces, was.water), (&is.points, &is.faces, is.water));
        assert_eq!(standing(&was), standing(&is));
        for near in at.around(2) {
            let [own, east, south] =
                [(0, 0), (1, 0), (0, 1)].map(|(x, z)| after.chunk(near.shifted(x, z)));
            for (along, across) in
                (-1..=17).flat_map(|along| (-1..=1).map(move |across| (along, across)))
            {
                assert_eq!(
                    own.corner(16 + across, along).height,
                    east.corner(across, along).height
                );
                assert_eq!(
                    own.corner(along, 16 + across).height,
                    south.corner(along, across).height
                );
            }
        }
        let step = after.chunk(at.shifted(1, 0)).corner(2, 8).height - is.corner(17, 8).height;
        assert!(step.abs() < 0.6, "a step of {step} m");
    }
    assert_eq!(game.game.player().position, feet);
    game.run("act tin take;teleport 0 0");
    assert_eq!(standing_at(&game, &tree["at"]), ["stump"]);
    assert_eq!(standing_at(&game, &wall["at"]), ["log_wall"]);
}

#[test]
fn a_landmark_that_was_used_stays_where_it_was_and_the_player_stays_on_the_ground() {
    let folder = Folder::new();
    let mut game = folder.play("");
    let (the_crate, way_back) = visit_a_crate(&mut game);
    let landmark = game.run(&format!("act {the_crate} inspect;look"))["landmarks"][0].take();
    game.run("teleport -700 300;wait 1;save s");
    let height = game.game.player().position.offset.y;
    drop(game);

    let mut game = folder.play_on(other_rules(), wilds(1), "load s");
    let feet = game.game.player().position;
    let (ground, footing) = game.game.land().chunk(feet.chunk).ground_at(feet.offset.xz());
    assert!(
        (feet.offset.y - ground).abs() < 0.01
            && (ground - height).abs() > 0.5
            && footing == Footing::Firm
    );
    assert_eq!(
        game.run(&format!("{way_back};act {the_crate} inspect;look"))["landmarks"][0],
        landmark
    );
}
