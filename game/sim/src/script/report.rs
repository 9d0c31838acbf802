//! The replies of the commands that only look.

use super::names::{GROUND, Names, PLAYER};
use crate::{
    Simulation,
    content::{MetaValue, NAME, State},
    crafting::Supplies,
    items::{ItemKey, Owner, Tooltip},
    world::{Landmark, Position},
};
use serde_json::{Value, json};
use std::collections::BTreeMap;

pub fn show(game: &Simulation, names: &Names, key: ItemKey) -> Value {
    let (items, item) = (game.items(), &game.items()[key]);
    let parent = match item.owner {
        Owner::Container(container, _) => names.name(container),
        Owner::Player => PLAYER.into(),
        Owner::Ground(_) | Owner::Level(..) => GROUND.into(),
    };
    let menu = game.menu(key).into_iter().map(|entry| {
        let reason = entry.allowed.err().map(|refusal| refusal.to_string());
        json!({ "action": entry.id, "enabled": reason.is_none(), "reason": reason })
    });
    let Tooltip { title, lines, needs, facts } = items.tooltip(key);
    let needs = needs.into_iter().map(|need| need.text);
    let tooltip: Vec<_> = [title].into_iter().chain(lines).chain(needs).chain(facts).collect();
    let mut meta = item.meta.clone();
    item.name.iter().for_each(|name| meta.insert(NAME, MetaValue::Text(name.clone())));
    json!({
        "item": item.def.id,
        "count": item.count,
        "parent": parent,
        "at": items.position(key).map(place),
        "spot": item.spot(),
        "state": item.state,
        "on": item.is_on,
        "equipped": items.is_in(key, State::Equipped),
        "weight": item.weight(),
        "meta": meta,
        "contents": item.contents.iter().map(|inner| names.name(inner)).collect::<Vec<_>>(),
        "menu": menu.collect::<Vec<_>>(),
        "tooltip": tooltip,
    })
}

/// To the millimetre.
pub fn place(position: Position) -> Value {
    json!(position.coordinates().map(|metres| (metres * 1000.0).round() / 1000.0))
}

/// Also names the containers that it lists, since their keys are too long to type.
pub fn look(game: &Simulation, names: &mut Names) -> Value {
    /// Far enough for the landmarks on every side, at the usual spacing.
    const CHUNKS_AROUND: i32 = 8;
    let (land, here) = (game.land(), game.player().position);
    let mut landmarks: Vec<_> = land.landmarks_around(here.chunk, CHUNKS_AROUND).collect();
    landmarks.sort_by_key(|landmark| here.to(&landmark.position).norm() as u32);
    let containers = |landmark: &Landmark| {
        let number = Some(landmark.number);
        game.placed().filter(move |(key, _)| key.lot() == number)
    };
    // The nearest last, so that it keeps a name that two would have.
    for landmark in landmarks.iter().rev() {
        for (key, container) in containers(landmark) {
            names.give(format!("{}.{}", landmark.kind, container.name.to_lowercase()), key);
        }
    }
    let landmarks = landmarks.iter().map(|landmark| {
        let containers = containers(landmark).map(
            |(key, container)| json!({ "name": names.name(key), "at": place(container.position) }),
        );
        json!({
            "landmark": landmark.kind,
            "metres": here.to(&landmark.position).norm() as u32,
            "at": place(landmark.position),
            "containers": containers.collect::<Vec<_>>(),
        })
    });
    json!({
        "at": place(here),
        "biome": land.biome_at(here),
        "tile": land.tile_at(here),
        "landmarks": landmarks.collect::<Vec<_>>(),
        "changed_chunks": game.changed_chunks().len(),
    })
}

pub fn census(game: &Simulation) -> Value {
    let mut counts = BTreeMap::new();
    for (_, item) in game.items().iter().filter(|(key, _)| !game.items().is_untouched(*key)) {
        *counts.entry(item.def.id.as_ref()).or_insert(0) += u64::from(item.count);
    }
    json!({ "items": counts })
}

pub fn recipes(game: &Simulation) -> Value {
    let mut supplies = Supplies::in_reach(game);
    let recipes = supplies.offers().into_iter().map(|offer| {
        let needs = supplies.explain(&game.content().recipes[offer.recipe]);
        let missing: Vec<_> =
            needs.into_iter().filter(|need| !need.met).map(|need| need.text).collect();
        json!({ "recipe": offer.recipe, "can_make": offer.missing == 0, "missing": missing })
    });
    json!({ "recipes": recipes.collect::<Vec<_>>() })
}

pub fn status(game: &Simulation) -> Value {
    let tenths = |number: f32| (f64::from(number) * 10.0).round() / 10.0;
    let needs = game.readings().into_iter().map(|it| {
        let (value, trend) = (tenths(it.value), tenths(it.trend));
        (it.need.key(), json!({ "value": value, "trend": trend, "cause": it.cause }))
    });
    let creatures = game.creatures().iter().map(
        |it| json!({ "creature": it.kind, "mood": it.mood, "health": it.health, "at": place(it.position) }),
    );
    json!({
        "level": game.level().name,
        "at": place(game.player().position),
        "day": game.day(),
        "hour": tenths(game.hour()),
        "difficulty": game.difficulty().map(|it| it.name.to_lowercase()),
        "needs": needs.collect::<Value>(),
        "degrees": game.felt().map(tenths),
        "sheltered": game.is_sheltered_at(game.player().position),
        "asleep": game.player().is_asleep,
        "goal": game.goal(),
        "won": game.has_won(),
        "statistics": game.statistics(),
        "creatures": creatures.collect::<Vec<_>>(),
    })
}
