//! Keeps the widgets under one parent as the latest view describes them.

use super::{View, Widget, widgets};
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    graph::SceneGraphNode,
    gui::{UiNode, UserInterface, widget::WidgetMessage},
};

pub struct Mount<S> {
    parent: Handle<UiNode>,
    pub(super) root: Option<Shown<S>>,
    /// What the left button went down on, until it comes up or a drag begins.
    pub(super) pressed: Handle<UiNode>,
    /// Where a button last went down or up. In a slow frame the pointer has moved on since.
    pub(super) button_at: Vector2<f32>,
    /// A field that has just got the focus, and is selected whole if that was by a plain click.
    pub(super) entered: Handle<UiNode>,
}

/// A view and its widget. The view's children have moved into `children`.
pub(super) struct Shown<S> {
    pub handle: Handle<UiNode>,
    pub view: View<S>,
    pub children: Vec<Shown<S>>,
}

impl<S> Mount<S> {
    pub fn under(parent: Handle<UiNode>) -> Self {
        Self {
            parent,
            root: None,
            pressed: Handle::NONE,
            button_at: Vector2::zeros(),
            entered: Handle::NONE,
        }
    }

    pub fn show(&mut self, ui: &mut UserInterface, view: View<S>) {
        self.root = Some(Shown::replace(self.root.take(), view, self.parent, 0, ui));
    }

    /// The widget of the first view with this name.
    pub fn find(&self, name: &str) -> Option<Handle<UiNode>> {
        self.all().find(|shown| shown.view.name == name).map(|shown| shown.handle)
    }

    /// Every view, in reading order.
    pub(super) fn all(&self) -> impl Iterator<Item = &Shown<S>> {
        let mut waiting = Vec::from_iter(&self.root);
        std::iter::from_fn(move || {
            waiting.pop().inspect(|shown| waiting.extend(shown.children.iter().rev()))
        })
    }
}

impl<S> Shown<S> {
    /// Makes the child of `parent` at `index`, which was `old`, into `view`.
    fn replace(
        old: Option<Self>,
        view: View<S>,
        parent: Handle<UiNode>,
        index: usize,
        ui: &mut UserInterface,
    ) -> Self {
        match old {
            Some(old) if old.can_become(&view) => old.update(view, ui),
            old => {
                if let Some(old) = &old {
                    old.remove(ui);
                }
                let shown = Self::build(view, ui);
                widgets::place(ui, shown.handle, parent, index);
                ui.link_nodes(shown.handle, parent, false);
                ui[parent].set_child_position(shown.handle, index);
                shown
            }
        }
    }

    /// By message, since the engine may have some for it still on their way.
    fn remove(&self, ui: &mut UserInterface) {
        let root = ui.root();
        ui[self.handle].set_visibility(false);
        ui.link_nodes(self.handle, root, false);
        ui.send(self.handle, WidgetMessage::Remove);
    }

    fn build(mut view: View<S>, ui: &mut UserInterface) -> Self {
        let children = std::mem::take(&mut view.children).into_iter();
        let children: Vec<_> = children.map(|child| Self::build(child, ui)).collect();
        Self { handle: widgets::build(&view, &children, ui), view, children }
    }

    fn can_become(&self, new: &View<S>) -> bool {
        let old = &self.view;
        let pairs = || self.children.iter().zip(&new.children);
        let has_the_same_parts = match (&old.widget, &new.widget) {
            (Widget::Split { is_across }, Widget::Split { is_across: other }) => {
                is_across == other
                    && self.children.len() == new.children.len()
                    && pairs().all(|(old, new)| old.view.frame.extent == new.frame.extent)
            }
            // These hold their content in a part of their own.
            (Widget::Scroll, Widget::Scroll) | (Widget::Button, Widget::Button) => {
                pairs().all(|(old, new)| old.can_become(new))
            }
            (Widget::Text { wraps, .. }, Widget::Text { wraps: other, .. }) => wraps == other,
            (Widget::Field { hint, is_live, .. }, Widget::Field { hint: a, is_live: b, .. }) => {
                // What is being typed for one thing must never be committed to another.
                (hint, is_live, &old.name) == (a, b, &new.name)
            }
            (Widget::Choice { options, .. }, Widget::Choice { options: other, .. }) => {
                options == other
            }
            (Widget::Arrow { is_open }, Widget::Arrow { is_open: other }) => is_open == other,
            (old, new) => std::mem::discriminant(old) == std::mem::discriminant(new),
        };
        has_the_same_parts && old.frame == new.frame
    }

    fn update(self, mut view: View<S>, ui: &mut UserInterface) -> Self {
        let Self { handle, view: before, children } = self;
        widgets::update(handle, &before, &view, ui);
        let mut old = children.into_iter();
        let new = std::mem::take(&mut view.children).into_iter().enumerate();
        let children =
            new.map(|(index, child)| Self::replace(old.next(), child, handle, index, ui));
        let children = children.collect();
        old.for_each(|surplus| surplus.remove(ui));
        Self { handle, view, children }
    }
}
