//! Recordings of the real streamer: their incidents, their limits and their files.

use super::{Eye, Recording, recording::MOST_ROWS};
use crate::panels::chunks::{Chunks, overview, pools, timeline};
use flate2::read::GzDecoder;
use fyrox::core::algebra::{Vector2, Vector3};
use proptest::{
    prelude::*,
    sample::Index,
    test_runner::{Config, RngSeed},
};
use rummage::{
    Assets,
    monitor::{Frame, Moment, Monitor, Timing},
    play::FollowCamera,
    stream::{Holder, Kind, Limit, Streamer, Subject},
};
use rummage_harness::{Sandbox, poll, shipped_data};
use rummage_sim::{
    Simulation,
    content::Library,
    world::{ChunkPos, LevelData},
};
use std::{fs, io::Read, sync::LazyLock, time::Duration};

/// Of a streamer that has arrived with room for two chunks of ground, and then with room for all.
static MOMENTS: LazyLock<[Moment; 2]> = LazyLock::new(|| {
    let assets = Assets::build(&Library::read(&shipped_data()).unwrap(), None).unwrap();
    let (game, _) = Simulation::start(assets.content.clone(), LevelData::default());
    let (mut streamer, mut monitor) = (Streamer::<()>::default(), Monitor::default());
    let mut camera = FollowCamera::default();
    camera.follow(ChunkPos::default(), Vector3::zeros(), Vector2::new(1280, 720), 0.0);
    [2.0, 40.0].map(|cap| {
        streamer.limits.try_out(Limit::Cap(Kind::Ground), cap).unwrap();
        poll(|| {
            streamer.update(&camera.vision(), &Subject { game: &game, assets: &assets });
            streamer.is_settled().then_some(())
        });
        let timing = Timing { frame: Duration::from_millis(200), ..Timing::default() };
        monitor.observe(&streamer, &game, timing).unwrap()
    })
});

/// Adds `like` with one frame, which follows the last.
fn add(recording: &mut Recording, like: &Moment, frame_ms: f32, stream_ms: f32) {
    let seconds = recording.span().end + f64::from(frame_ms) / 1000.0;
    let frames = vec![Frame { seconds, frame_ms, stream_ms, ..like.last_frame() }];
    recording.push(Moment { frames, ..like.clone() }).unwrap();
}

fn short_recording() -> Recording {
    let mut recording = Recording::of(Eye::Probe);
    MOMENTS.iter().for_each(|moment| recording.push(moment.clone()).unwrap());
    recording
}

fn sentences(recording: &Recording) -> Vec<&str> {
    recording.incidents().iter().map(|incident| incident.sentence.as_str()).collect()
}

#[test]
fn a_starvation_is_one_incident_however_long_it_lasts_and_scrubbing_finds_it() {
    let ([starved, fed], mut recording) = (&*MOMENTS, Recording::of(Eye::Game));
    for like in [fed, starved, fed, starved] {
        (0..50).for_each(|_| add(&mut recording, like, 20.0, 0.1));
    }
    let [first, _] = &Vec::from_iter(recording.incidents())[..] else { panic!("not two") };
    assert!(first.sentence.starts_with("ground pool is at its cap of 2 and all are on screen"));
    assert!((first.span.start - 1.0).abs() + (first.span.end - 2.0).abs() < 1e-6);
    assert_eq!(recording.at(first.seen_at).unwrap().gaps, starved.gaps);
    assert_eq!(recording.at(2.5).unwrap().gaps, fed.gaps);

    let (recording, spoiled) = (short_recording(), [Holder::Chunk(first.chunk.unwrap())]);
    let last_by = |seconds| {
        let mut history = recording.history(&spoiled, seconds).map(|(_, what)| what.to_string());
        history.find(|line| line.starts_with("ground")).unwrap()
    };
    assert!(last_by(0.2).contains("is at its cap of 2") && last_by(0.4).contains("made an entry"));
}

#[test]
fn a_hitch_is_blamed_on_streaming_only_when_streaming_took_the_time() {
    let after = |eye, usual, frame_ms, stream_ms| {
        let mut recording = Recording::of(eye);
        (0..20).for_each(|_| add(&mut recording, &MOMENTS[1], usual, 0.1));
        add(&mut recording, &MOMENTS[1], frame_ms, stream_ms);
        sentences(&recording).concat()
    };
    let start = "a frame took 90.0 ms, where 16.0 ms is usual; streaming took";
    assert!(after(Eye::Game, 16.0, 90.0, 60.0).starts_with(&format!("{start} 60.0 ms of it, and")));
    assert_eq!(
        after(Eye::Game, 16.0, 90.0, 0.2),
        format!("{start} only 0.20 ms of it, so the cause lies elsewhere")
    );
    assert_eq!(after(Eye::Game, 60.0, 90.0, 60.0), "", "a slow machine's usual frame");
    assert_eq!(after(Eye::Game, 4.0, 20.0, 15.0), "", "too short to be felt");
    assert_eq!(after(Eye::Camera, 16.0, 90.0, 60.0), "", "the editor's own");

    let (mut recording, mut dark) = (Recording::of(Eye::Game), MOMENTS[1].clone());
    dark.frames[0].is_arriving = true;
    (0..20).for_each(|_| add(&mut recording, &dark, 2.0, 0.1));
    add(&mut recording, &MOMENTS[1], 500.0, 0.1);
    assert_eq!(sentences(&recording), [""; 0], "the first frame that is drawn");
}

#[test]
fn the_longest_recording_drops_its_oldest_moments_and_opens_again_whole() {
    let (sandbox, mut recording) = (Sandbox::copy_of_shipped_data(), Recording::of(Eye::Game));
    while recording.span().start == 0.0 {
        add(&mut recording, &MOMENTS[0], 100.0, 0.1);
    }
    assert!(recording.moments.len() < MOST_ROWS / MOMENTS[0].chunks.len());
    let file = sandbox.root().join("año 1.chunks");
    recording.save(&file).unwrap();
    let opened = Recording::open(&file).unwrap();
    assert!(opened.eye == Eye::Game && opened.moments == recording.moments);
    assert_eq!(sentences(&opened), sentences(&recording));
}

#[test]
fn a_file_that_is_no_whole_recording_is_refused_with_its_name_and_the_cause() {
    let sandbox = Sandbox::copy_of_shipped_data();
    let file = sandbox.root().join("run.chunks");
    assert!(Recording::open(&file).err().unwrap().cause.starts_with("cannot be read"));
    short_recording().save(&file).unwrap();
    let whole = fs::read(&file).unwrap();
    for (bytes, cause) in [
        (&b""[..], "is not a recording"),
        (b"margin = 2", "is not a recording"),
        (&whole[..whole.len() / 2], "is damaged at line"),
        (&whole[..whole.len() - 3], "is damaged at line"),
    ] {
        fs::write(&file, bytes).unwrap();
        let problem = Recording::open(&file).err().unwrap();
        assert!(problem.file == file && problem.cause.starts_with(cause), "{problem}");
    }
    let newer = Recording::read(&b"{\"rummage_chunk_recording\":2}\n"[..]).err().unwrap();
    assert_eq!(newer, "is a recording of version 2; this editor opens 1");
    let crowded = Moment { changed: vec![ChunkPos::default(); 60_000], ..MOMENTS[0].clone() };
    assert!(Recording::default().push(crowded).is_err());
    assert!(short_recording().save(&sandbox.root().join("absent/run.chunks")).is_err());
}

static TEXT: LazyLock<String> = LazyLock::new(|| {
    let (sandbox, mut text) = (Sandbox::copy_of_shipped_data(), String::new());
    let file = sandbox.root().join("run.chunks");
    short_recording().save(&file).unwrap();
    GzDecoder::new(&fs::read(file).unwrap()[..]).read_to_string(&mut text).unwrap();
    text
});

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::with_cases(1000) })]

    #[test]
    fn a_recording_with_any_number_made_absurd_is_refused_or_can_be_shown(
        place: Index,
        size in prop::array::uniform2(prop::sample::select(&[0.0_f32, 30.0, 500.0][..])),
        number in prop::sample::select(&["0", "-1", "1e300", "-2147483648", "18446744073709551615", "null"][..]),
    ) {
        let is_digit = |letter: char| letter.is_ascii_digit() || ".-".contains(letter);
        let starts = TEXT.match_indices([':', ',', '[']).map(|(at, _)| at + 1);
        let start = *place.get(&Vec::from_iter(starts.filter(|at| TEXT[*at..].starts_with(is_digit))));
        let text = [&TEXT[..start], number, TEXT[start..].trim_start_matches(is_digit)].concat();
        match Recording::read(text.as_bytes()) {
            Ok(recording) => {
                prop_assert!(recording.span().start <= recording.span().end);
                let mut chunks = Chunks::default();
                (chunks.is_watched, chunks.chunk) = (true, Some(ChunkPos::default()));
                chunks.replace(Default::default(), recording);
                overview::view(&chunks, size);
                pools::view(&chunks, size[1]);
                timeline::view(&chunks, size);
                prop_assert!(chunks.moment().unwrap().headline()[0].starts_with("Mean frame"));
                prop_assert!(chunks.overlay(0.1).corners.iter().all(|(at, _)| at.norm().is_finite()));
            }
            Err(cause) => prop_assert!(cause.starts_with("is "), "{}", cause),
        }
    }
}
