//! What follows from which triangles touch: the lamps, and the sheets that need a back.

use super::{Finish, Triangle, point_key};
use glam::Vec3;
use std::collections::BTreeMap;

/// The box round each patch of one glowing colour.
pub(super) fn lamps(triangles: &[Triangle]) -> Vec<([Vec3; 2], Finish)> {
    let glowing: Vec<_> = triangles.iter().copied().filter(|(_, finish)| finish.glows).collect();
    let lamp = |piece: Vec<usize>| {
        let corners = || piece.iter().flat_map(|&index| glowing[index].0);
        ([corners().fold(Vec3::MAX, Vec3::min), corners().fold(Vec3::MIN, Vec3::max)], glowing[piece[0]].1)
    };
    pieces(&glowing, |finish| finish).into_iter().map(lamp).collect()
}

/// The backs of two-sided triangles. Blender makes every material two-sided, so a closed piece, whose backs
/// could never be seen, is given none.
pub(super) fn backs(triangles: &[Triangle], two_sided: &[bool]) -> Vec<Triangle> {
    let open =
        pieces(triangles, |_| ()).into_iter().filter(|piece| !is_closed(piece.iter().map(|&it| triangles[it].0)));
    let fronts = open.flatten().filter(|&index| two_sided[index]).map(|index| triangles[index]);
    fronts.map(|([a, b, c], finish)| ([a, c, b], finish)).collect()
}

/// Whether each edge is gone along once each way, and the triangles face outward.
fn is_closed(triangles: impl Iterator<Item = [Vec3; 3]>) -> bool {
    let (mut edges, mut volume) = (BTreeMap::<_, i32>::new(), 0.0);
    for [a, b, c] in triangles {
        volume += a.as_dvec3().dot(b.as_dvec3().cross(c.as_dvec3()));
        for [from, to] in [[a, b], [b, c], [c, a]].map(|edge| edge.map(point_key)) {
            *edges.entry((from.min(to), from.max(to))).or_default() += if from < to { 1 } else { -1 };
        }
    }
    volume > 0.0 && edges.values().all(|&balance| balance == 0)
}

/// The indices of the triangles, in groups that are joined by corners and are of one kind.
fn pieces<K: Ord>(triangles: &[Triangle], kind: impl Fn(Finish) -> K) -> Vec<Vec<usize>> {
    let joints = |index: usize| triangles[index].0.map(|corner| (point_key(corner), kind(triangles[index].1)));
    let mut meeting = BTreeMap::<_, Vec<usize>>::new();
    for index in 0..triangles.len() {
        joints(index).into_iter().for_each(|joint| meeting.entry(joint).or_default().push(index));
    }
    let (mut taken, mut pieces) = (vec![false; triangles.len()], Vec::new());
    for first in 0..triangles.len() {
        let (mut piece, mut waiting) = (Vec::new(), vec![first]);
        while let Some(index) = waiting.pop() {
            if !std::mem::replace(&mut taken[index], true) {
                piece.push(index);
                waiting.extend(joints(index).iter().filter_map(|joint| meeting.remove(joint)).flatten());
            }
        }
        piece.sort_unstable();
        pieces.extend((!piece.is_empty()).then_some(piece));
    }
    pieces
}
