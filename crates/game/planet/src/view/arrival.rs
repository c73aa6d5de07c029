//! The two choices on arriving: where to land, from a view of the globe, and then what to load.
//!
//! The simulation has already landed at the first pad with the usual load, so these only change that by orders.

use super::route::Route;
use super::{GlobeCamera, Sight};
use crate::Landed;
use crate::memory::marks;
use bevy::prelude::*;
use farhaul_content::{Action, Commodity, Condition, Content, Id, Surface};
use farhaul_core::{Age, Began, CargoHold, Clock, Consignments, Conversation, Counter, Mode, Objective, Order, Player};
use farhaul_draw::{Frame, Ink, Layer, Markers, Menu, Page, Response, Row, Stage, Translated, ViewSet};
use farhaul_terrain::layout::Way;

/// Metres over the ground that a route is drawn, and pixels between its dots and across one.
const ROUTE_LIFT: f32 = 1.5;
const DOT_SPACING: f32 = 9.0;
const DOT: f32 = 2.6;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Arrival>().add_systems(
        Update,
        (
            begin.in_set(ViewSet::Begin),
            paint_routes.run_if(resource_exists::<Sight>).in_set(ViewSet::Overlay),
            (choose_pad, choose_load)
                .chain()
                .run_if(resource_exists::<Sight>.and_then(resource_exists::<Landed>))
                .in_set(ViewSet::Screens),
        ),
    );
}

#[derive(Resource, Default)]
pub(super) struct Arrival {
    /// The planet that was last seen.
    on: Option<Entity>,
    /// While the pad is being chosen: the goal's name and place, and each pad's safe way and short one.
    survey: Option<((String, Vec3), Vec<[Route; 2]>)>,
    focus: usize,
    /// Once it is chosen: the goal's place, and the ways there, the safe one first.
    chosen: Option<(Vec3, Vec<Route>)>,
    /// The load has yet to be offered.
    is_new: bool,
    is_loading: bool,
}

impl Arrival {
    /// The way from the centre that the camera looks down from, while the pad is being chosen.
    pub fn overlook(&self) -> Option<Vec3> {
        let (_, routes) = self.survey.as_ref()?;
        routes.get(self.focus)?.iter().flat_map(|route| &route.points).sum::<Vec3>().try_normalize()
    }

    /// The ways that the player saw from above, if they lead to one of these goals.
    pub fn ways_to(&self, mut goals: impl Iterator<Item = Vec3>) -> &[Route] {
        self.chosen.as_ref().filter(|(end, _)| goals.any(|goal| goal == *end)).map_or(&[], |(_, ways)| ways)
    }

    pub fn is_surveying(&self) -> bool {
        self.survey.is_some()
    }
}

fn begin(
    mut began: MessageReader<Began>,
    landed: Option<Res<Landed>>,
    objective: Res<Objective>,
    hold: Single<&CargoHold, With<Player>>,
    age: Res<Age>,
    clock: Res<Clock>,
    mut arrival: ResMut<Arrival>,
) {
    let (is_resumed, on) = (began.read().count() > 0, landed.as_ref().map(|landed| landed.entity));
    if std::mem::replace(&mut arrival.on, on) == on {
        return;
    }
    *arrival = Arrival { on, ..default() };
    // Only scripts and recordings have a last step, and they would wait for an answer for ever.
    let can_ask = !is_resumed && clock.limit.is_none();
    let Some(landed) = landed.filter(|landed| can_ask && **age > landed.steps && !landed.has_set_out) else {
        return;
    };
    let surface = &landed.surface;
    arrival.is_new = true;
    let goal = surface.sites.iter().find(|site| objective.wants(&landed.place, &marks(site)));
    // With no errand, there is a choice only where the player has made one.
    let is_wanted = |site: &&farhaul_content::PlacedSite| landed.is_expected_at(&site.id, &hold);
    let has_own_pad = surface.pads().len() > landed.natural.pads().len();
    let own = surface
        .sites
        .iter()
        .find(is_wanted)
        .or(surface.sites.iter().rfind(|it| surface.villages().iter().any(|village| village.site == it.id)));
    let goal = goal.or(own
        .filter(|site| has_own_pad || site.position.distance(surface.pad) > surface.planet.radius && is_wanted(site)));
    arrival.survey = goal.filter(|_| surface.pads().len() > 1).map(|site| {
        let routes =
            |(_, pad): &(_, Vec3)| [Way::Safe, Way::Short].map(|way| Route::new(surface, way, *pad, site.position));
        ((site.name.clone(), site.position), surface.pads().iter().map(routes).collect())
    });
}

fn pad_name(surface: &Surface, pad: usize, content: &Content) -> String {
    surface.pads()[pad].0.clone().unwrap_or_else(|| content.say("pad.far", &[]))
}

fn choose_pad(
    sight: Res<Sight>,
    stage: Res<Stage>,
    landed: Res<Landed>,
    objective: Res<Objective>,
    catalog: Res<Translated>,
    mut arrival: ResMut<Arrival>,
    mut menu: ResMut<Menu>,
    mut orders: MessageWriter<Order>,
) {
    // A script has driven off without waiting to be asked.
    if landed.has_set_out {
        arrival.survey = None;
    }
    let Some((_, routes)) = arrival.survey.as_ref().filter(|_| stage.mode() == Mode::Planet) else { return };
    let row = |(pad, [safe, short]): (usize, &[Route; 2])| {
        let or_short = (short.by != safe.by).then(|| catalog.say("landing.or", &[("route", &short.words(&catalog))]));
        Row::new(format!(
            "{}: {}{}",
            pad_name(&sight.surface, pad, &catalog),
            safe.words(&catalog),
            or_short.unwrap_or_default()
        ))
    };
    let mut page = Page::new("landing", Frame::Speech, catalog.text("landing.title"))
        .saying(&sight.surface.country().warning)
        .with_rows(routes.iter().enumerate().map(row));
    page.way_out = Some("key.land_anywhere");
    // What a job wants built belongs on the short way.
    let is_building = objective.awaited(|part| matches!(part, Condition::Planned(..)).then_some(())).is_some();
    let length = |[safe, short]: &[Route; 2]| if is_building { short.metres } else { safe.metres };
    let nearest = routes.iter().enumerate().min_by(|a, b| length(a.1).total_cmp(&length(b.1)));
    page.opens_on = (nearest.map_or(0, |(pad, _)| pad), 0);
    // No clock runs while the player looks, once the ship is down.
    menu.pause();
    let response = menu.show(page);
    arrival.focus = menu.on_screen().filter(|(page, _)| page.id == "landing").map_or(0, |(_, row)| row);
    if let Some(response) = response {
        let pad = if let Response::Chose(pad, _) = response { Some(pad) } else { None };
        orders.write_batch(pad.map(Order::Land));
        arrival.chosen = arrival.survey.take().and_then(|((_, goal), routes)| {
            let mut ways = Vec::from(routes.into_iter().nth(pad.unwrap_or(landed.pad))?);
            ways.dedup_by_key(|way| way.by);
            Some((goal, ways))
        });
    }
}

fn paint_routes(
    sight: Res<Sight>,
    camera: Res<GlobeCamera>,
    arrival: Res<Arrival>,
    stage: Res<Stage>,
    catalog: Res<Translated>,
    mut markers: Markers,
) {
    let Some(((name, goal), routes)) = arrival.survey.as_ref().filter(|_| stage.mode() == Mode::Planet) else { return };
    let (surface, palette, scale) = (&sight.surface, *markers.palette, markers.screen.ui_scale());
    let on_screen = |point: Vec3| {
        camera
            .to_screen(point + point.normalize() * ROUTE_LIFT)
            .filter(|_| camera.might_see(surface, point, ROUTE_LIFT, 0.0))
    };
    let shown = routes.get(arrival.focus).into_iter().flatten().zip([palette.text, palette.danger]);
    for (route, color) in shown.collect::<Vec<_>>().into_iter().rev() {
        let points: Vec<_> = route.points.iter().map(|point| on_screen(*point)).collect();
        for run in points.split(Option::is_none).map(|run| Vec::from_iter(run.iter().flatten().copied())) {
            let canvas = markers.painter.on(Layer::Overlay);
            canvas.dotted(&run, DOT_SPACING * scale, (DOT + 1.2) * scale, palette.space);
            canvas.dotted(&run, DOT_SPACING * scale, DOT * scale, color);
        }
    }
    if let Some(at) = on_screen(*goal) {
        markers.pin(at, name, "", palette.player);
    }
    for (pad, at) in surface.pads().iter().enumerate().filter_map(|(index, pad)| Some((index, on_screen(pad.1)?))) {
        markers.pin(
            at,
            &pad_name(surface, pad, &catalog),
            "",
            if pad == arrival.focus { palette.info } else { palette.quiet },
        );
    }
    for (crossing, at) in surface.crossings().iter().filter_map(|it| Some((it, on_screen(it.middle)?))) {
        let color = if crossing.kind.is_safe() { palette.text } else { palette.danger };
        markers.pin(at, catalog.text(&format!("way.{:?}", crossing.kind)), "", color);
    }
}

fn choose_load(
    sight: Res<Sight>,
    stage: Res<Stage>,
    landed: Res<Landed>,
    hold: Single<&CargoHold, With<Player>>,
    consignments: Res<Consignments>,
    catalog: Res<Translated>,
    actions: Res<ButtonInput<Action>>,
    counter: Res<Counter>,
    conversation: Res<Conversation>,
    mut arrival: ResMut<Arrival>,
    mut menu: ResMut<Menu>,
    mut orders: MessageWriter<Order>,
) {
    if arrival.is_surveying() || !stage.settled_in(Mode::Planet) || counter.0.is_some() || conversation.0.is_some() {
        return;
    }
    let is_offered = std::mem::take(&mut arrival.is_new) && hold.on_rover().next().is_some();
    let is_asked = actions.just_pressed(Action::Load) && menu.is_free() && hold.used() > 0;
    arrival.is_loading = (arrival.is_loading || is_offered || is_asked) && landed.can_load(&sight.rover);
    if !arrival.is_loading {
        return;
    }
    let owed = |id: &Id<Commodity>| landed.owed(&consignments).filter(|it| it.0 == id).map(|it| it.1).sum::<u32>();
    let mut cargo: Vec<_> = hold.iter().filter_map(|(id, crates)| Some((id, catalog.get(id)?, crates))).collect();
    cargo.retain(|(id, commodity, _)| !commodity.sealed || commodity.settles || owed(id) + hold.loaded(id) > 0);
    cargo.sort_by_key(|(id, ..)| owed(id) == 0);
    let row = |&(id, commodity, crates): &(&Id<Commodity>, &std::sync::Arc<Commodity>, u32)| {
        let name = format!("{}  {}", commodity.name, catalog.traits_text(commodity));
        Row::default()
            .cell(name, if owed(id) > 0 { Ink::Player } else { Ink::Text })
            .value(format!("{} / {crates}", hold.loaded(id)))
    };
    let (loaded, tray) = (hold.on_rover().count() as u32, &sight.spec.tray);
    let advice = match () {
        _ if loaded > tray.safe() + tray.layer() => "loading.tall",
        _ if loaded > tray.safe() => "loading.stacked",
        _ => "loading.safe",
    };
    let mut page = Page::new("loading", Frame::Speech, catalog.text("loading.title"))
        .saying(catalog.say(advice, &[("n", &tray.safe())]))
        .with_rows([Row::new(catalog.text("loading.go"))].into_iter().chain(cargo.iter().map(row)));
    page.corner = format!("{loaded} / {}", tray.most());
    match menu.show(page) {
        Some(Response::Adjusted(row, by)) if row > 0 => {
            let id = cargo[row - 1].0;
            orders.write(Order::Load(id.clone(), hold.loaded(id).saturating_add_signed(by as i32)));
        }
        Some(Response::Chose(..) | Response::Back) => arrival.is_loading = false,
        _ => {}
    }
}
