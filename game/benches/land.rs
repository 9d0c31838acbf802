//! What a chunk costs a worker, and what a pool's request costs at two sizes.

use criterion::{Criterion, criterion_group, criterion_main};
use rummage::{
    scenery::{ChunkView, SceneryArt},
    stream::{Entry, Pool},
};
use rummage_harness::shipped_data;
use rummage_sim::{
    content::Content,
    world::{Changes, ChunkPos, Land, LevelData},
};
use std::sync::Arc;

fn chunks(criterion: &mut Criterion) {
    let content = Arc::new(Content::load(&shipped_data()).unwrap());
    let art = SceneryArt::load(&shipped_data(), &content).unwrap();
    let land = Land::new(content, &LevelData::default());
    // Each is new, and the line of them crosses every biome.
    let mut line = (0..).map(|x| ChunkPos { x: x % 50_000, z: x / 50_000 });
    criterion.bench_function("generate a chunk", |bencher| {
        bencher.iter(|| land.chunk(line.next().unwrap()))
    });
    criterion.bench_function("generate and mesh a chunk", |bencher| {
        bencher.iter(|| {
            let at = line.next().unwrap();
            ChunkView::build(&land, &art, at, &land.chunk(at), &Changes::default(), None)
        })
    });
}

fn pools(criterion: &mut Criterion) {
    for cap in [40, 4000] {
        let mut pool = Pool::<usize, Entry<()>>::new(cap);
        for holder in 0..cap {
            pool.request(holder, false);
        }
        let mut holder = cap;
        criterion.bench_function(&format!("take over, release and reuse among {cap}"), |bencher| {
            bencher.iter(|| {
                holder += 1;
                pool.request(holder, true);
                pool.release(holder);
                pool.request(holder, false)
            })
        });
    }
}

criterion_group!(benches, chunks, pools);
criterion_main!(benches);
