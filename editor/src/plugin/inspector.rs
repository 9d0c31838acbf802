//! Teaches the Inspector our scripts' fields. An item is chosen from a list, never typed.

use fyrox::{
    core::parking_lot::Mutex,
    gui::{
        Thickness,
        dropdown_list::{DropdownListBuilder, DropdownListMessage},
        inspector::{
            FieldAction, InspectorError, PropertyChanged,
            editors::{
                PropertyEditorBuildContext, PropertyEditorDefinition,
                PropertyEditorDefinitionContainer, PropertyEditorInstance,
                PropertyEditorMessageContext, PropertyEditorTranslationContext,
                inherit::InheritablePropertyEditorDefinition,
            },
        },
        message::{MessageDirection, UiMessage},
        utils::make_dropdown_list_option,
        widget::WidgetBuilder,
    },
};
use rummage_sim::{
    content::{Content, ItemId},
    items::Stock,
};
use std::{any::TypeId, sync::Arc};

pub fn register(editors: &PropertyEditorDefinitionContainer, choices: ItemChoices) {
    editors.register_inheritable_inspectable::<Stock>();
    editors.register_inheritable_vec_collection::<Stock>();
    editors.insert(InheritablePropertyEditorDefinition::<ItemId>::new());
    editors.insert(choices);
}

/// The entries of every item drop-down. A drop-down reports only an index, so the list only ever
/// grows: an index then means the same however often content is reloaded.
#[derive(Clone, Debug, Default)]
pub struct ItemChoices(Arc<Mutex<Vec<ItemId>>>);

impl ItemChoices {
    pub fn offer(&self, content: &Content) {
        self.index_of(&ItemId::default());
        for id in content.items.keys() {
            self.index_of(id);
        }
    }

    /// An id that names no item is listed too, so that the field shows what the scene really holds.
    fn index_of(&self, id: &ItemId) -> usize {
        let mut ids = self.0.lock();
        ids.iter().position(|listed| listed == id).unwrap_or_else(|| {
            ids.push(id.clone());
            ids.len() - 1
        })
    }
}

impl PropertyEditorDefinition for ItemChoices {
    fn value_type_id(&self) -> TypeId {
        TypeId::of::<ItemId>()
    }

    fn create_instance(
        &self,
        ctx: PropertyEditorBuildContext,
    ) -> Result<PropertyEditorInstance, InspectorError> {
        let selected = self.index_of(ctx.property_info.cast_value()?);
        let option = |id: &ItemId| {
            make_dropdown_list_option(
                ctx.build_context,
                if *id == ItemId::default() { "(none)" } else { id.as_ref() },
            )
        };
        let options = self.0.lock().iter().map(option).collect();
        let widget = WidgetBuilder::new().with_height(26.0).with_margin(Thickness::uniform(1.0));
        let list = DropdownListBuilder::new(widget)
            .with_items(options)
            .with_selected(selected)
            .with_close_on_selection(true);
        Ok(PropertyEditorInstance::simple(list.build(ctx.build_context)))
    }

    fn create_message(
        &self,
        ctx: PropertyEditorMessageContext,
    ) -> Result<Option<UiMessage>, InspectorError> {
        let selected = self.index_of(ctx.property_info.cast_value()?);
        Ok(Some(UiMessage::for_widget(
            ctx.instance,
            DropdownListMessage::Selection(Some(selected)),
        )))
    }

    fn translate_message(&self, ctx: PropertyEditorTranslationContext) -> Option<PropertyChanged> {
        match (ctx.message.direction(), ctx.message.data()?) {
            (MessageDirection::FromWidget, DropdownListMessage::Selection(Some(index))) => {
                Some(PropertyChanged {
                    name: ctx.name.into(),
                    action: FieldAction::object(self.0.lock().get(*index)?.clone()),
                })
            }
            _ => None,
        }
    }
}
