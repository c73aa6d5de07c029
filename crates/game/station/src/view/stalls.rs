//! What the market has in stock, laid out on its stalls. A shortage is an empty tray.

use super::material::Sculptor;
use super::{InteriorCamera, placed};
use bevy::math::Affine3A;
use bevy::prelude::*;
use farhaul_core::{AskMarkets, Catalog, MarketReports, Mode, Ware};
use farhaul_draw::{ViewSet, showing};

/// Seconds between looks at the stock.
const STOCKTAKING: f32 = 0.5;
/// The crates in stock for which a heap is full, and its size then.
const FULL_HEAP: (f32, f32) = (20.0, 0.58);
/// A heap of one crate, as a share of that.
const SMALLEST_HEAP: f32 = 0.4;
/// Units off the screen within which a stall is still stocked.
const VIEW_MARGIN: f32 = 80.0;
/// Every so many shelves, one is for something that the station needs.
const NEEDED_EVERY: usize = 4;
const MOST_HEAPS: usize = 200;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, stock.run_if(showing(Mode::Station)).in_set(ViewSet::World));
}

fn stock(
    camera: Res<InteriorCamera>,
    reports: Res<MarketReports>,
    catalog: Res<Catalog>,
    time: Res<Time<Real>>,
    mut questions: MessageWriter<AskMarkets>,
    mut sculptor: ResMut<Sculptor>,
    mut next_look: Local<f32>,
) {
    let Some(layout) = &camera.layout else { return };
    if time.elapsed_secs() >= *next_look {
        *next_look = time.elapsed_secs() + STOCKTAKING;
        questions.write(AskMarkets(vec![layout.place.clone()]));
    }
    let Some(report) = reports.get(&layout.place.id) else { return };
    let (needed, mut others): (Vec<&Ware>, Vec<_>) = report.wares.iter().partition(|ware| ware.is_needed);
    others.sort_by_key(|ware| !ware.is_made);
    let (mut needed, mut others) = (needed.into_iter().cycle(), others.into_iter().cycle());
    let wares = (1..).map(|shelf| if shelf % NEEDED_EVERY == 0 { needed.next() } else { others.next() });
    let shelves = layout.station.props.iter().flat_map(|stall| {
        catalog.get(&stall.prop).into_iter().flat_map(|prop| &prop.shelves).map(move |&shelf| (stall, shelf))
    });
    let in_view =
        shelves.zip(wares).filter(|((stall, _), _)| camera.lens.shows(camera.to_screen(stall.at), VIEW_MARGIN));
    for ((stall, shelf), ware) in in_view.take(MOST_HEAPS) {
        let stocked = ware.filter(|ware| ware.stock > 0);
        let Some((ware, commodity)) = stocked.and_then(|it| Some((it, catalog.get(&it.commodity)?))) else { continue };
        let size = FULL_HEAP.1 * SMALLEST_HEAP.lerp(1.0, (ware.stock as f32 / FULL_HEAP.0).min(1.0));
        let heap = Affine3A::from_scale_rotation_translation(Vec3::splat(size), Quat::IDENTITY, shelf);
        sculptor.solid.goods(commodity, &catalog, placed(stall.at.extend(0.0), stall.heading) * heap);
    }
}
