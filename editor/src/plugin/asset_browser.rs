//! Shows the content files in the Asset Browser, with their icons.
//!
//! The engine would put a `.meta` beside each one. Nothing refers to them by such an id, so they
//! are kept out of its scan, and entered in its registry from here.

use crate::panels::{Studio, thumbnail};
use fyrox::{
    asset::{
        ResourceData,
        io::ResourceIo,
        loader::{BoxedLoaderFuture, LoaderPayload, ResourceLoader},
        manager::ResourceManager,
        untyped::UntypedResource,
    },
    core::{
        color::Color, log::Log, parking_lot::Mutex, pool::Handle, reflect::prelude::*,
        type_traits::prelude::*, visitor::prelude::*,
    },
    engine::Engine,
    fxhash::{FxHashMap, hash64},
    gui::inspector::PropertyChanged,
    resource::texture::TextureResource,
    scene::{Scene, SceneContainer, camera::Camera, node::Node},
};
use fyroxed_base::{
    Editor,
    asset::{
        item::AssetItem,
        preview::{AssetPreviewGenerator, AssetPreviewTexture, cache::IconRequest},
    },
    message::MessageSender,
    scene::{EntityInfo, SelectionContainer, controller::SceneController},
};
use rummage::Project;
use rummage_sim::content::{AssetPath, Section};
use std::{
    error::Error,
    path::{Path, PathBuf},
    sync::Arc,
};
use strum::IntoEnumIterator;

/// A content file, as an asset and as a selection. Its fields are in our own part of the
/// Inspector, since the stock one would leave an undone value on the disk.
#[derive(Clone, Debug, Default, PartialEq, Reflect, Visit, TypeUuidProvider)]
#[type_uuid(id = "0d6f2a54-5c0e-4d5b-8f0a-3b1c9e7a4141")]
#[reflect(hide_all)]
pub struct ContentFile {
    pub file: PathBuf,
}

impl ContentFile {
    /// Whether it was selected in our panels or in the Asset Browser.
    pub fn selected(editor: &Editor) -> Option<PathBuf> {
        let (entry, mut found) = (editor.scenes.current_scene_entry_ref(), None);
        entry.selection.first_selected_entity(
            &*entry.controller,
            &editor.engine.scenes,
            &mut |selected| {
                selected.entity.downcast_ref(&mut |own: Option<&Self>| {
                    found = own.map(|own| own.file.clone())
                });
            },
        );
        found
    }
}

impl SelectionContainer for ContentFile {
    fn len(&self) -> usize {
        1
    }

    fn first_selected_entity(
        &self,
        _: &dyn SceneController,
        _: &SceneContainer,
        callback: &mut dyn FnMut(EntityInfo),
    ) {
        callback(EntityInfo::with_no_parent(self));
    }

    fn on_property_changed(
        &mut self,
        _: &mut dyn SceneController,
        _: &PropertyChanged,
        _: &mut Engine,
        _: &MessageSender,
    ) {
    }

    fn paste_property(&mut self, _: &str, _: &dyn Reflect, _: &MessageSender) {}

    fn provide_docs(&self, _: &dyn SceneController, _: &Engine) -> Option<String> {
        None
    }
}

impl ResourceData for ContentFile {
    fn type_uuid(&self) -> Uuid {
        <Self as TypeUuidProvider>::type_uuid()
    }

    fn save(&mut self, _: &Path) -> Result<(), Box<dyn Error>> {
        Err("use Duplicate in the Inspector to copy a content file".into())
    }

    fn can_be_saved(&self) -> bool {
        false
    }

    fn try_clone_box(&self) -> Option<Box<dyn ResourceData>> {
        Some(Box::new(self.clone()))
    }
}

struct ContentLoader;

impl ResourceLoader for ContentLoader {
    fn extensions(&self) -> &[&str] {
        &["toml"]
    }

    fn data_type_uuid(&self) -> Uuid {
        <ContentFile as TypeUuidProvider>::type_uuid()
    }

    fn load(&self, file: PathBuf, _: Arc<dyn ResourceIo>) -> BoxedLoaderFuture {
        Box::pin(async move { Ok(LoaderPayload::new(ContentFile { file })) })
    }
}

/// The icon of each content file, by the path that the engine knows it by.
#[derive(Clone)]
struct Icons {
    data: PathBuf,
    by_file: Arc<Mutex<FxHashMap<PathBuf, AssetPath>>>,
}

impl AssetPreviewGenerator for Icons {
    fn generate_scene(
        &mut self,
        _: &UntypedResource,
        _: &ResourceManager,
        _: &mut Scene,
        _: Handle<Camera>,
    ) -> Handle<Node> {
        Handle::NONE
    }

    fn generate_preview(
        &mut self,
        resource: &UntypedResource,
        engine: &mut Engine,
    ) -> Option<AssetPreviewTexture> {
        let icon =
            self.by_file.lock().get(&engine.resource_manager.resource_path(resource)?)?.clone();
        Some(AssetPreviewTexture {
            texture: thumbnail(&self.data, icon.as_ref())?,
            flip_y: false,
            color: Color::WHITE,
        })
    }

    fn simple_icon(&self, _: &UntypedResource, _: &ResourceManager) -> Option<TextureResource> {
        None
    }
}

pub struct ContentAssets {
    icons: Icons,
    registered: Vec<(Uuid, PathBuf)>,
}

impl ContentAssets {
    pub fn install(project: &Project, editor: &mut Editor) -> Self {
        let icons = Icons { data: project.data().into(), by_file: Arc::default() };
        editor.asset_browser.preview_generators.add(ContentLoader.data_type_uuid(), icons.clone());
        editor.engine.resource_manager.add_loader(ContentLoader);
        let registry = editor.engine.resource_manager.state().resource_registry.clone();
        registry
            .lock()
            .excluded_folders
            .extend(["content", "palette.toml"].map(|path| project.resource(path)));
        Self { icons, registered: Vec::new() }
    }

    /// `is_news` is whether the files or their icons may have changed.
    pub fn follow(&mut self, editor: &mut Editor, studio: &Studio, is_news: bool) {
        let registry = editor.engine.resource_manager.state().resource_registry.clone();
        // A new folder makes the engine scan again, and forget ours.
        let is_forgotten = self
            .registered
            .first()
            .is_none_or(|(id, _)| registry.lock().uuid_to_path(*id).is_none());
        if !is_news && !is_forgotten {
            return;
        }
        let known_as =
            |file: &Path| file.strip_prefix(studio.project.root()).unwrap_or(file).to_owned();
        let files = studio.store.library.files().map(|(file, _)| known_as(file));
        let files: Vec<_> =
            files.map(|file| (Uuid::from_u64_pair(hash64(&file), 0), file)).collect();
        let mut is_listing_stale = is_forgotten || files != self.registered;
        if is_listing_stale {
            let mut registry = registry.lock();
            let mut all = registry.inner().clone();
            std::mem::replace(&mut self.registered, files)
                .iter()
                .for_each(|(id, _)| drop(all.remove(id)));
            all.extend(self.registered.iter().cloned());
            // It would add a line to the Log panel for each file, which takes minutes for many.
            let was_logging = Log::is_logging_info();
            Log::set_log_info(false);
            registry.modify().set_container(all);
            Log::set_log_info(was_logging);
        }

        let entries = Section::iter().flat_map(|section| studio.report.catalog.entries(section));
        let icons: FxHashMap<_, _> = entries
            .filter_map(|entry| Some((known_as(&entry.file), entry.icon.clone()?)))
            .collect();
        let before = std::mem::replace(&mut *self.icons.by_file.lock(), icons.clone());
        is_listing_stale |= before != icons;
        for (file, _) in
            before.iter().filter(|(file, icon)| icons.get(*file).is_some_and(|new| new != *icon))
        {
            let request = IconRequest::new(
                Handle::<AssetItem>::NONE,
                editor.engine.resource_manager.request_untyped(file),
                true,
            );
            editor.asset_browser.preview_sender.send(request).ok();
        }
        let ui = editor.engine.user_interfaces.first();
        let listed = ui
            .nodes()
            .iter()
            .filter_map(|node| node.cast::<AssetItem>())
            .find(|item| icons.contains_key(&item.path) || before.contains_key(&item.path));
        if let Some(item) = listed.filter(|_| is_listing_stale) {
            // It has no other way to be told to list its folder again.
            editor.asset_browser.locate_path(ui, item.path.with_file_name("none"));
        }
    }
}
