//! Teaches the stock Inspector our scripts' fields. An id is chosen with a picker, never typed.

use crate::{
    audit::level_names,
    panels::{
        Request, Studio, counted,
        picker::{Choice, Picker},
    },
    view::NAMED,
};
use fyrox::{
    asset::Resource,
    core::{algebra::Vector2, pool::Handle, reflect::Reflect},
    graph::SceneGraph,
    gui::{
        UiNode, VerticalAlignment,
        button::{ButtonBuilder, ButtonContent, ButtonMessage},
        inspector::{
            FieldAction, InspectorError, PropertyChanged,
            editors::{
                PropertyEditorBuildContext, PropertyEditorDefinition,
                PropertyEditorDefinitionContainer, PropertyEditorInstance,
                PropertyEditorMessageContext, PropertyEditorTranslationContext,
                enumeration::{EnumPropertyEditorDefinition, InspectableEnum},
                inherit::InheritablePropertyEditorDefinition,
            },
        },
        message::{MessageData, UiMessage},
        text::{TextBuilder, TextMessage},
        widget::WidgetBuilder,
    },
};
use fyroxed_base::{
    Editor, message::MessageSender,
    plugins::inspector::editors::resource::ResourceFieldPropertyEditorDefinition,
};
use rummage::level::{LevelName, NormalShape, TerrainFile, WeatherName};
use rummage_sim::{
    content::{BiomeId, ItemId, LootId, Section, TileId},
    items::Stock,
    world::{Around, Channel, Layer, Room, Span},
};
use std::{any::TypeId, marker::PhantomData};
use strum::VariantArray;

pub fn register(editors: &PropertyEditorDefinitionContainer, sender: &MessageSender) {
    editors.insert(InheritablePropertyEditorDefinition::<Vec<Stock>>::new());
    editors.insert(InheritablePropertyEditorDefinition::<ItemId>::new());
    editors.insert(InheritablePropertyEditorDefinition::<LootId>::new());
    editors.register_inheritable_vec_collection::<Room>();
    editors.register_inheritable_inspectable::<Room>();
    editors.register_inheritable_vec_collection::<Span>();
    editors.register_inheritable_inspectable::<Span>();
    editors.register_inheritable_vec_collection::<BiomeId>();
    editors.insert(InheritablePropertyEditorDefinition::<WeatherName>::new());
    editors.insert(InheritablePropertyEditorDefinition::<LevelName>::new());
    editors.register_inheritable_vec_collection::<Vector2<f32>>();
    register_enum::<NormalShape>(editors);
    register_enum::<Channel>(editors);
    register_enum::<Around>(editors);
    editors.register_inheritable_inspectable::<Layer>();
    editors.insert(ResourceFieldPropertyEditorDefinition::<TerrainFile>::new(sender.clone()));
    editors.insert(InheritablePropertyEditorDefinition::<Option<Resource<TerrainFile>>>::new());
    editors.insert(InheritablePropertyEditorDefinition::<BiomeId>::new());
    editors.insert(ContentsSummary);
    editors.insert(IdButton::<ItemId>(Source::Content(Section::Items), PhantomData));
    editors.insert(IdButton::<LootId>(Source::Content(Section::Loot), PhantomData));
    editors.insert(IdButton::<TileId>(Source::Tiles, PhantomData));
    editors.insert(IdButton::<BiomeId>(Source::Biomes, PhantomData));
    editors.insert(IdButton::<WeatherName>(Source::Weather, PhantomData));
    editors.insert(IdButton::<LevelName>(Source::Levels, PhantomData));
}

/// What a field's picker lists.
#[derive(Clone, Copy, Debug)]
enum Source {
    Content(Section),
    Tiles,
    Biomes,
    Weather,
    Levels,
}

/// Fyrox's own helper for an enum needs the traits of an older strum.
fn register_enum<T: InspectableEnum + VariantArray + PartialEq + Copy + Sync>(
    editors: &PropertyEditorDefinitionContainer,
) {
    editors.insert(InheritablePropertyEditorDefinition::<T>::new());
    editors.insert(EnumPropertyEditorDefinition::<T> {
        variant_generator: |index| T::VARIANTS[index],
        index_generator: |own| T::VARIANTS.iter().position(|it| it == own).unwrap_or_default(),
        names_generator: || T::VARIANTS.iter().map(|it| format!("{it:?}")).collect(),
    });
}

/// Returns whether `message` was a click on the field of an id.
pub fn open_picker(message: &UiMessage, editor: &Editor, studio: &mut Studio) -> bool {
    let field = message.destination();
    let button = editor
        .engine
        .user_interfaces
        .first()
        .try_get_node(field)
        .ok()
        .filter(|_| matches!(message.data(), Some(ButtonMessage::Click)));
    let Some(source) = button.and_then(|button| button.user_data_cloned::<Source>()) else {
        return false;
    };
    fn named(names: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<Choice> {
        names.into_iter().map(|name| Choice::new(name.as_ref(), name.as_ref(), "")).collect()
    }
    let content = studio.content().into_iter();
    let choices = match source {
        Source::Content(section) => studio.definitions(section).collect(),
        Source::Tiles => named(content.flat_map(|all| all.tiles.keys())),
        Source::Biomes => named(content.flat_map(|all| all.biomes.keys())),
        Source::Weather => named(content.flat_map(|all| all.sky.weather.keys())),
        Source::Levels => named(level_names(&studio.report.scenes, &studio.project)),
    };
    let choices = [Choice::none()].into_iter().chain(choices);
    studio.picker = Some(Picker::new(choices, move |studio, choice| {
        studio.requests.push(Request::Picked(field, choice.id().into()))
    }));
    true
}

pub fn pick(editor: &Editor, field: Handle<UiNode>, id: String) {
    editor.engine.user_interfaces.first().post(field, Picked(id));
}

#[derive(Clone, Debug, PartialEq)]
struct Picked(String);

impl MessageData for Picked {}

#[derive(Debug)]
struct IdButton<Id>(Source, PhantomData<Id>);

fn words(id: &impl AsRef<str>) -> &str {
    Some(id.as_ref()).filter(|id| !id.is_empty()).unwrap_or("(none)")
}

impl<Id: Reflect + AsRef<str> + From<String> + Clone + Send + Sync> PropertyEditorDefinition
    for IdButton<Id>
{
    fn value_type_id(&self) -> TypeId {
        TypeId::of::<Id>()
    }

    fn create_instance(
        &self,
        ctx: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        let widget = WidgetBuilder::new()
            .with_height(22.0)
            .with_uniform_margin(1.0)
            .with_name(&format!("{NAMED}script.{}", ctx.property_info.name))
            .with_user_data_value(self.0);
        let button =
            ButtonBuilder::new(widget).with_text(words(ctx.property_info.cast_value::<Id>()?));
        Ok(PropertyEditorInstance::simple(button.build(ctx.build_context)))
    }

    fn create_message(
        &self,
        ctx: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        let content = ButtonContent::text(words(ctx.property_info.cast_value::<Id>()?));
        Ok(Some(UiMessage::for_widget(ctx.instance, ButtonMessage::Content(content))))
    }

    fn translate_message(&self, ctx: PropertyEditorTranslationContext) -> Option<PropertyChanged> {
        let Picked(id) = ctx.message.data()?;
        Some(PropertyChanged {
            name: ctx.name.into(),
            action: FieldAction::object(Id::from(id.clone())),
        })
    }
}

/// The contents themselves are edited in the inventory inspector.
#[derive(Debug)]
struct ContentsSummary;

fn summary(contents: &[Stock]) -> String {
    format!(
        "{}, shown at the top",
        counted(contents.iter().map(|entry| entry.count as usize).sum(), "thing")
    )
}

impl PropertyEditorDefinition for ContentsSummary {
    fn value_type_id(&self) -> TypeId {
        TypeId::of::<Vec<Stock>>()
    }

    fn create_instance(
        &self,
        ctx: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        let text = TextBuilder::new(
            WidgetBuilder::new().with_vertical_alignment(VerticalAlignment::Center),
        );
        Ok(PropertyEditorInstance::simple(
            text.with_text(summary(ctx.property_info.cast_value::<Vec<Stock>>()?))
                .build(ctx.build_context),
        ))
    }

    fn create_message(
        &self,
        ctx: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        Ok(Some(UiMessage::for_widget(
            ctx.instance,
            TextMessage::Text(summary(ctx.property_info.cast_value::<Vec<Stock>>()?)),
        )))
    }

    fn translate_message(&self, _: PropertyEditorTranslationContext) -> Option<PropertyChanged> {
        None
    }
}
