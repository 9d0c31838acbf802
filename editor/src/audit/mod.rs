//! Loads everything as the game would, and finds what is wrong. `editor check` runs it once, and
//! the Problems panel after each change, when it does again only what that change affects.

mod reviewer;

use crate::{
    content::{
        Catalog, Indexer,
        scenes::{self, Mention},
    },
    level::{Offer, files::PREFABS},
};
use fyrox::{
    asset::{state::ResourceState, untyped::UntypedResource},
    core::{
        futures::{executor::block_on, future::join_all},
        pool::Handle,
    },
    fxhash::FxHashMap,
    graph::SceneGraph,
    resource::model::{Model, ModelResource},
    scene::{Scene, graph::Graph, node::Node},
};
use reviewer::Reviewer;
pub use reviewer::level_names;
use rummage::{
    Assets, Project,
    level::{Loader, Survey},
};
use rummage_sim::{
    content::{AssetPath, Content, Flaw, Library, Problem, Review, Section},
    world::Blueprints,
};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::Arc,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub problem: Problem,
    /// A note is something that may well be meant. It does not fail `check`.
    pub is_note: bool,
    /// In a scene, the node at fault.
    pub node: Handle<Node>,
}

/// All that the audit needs of one scene.
#[derive(Clone)]
pub struct SceneFacts {
    pub survey: Survey,
    pub mentions: BTreeSet<Mention>,
}

pub type Scenes = BTreeMap<PathBuf, Arc<SceneFacts>>;

#[derive(Default)]
pub struct Report {
    /// The last that were sound, which stay in force while the files are not.
    pub assets: Option<Assets>,
    /// Whether `assets` are what the files say.
    pub is_sound: bool,
    pub catalog: Arc<Catalog>,
    /// Problems, then notes.
    pub findings: Vec<Finding>,
    pub scenes: Scenes,
    pub blueprints: Arc<Blueprints>,
    /// What the palette shows.
    pub offers: Vec<Offer>,
    by_file: FxHashMap<PathBuf, Vec<usize>>,
}

/// What has changed since the last run.
pub struct Job {
    pub library: Library,
    pub is_library_new: bool,
    /// Scenes, images and models on the disk.
    pub changed: BTreeSet<PathBuf>,
    /// These count in place of their files.
    pub open: Scenes,
    /// The one in view, whose problems come first.
    pub current: PathBuf,
    /// Whether to find out what cannot be reached, which takes longest.
    pub may_walk: bool,
}

pub struct Audit {
    project: Project,
    loader: Loader,
    /// Without one the catalog stays empty, since only the panels read it.
    indexer: Option<Indexer>,
    assets: Option<Assets>,
    /// The files that the scenery of `assets` was made from, until an image changes.
    land: Option<Vec<String>>,
    catalog: Arc<Catalog>,
    /// What stopped the content from loading.
    errors: Vec<Problem>,
    impossible: Vec<Problem>,
    scenes: BTreeMap<PathBuf, Result<Arc<SceneFacts>, Problem>>,
    /// The files that any of them has an instance of.
    placed: BTreeSet<PathBuf>,
    offers: Vec<Offer>,
    reviewer: Reviewer,
    /// The engine forgets a failure that nothing refers to.
    models: Vec<ModelResource>,
    failed: Vec<UntypedResource>,
}

impl From<Problem> for Finding {
    fn from(problem: Problem) -> Self {
        Self { problem, is_note: false, node: Handle::NONE }
    }
}

impl Report {
    pub fn about(&self, file: &Path) -> impl Iterator<Item = &Finding> {
        self.by_file.get(file).into_iter().flatten().map(|index| &self.findings[*index])
    }

    pub fn problem_count(&self) -> usize {
        self.findings.partition_point(|finding| !finding.is_note)
    }
}

impl SceneFacts {
    /// Global transforms must be up to date.
    pub fn of(graph: &Graph, root: Handle<Node>) -> Self {
        Self { survey: Survey::of(graph, root), mentions: scenes::mentions(graph, root) }
    }
}

impl Audit {
    pub fn new(project: Project, loader: Loader, indexer: Option<Indexer>) -> Self {
        Self {
            project,
            loader,
            indexer,
            assets: None,
            land: None,
            catalog: Arc::default(),
            errors: Vec::new(),
            impossible: Vec::new(),
            scenes: BTreeMap::new(),
            placed: BTreeSet::new(),
            offers: Vec::new(),
            reviewer: Reviewer::default(),
            models: Vec::new(),
            failed: Vec::new(),
        }
    }

    pub fn run(&mut self, job: Job) -> Report {
        let Job { library, is_library_new, changed, open, current, may_walk } = job;
        let has_new_art = changed.iter().any(|file| !scenes::is_scene(file));
        self.land.take_if(|_| has_new_art);
        let had_assets = self.assets.is_some();
        if is_library_new || has_new_art {
            self.load_content(&library);
        }
        let needs_all = self.scenes.is_empty() || had_assets != self.assets.is_some();
        if needs_all || !changed.iter().all(|file| self.stands_alone(file)) {
            self.load_scenes();
        } else {
            changed.into_iter().for_each(|file| self.load_scene(file));
        }

        let mut problems = [&self.errors[..], &self.impossible[..]].concat();
        let mut scenes = Scenes::new();
        for (file, facts) in self.scenes.iter().filter(|(file, _)| !open.contains_key(*file)) {
            match facts {
                Ok(facts) => drop(scenes.insert(file.clone(), facts.clone())),
                Err(problem) => problems.push(problem.clone()),
            }
        }
        scenes.extend(open);

        let mut blueprints = Blueprints::new();
        for (id, def) in self.assets.iter().flat_map(|assets| &assets.content.landmarks) {
            let file = self.project.data().join(def.prefab.as_ref());
            match scenes.get(&file).map(|facts| facts.survey.blueprint(&def.prefab)) {
                Some(Ok(blueprint)) => drop(blueprints.insert(id.clone(), blueprint)),
                Some(Err(cause)) => problems.push(Problem::in_file(file, cause)),
                None => {}
            }
        }

        let mut findings: Vec<_> = problems.into_iter().map(Finding::from).collect();
        // What a scene says of items means nothing until the content is sound.
        if let Some(assets) = self.assets.as_ref().filter(|_| self.errors.is_empty()) {
            findings.extend(self.reviewer.review(
                assets,
                (&library, &scenes),
                &self.project,
                may_walk,
            ));
        }
        findings.extend(self.unloadable().into_iter().map(Finding::from));
        findings.sort_by_key(|finding| (finding.is_note, finding.problem.file != current));
        let mut by_file = FxHashMap::<_, Vec<_>>::default();
        for (index, finding) in findings.iter().enumerate() {
            by_file.entry(finding.problem.file.clone()).or_default().push(index);
        }
        let (assets, catalog) = (self.assets.clone(), self.catalog.clone());
        Report {
            assets,
            is_sound: self.errors.is_empty(),
            catalog,
            findings,
            scenes,
            blueprints: blueprints.into(),
            offers: self.offers.clone(),
            by_file,
        }
    }

    fn load_content(&mut self, library: &Library) {
        let is_about_land = |file: &Path| {
            library.section_of(file).map_or(file.ends_with("land.toml"), Section::is_about_land)
        };
        let files = library.files().filter(|(file, _)| is_about_land(file));
        let land = Some(
            files
                .filter_map(|(file, source)| {
                    Some(format!("{}{}", file.display(), source.as_ref().ok()?.text()))
                })
                .collect(),
        );
        let scenery =
            self.assets.as_ref().filter(|_| self.land == land).map(|old| old.scenery.clone());
        (self.errors, self.impossible) = match Assets::build(library, scenery) {
            Ok(assets) => {
                self.land = land;
                self.load_models(&assets.content);
                let impossible = Review::of(&self.assets.insert(assets).content).impossible();
                (Vec::new(), Flaw::locate(impossible, library))
            }
            Err(problems) => (problems.0, Vec::new()),
        };
        if let Some(indexer) = &mut self.indexer {
            let content = self.assets.as_ref().map(|assets| &*assets.content);
            self.catalog = indexer.index(library, content).into();
        }
    }

    fn load_models(&mut self, content: &Content) {
        let paths = content.items.values().flat_map(|item| item.models()).map(|(_, path)| path);
        let request = |path: &AssetPath| {
            self.loader.resources.request::<Model>(self.project.resource(path.as_ref()))
        };
        self.models = BTreeSet::from_iter(paths).into_iter().map(request).collect();
        block_on(join_all(self.models.iter().cloned()));
    }

    /// Whether it is a scene that nothing else depends on, such as a level that was just saved.
    fn stands_alone(&self, file: &Path) -> bool {
        let is_placed = self.placed.contains(file) || self.is_prefab(file);
        scenes::is_scene(file) && file.exists() && !is_placed && self.failed.is_empty()
    }

    fn is_prefab(&self, file: &Path) -> bool {
        file.starts_with(self.project.data().join(PREFABS))
    }

    fn load_scenes(&mut self) {
        (self.scenes, self.placed, self.offers, self.failed) = Default::default();
        // The game cannot start without the forest, so it is checked even if it is not there.
        let files = scenes::all_in(self.project.data()).chain([self.project.forest()]);
        BTreeSet::from_iter(files).into_iter().for_each(|file| self.load_scene(file));
    }

    fn load_scene(&mut self, file: PathBuf) {
        let is_offered = self.indexer.is_some() && self.is_prefab(&file);
        let facts = self.loader.load(&file).map(|(Scene { graph, .. }, survey)| {
            let (assets, resources) =
                (self.assets.as_ref().filter(|_| is_offered), &self.loader.resources);
            self.offers.extend(assets.map(|it| Offer::of(&file, &graph, &survey, it)));
            let sources =
                graph.linear_iter().filter_map(|node| resources.resource_path(node.resource()?));
            self.placed.extend(sources.map(|path| self.project.root().join(path)));
            let all = resources.state().resources();
            self.failed.extend(all.into_iter().filter(|one| one.is_failed_to_load()));
            SceneFacts { survey, mentions: scenes::mentions(&graph, graph.root()) }.into()
        });
        self.scenes.insert(file, facts);
    }

    /// Such as a texture of a material of a model of a prefab.
    fn unloadable(&self) -> Vec<Problem> {
        let resources = self.loader.resources.state().resources();
        let failures = resources.into_iter().filter_map(|resource| match &resource.lock().state {
            // Scenes name a resource by its id, so one whose file is gone has no path.
            ResourceState::LoadError { path, error } if path.as_os_str().is_empty() => {
                Some(Problem::in_file(
                    self.project.data(),
                    format!("lacks a file that a scene uses: {error}"),
                ))
            }
            ResourceState::LoadError { path, error } => Some(Problem::in_file(
                self.project.root().join(path),
                format!("cannot be loaded: {error}"),
            )),
            _ => None,
        });
        failures.collect()
    }
}
