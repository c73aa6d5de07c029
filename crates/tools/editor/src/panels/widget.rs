//! Panels are described afresh each frame, and only what differs from the last frame is touched.

use crate::desk::Act;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::ui::{FocusPolicy, RelativeCursorPosition};
use farhaul_content::Rgb;
use farhaul_draw::{Fonts, Palette, Weight, linear, panel};

/// Pixels, before the HUD's scale.
pub(crate) const SMALL: f32 = 11.0;
pub(crate) const PLAIN: f32 = 13.0;
pub(crate) const LARGE: f32 = 15.0;
pub(crate) const GAP: f32 = 4.0;
const NOTCH: f32 = 56.0;

/// A colour, by its meaning.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tint {
    Text,
    Quiet,
    Chosen,
    Info,
    Gain,
    Danger,
    /// Behind a button, one that is on, and a box to type in.
    Raised,
    Lit,
    Sunk,
    /// Over all that a box in the middle covers.
    Veil,
    Exact(LinearRgba),
}

impl Tint {
    fn color(self, palette: &Palette) -> LinearRgba {
        match self {
            Self::Text => palette.text,
            Self::Quiet => palette.detail(),
            Self::Chosen => palette.player,
            Self::Info => palette.info,
            Self::Gain => palette.gain,
            Self::Danger => palette.danger,
            Self::Raised => palette.panel.mix(&palette.quiet, 0.08),
            Self::Lit => palette.panel.mix(&palette.player, 0.14),
            Self::Sunk => palette.space,
            Self::Veil => palette.space.with_alpha(0.7),
            Self::Exact(color) => color,
        }
    }
}

/// All of a widget but its children.
#[derive(Component, Clone, Default, PartialEq)]
pub(crate) struct Face {
    node: Node,
    words: Option<(String, f32, Weight, Tint)>,
    picture: Option<Handle<Image>>,
    fill: Option<Tint>,
    border: Option<Tint>,
    act: Option<Act>,
    is_pane: bool,
    /// It scrolls, and goes back to its top when this changes.
    scrolls: Option<String>,
    /// Pixels from its top at which it starts instead.
    first_scroll: f32,
}

impl Face {
    /// Whether an entity that shows this can be made to show the other.
    fn can_become(&self, other: &Self) -> bool {
        let parts = |it: &Self| [it.words.is_some(), it.picture.is_some(), it.act.is_some(), it.is_pane];
        parts(self) == parts(other) && self.scrolls == other.scrolls
    }
}

#[derive(Clone, Default)]
pub(crate) struct Widget {
    face: Face,
    children: Vec<Widget>,
}

pub(crate) fn text(words: impl Into<String>, size: f32, tint: Tint) -> Widget {
    Widget { face: Face { words: Some((words.into(), size, Weight::Plain, tint)), ..default() }, ..default() }
}

pub(crate) fn heading(words: impl Into<String>, size: f32, tint: Tint) -> Widget {
    Widget { face: Face { words: Some((words.into(), size, Weight::Bold, tint)), ..default() }, ..default() }
}

pub(crate) fn picture(image: Handle<Image>, size: f32) -> Widget {
    Widget { face: Face { picture: Some(image), ..default() }, ..default() }
        .with(|it| (it.width, it.height) = (px(size), px(size)))
}

/// It wraps if it must.
pub(crate) fn row(children: impl IntoIterator<Item = Widget>) -> Widget {
    column(children).with(|it| {
        (it.flex_direction, it.align_items, it.flex_wrap) = (FlexDirection::Row, AlignItems::Center, FlexWrap::Wrap)
    })
}

pub(crate) fn column(children: impl IntoIterator<Item = Widget>) -> Widget {
    let node = Node {
        flex_direction: FlexDirection::Column,
        flex_shrink: 0.0,
        row_gap: px(GAP),
        column_gap: px(GAP),
        ..default()
    };
    Widget { face: Face { node, ..default() }, children: children.into_iter().collect() }
}

/// Takes the spare room of a row.
pub(crate) fn spacer() -> Widget {
    Widget::default().with(|it| it.flex_grow = 1.0)
}

pub(crate) fn button(words: impl Into<String>, act: impl Into<Act>) -> Widget {
    plate([text(words, PLAIN, Tint::Text)]).acts(act)
}

/// One that is dim unless it can be pressed.
pub(crate) fn button_if(is_enabled: bool, words: impl Into<String>, act: impl Into<Act>) -> Widget {
    if is_enabled { button(words, act) } else { plate([text(words, PLAIN, Tint::Quiet)]).filled(Tint::Sunk) }
}

pub(crate) fn plate(children: impl IntoIterator<Item = Widget>) -> Widget {
    row(children).filled(Tint::Raised).with(|it| {
        (it.padding, it.border, it.border_radius) =
            (UiRect::axes(px(6), px(2)), px(1).into(), BorderRadius::all(px(4)));
        (it.flex_wrap, it.max_width) = (FlexWrap::NoWrap, percent(100));
    })
}

/// A patch of the colour that some words spell, if they do.
pub(crate) fn swatch(words: &str) -> Option<Widget> {
    let color = Rgb::try_from(words.to_owned()).ok()?;
    Some(plate([]).filled(Tint::Exact(linear(color))).with(|it| it.height = px(16)))
}

/// A panel at these distances from the window's sides.
pub(crate) fn pane(sides: UiRect, children: impl IntoIterator<Item = Widget>) -> Widget {
    let mut pane = column(children).at(sides).with(|it| (it.padding, it.row_gap) = (px(9).into(), px(1.5 * GAP)));
    pane.face.is_pane = true;
    pane
}

/// A column that takes the room that is left, and scrolls. `subject` is what it is showing.
pub(crate) fn scroller(subject: impl Into<String>, children: impl IntoIterator<Item = Widget>) -> Widget {
    let mut list =
        column(children).with(|it| (it.overflow, it.flex_shrink, it.min_height) = (Overflow::scroll_y(), 1.0, px(0)));
    list.face.scrolls = Some(subject.into());
    list
}

impl Widget {
    pub fn with(mut self, change: impl FnOnce(&mut Node)) -> Self {
        change(&mut self.face.node);
        self
    }

    pub fn at(self, UiRect { left, right, top, bottom }: UiRect) -> Self {
        self.with(|it| {
            (it.position_type, it.left, it.right, it.top, it.bottom) =
                (PositionType::Absolute, left, right, top, bottom)
        })
    }

    pub fn acts(mut self, act: impl Into<Act>) -> Self {
        self.face.act = Some(act.into());
        self
    }

    pub fn filled(mut self, tint: Tint) -> Self {
        self.face.fill = Some(tint);
        self
    }

    pub fn edged(mut self, tint: impl Into<Option<Tint>>) -> Self {
        self.face.border = tint.into();
        self
    }

    pub fn scrolled(mut self, pixels: f32) -> Self {
        self.face.first_scroll = pixels;
        self
    }

    /// The same, shown as being on.
    pub fn lit(self, is_on: bool) -> Self {
        if is_on { self.filled(Tint::Lit).edged(Tint::Chosen) } else { self }
    }
}

#[derive(Component)]
struct Root;

pub(crate) fn build(In(widgets): In<Vec<Widget>>, world: &mut World) {
    let root = world.query_filtered::<Entity, With<Root>>().single(world).ok().unwrap_or_else(|| {
        let node =
            Node { position_type: PositionType::Absolute, width: percent(100), height: percent(100), ..default() };
        world.spawn((Root, node, GlobalZIndex(4))).id()
    });
    fit(world, root, widgets);
}

fn fit(world: &mut World, parent: Entity, widgets: Vec<Widget>) {
    let old = world.get::<Children>(parent).map_or(Vec::new(), |children| children.to_vec());
    old.iter().skip(widgets.len()).for_each(|&extra| _ = world.despawn(extra));
    for (index, Widget { face, children }) in widgets.into_iter().enumerate() {
        let kept =
            old.get(index).copied().filter(|&old| world.get::<Face>(old).is_some_and(|shown| shown.can_become(&face)));
        let entity = kept.unwrap_or_else(|| {
            old.get(index).into_iter().for_each(|&old| _ = world.despawn(old));
            let entity = world.spawn_empty().id();
            world.entity_mut(parent).insert_child(index, entity);
            entity
        });
        if world.get::<Face>(entity) != Some(&face) {
            dress(world, entity, face);
        }
        fit(world, entity, children);
    }
}

fn dress(world: &mut World, entity: Entity, face: Face) {
    let palette = *world.resource::<Palette>();
    let color = |tint: Option<Tint>| tint.map_or(LinearRgba::NONE, |tint| tint.color(&palette));
    let words = face
        .words
        .as_ref()
        .map(|(words, size, weight, tint)| world.resource::<Fonts>().text(words, *size, *weight, tint.color(&palette)));
    let mut entity = world.entity_mut(entity);
    match face.is_pane {
        true => entity.insert((panel(face.node.clone()), FocusPolicy::Block)),
        false => entity.insert((
            face.node.clone(),
            BackgroundColor(color(face.fill).into()),
            BorderColor::all(color(face.border)),
        )),
    };
    if let Some(words) = words {
        entity.insert((words, TextLayout::linebreak(LineBreak::WordOrCharacter)));
    }
    if let Some(image) = &face.picture {
        entity.insert(ImageNode::new(image.clone()));
    }
    if face.act.is_some() {
        entity.insert(Button);
    }
    if face.scrolls.is_some() && !entity.contains::<RelativeCursorPosition>() {
        entity.insert((RelativeCursorPosition::default(), ScrollPosition(Vec2::Y * face.first_scroll)));
    }
    entity.insert(face);
}

pub(crate) fn highlight(mut buttons: Query<(&Face, &Interaction, &mut BackgroundColor)>, palette: Res<Palette>) {
    for (face, interaction, mut background) in buttons.iter_mut().filter(|(face, ..)| face.fill != Some(Tint::Veil)) {
        let usual = face.fill.map_or(LinearRgba::NONE, |tint| tint.color(&palette));
        let hovered = if face.fill.is_some() { usual } else { palette.panel }.mix(&palette.quiet, 0.14);
        background.set_if_neq(BackgroundColor(if *interaction == Interaction::None { usual } else { hovered }.into()));
    }
}

/// What the mouse can do to the panels.
#[derive(SystemParam)]
pub(crate) struct Widgets<'w, 's> {
    buttons: Query<'w, 's, (&'static Face, &'static Interaction)>,
    scrollers: Query<
        'w,
        's,
        (&'static RelativeCursorPosition, &'static ComputedNode, &'static mut ScrollPosition),
        With<Face>,
    >,
}

impl Widgets<'_, '_> {
    pub fn under_the_mouse(&self) -> Option<Act> {
        self.buttons
            .iter()
            .filter(|(_, interaction)| **interaction != Interaction::None)
            .find_map(|(face, _)| face.act.clone())
    }

    /// Scrolls whatever is under the mouse, and returns whether there is anything.
    pub fn scroll(&mut self, notches: f32) -> bool {
        let mut has_scrolled = false;
        for (_, node, mut position) in self.scrollers.iter_mut().filter(|(cursor, ..)| cursor.cursor_over()) {
            let most = ((node.content_size().y - node.size().y) * node.inverse_scale_factor()).max(0.0);
            (position.y, has_scrolled) = ((position.y.min(most) - notches * NOTCH).clamp(0.0, most), true);
        }
        has_scrolled
    }
}
