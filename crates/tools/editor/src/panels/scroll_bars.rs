//! Shows that a list has more than fits.

use super::widget::{Face, Tint, Widget, column};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::ui::RelativeCursorPosition;

/// Pixels, before the HUD's scale.
const BAR_WIDTH: f32 = 3.0;

/// The lists that scroll, as they were last laid out.
#[derive(SystemParam)]
pub(crate) struct Scrollers<'w, 's>(
    Query<
        'w,
        's,
        (&'static ComputedNode, &'static UiGlobalTransform, &'static ScrollPosition),
        (With<Face>, With<RelativeCursorPosition>),
    >,
);

impl Scrollers<'_, '_> {
    /// A bar beside each that has more than it shows.
    pub fn bars(&self) -> Widget {
        let bar = |(node, place, scroll): (&ComputedNode, &UiGlobalTransform, &ScrollPosition)| {
            let [middle, size, whole] =
                [place.translation, node.size(), node.content_size()].map(|it| it * node.inverse_scale_factor());
            let (share, hidden) = (size.y / whole.y, whole.y - size.y);
            let corner = middle + size * Vec2::new(0.5, -0.5) + Vec2::new(BAR_WIDTH, scroll.y.min(hidden) * share);
            let bar =
                Widget::default().filled(Tint::Quiet).at(UiRect::new(px(corner.x), Val::Auto, px(corner.y), Val::Auto));
            (hidden > 1.0).then(|| bar.with(|it| (it.width, it.height) = (px(BAR_WIDTH), px(size.y * share))))
        };
        column(self.0.iter().filter_map(bar)).at(UiRect::ZERO)
    }
}
