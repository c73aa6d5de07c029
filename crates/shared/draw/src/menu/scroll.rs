//! Scrolls a list to keep the focus in view, and a list or its details by the wheel.

use super::layout::Shown;
use super::parts::{Focused, Pane, Thumb};
use crate::{Screen, ZoomInput};
use bevy::prelude::*;

/// Pixels that one notch of the wheel is worth, for each unit of zoom that it would have been.
const WHEEL: f32 = 420.0;
/// Pixels that must be out of view before a pane shows its thumb.
const LEAST_OVERFLOW: f32 = 4.0;

pub(super) fn scroll(
    mut shown: Single<&mut Shown>,
    mut panes: Query<(&Pane, &ComputedNode, &UiGlobalTransform, &mut ScrollPosition, Option<&Children>)>,
    laid_out: Query<(&ComputedNode, &UiGlobalTransform)>,
    focused: Query<(&ComputedNode, &UiGlobalTransform), With<Focused>>,
    mut thumbs: Query<(&Thumb, &mut Node)>,
    wheel: ZoomInput,
    screen: Res<Screen>,
) {
    let is_under_mouse =
        |node, transform| screen.cursor.is_some_and(|cursor| screen.area_of(node, transform).contains(cursor));
    let on_list =
        panes.iter().any(|(&pane, node, transform, ..)| pane == Pane::List && is_under_mouse(node, transform));
    // Nodes have no size until the frame after they are made.
    for (&pane, node, transform, mut position, lines) in panes.iter_mut().filter(|(_, node, ..)| node.size().y > 0.0) {
        // Bevy's own content size counts wrapped text at its tallest.
        let lines = laid_out.iter_many(lines.into_iter().flatten()).map(|(line, at)| screen.area_of(line, at));
        let whole = lines.reduce(|all, line| all.union(line)).map_or(0.0, |all| all.height() / screen.ui_scale());
        let view = node.size().y * node.inverse_scale_factor();
        let mut top = position.y - if on_list == (pane == Pane::List) { wheel.factor().ln() * WHEEL } else { 0.0 };
        if let (Pane::List, Ok((row, at)), true) = (pane, focused.single(), shown.must_reveal) {
            let (row, list) = (screen.area_of(row, at), screen.area_of(node, transform));
            top += ((list.min.y - row.min.y).max(0.0) + (list.max.y - row.max.y).min(0.0)) / screen.ui_scale();
            shown.must_reveal = false;
        }
        let top = top.min(whole - view).max(0.0);
        if position.y != top {
            position.y = top;
        }
        shown.scrolled = if pane == Pane::List { top } else { shown.scrolled };
        for (_, mut thumb) in thumbs.iter_mut().filter(|(thumb, _)| thumb.0 == pane) {
            let height = if whole > view + LEAST_OVERFLOW { px(view * view / whole) } else { px(0) };
            let wanted = Node { top: px(top / whole.max(1.0) * view), height, ..thumb.clone() };
            thumb.set_if_neq(wanted);
        }
    }
}
