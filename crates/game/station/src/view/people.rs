//! People: what they wear, and how they stand.

use super::furniture::light_at;
use super::material::Sculptor;
use super::{InteriorCamera, placed, shadows};
use crate::layout::Layout;
use crate::routines::Resident;
use crate::{Interior, Walker};
use bevy::math::Affine3A;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use farhaul_content::{Content, Form, Posture};
use farhaul_core::{Avatar, Catalog, Clock, Mode, Objective, Options, SimId};
use farhaul_draw::{Appearance, Company, Figure, Palette, Sculpt, Stance, Tags, ViewSet, linear, shaded, showing};
use farhaul_math::{TAU, heading_toward, nose, turn_between};

/// Units walked in one pair of steps.
const STRIDE: f32 = 58.0;
/// Of those on screen, only so many of the nearest have limbs.
const MOST_DETAILED: usize = 80;
/// Units off the screen within which a person is still drawn.
const VIEW_MARGIN: f32 = 60.0;
/// Units from the player within which people look at them, and whoever they are to see waves.
const NOTICING_RANGE: f32 = 120.0;
const WAVING_RANGE: (f32, f32) = (70.0, 420.0);
/// The turns that a head can go, and the decay rate a second with which it does.
const NECK: f32 = 0.2;
const NECK_EASING: f32 = 8.0;
/// The ring round the player's feet: its sides, and its radii and height in units.
const RING_SIDES: u32 = 20;
const RING: Vec3 = Vec3::new(17.0, 19.5, 1.0);
/// Metres: a stool, and a crate in someone's arms with where it is.
const STOOL: Vec3 = Vec3::new(0.55, 0.55, 0.45);
const CRATE: (Vec3, Vec3) = (Vec3::new(0.62, 0.5, 0.48), Vec3::new(0.0, 0.55, 0.68));
const WOOD: LinearRgba = LinearRgba::rgb(0.36, 0.18, 0.07);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (introduce, sculpt).run_if(showing(Mode::Station)).in_set(ViewSet::World));
}

/// What is kept of someone on screen, from frame to frame.
struct Seen {
    figure: Figure,
    at: Vec2,
    facing: f32,
    stance: Stance,
    load: LinearRgba,
    is_ringed: bool,
}

pub(super) fn appearance(resident: &Resident, layout: &Layout, content: &Content) -> Appearance {
    let wardrobe = resident.wardrobe.as_ref().or(layout.culture.wardrobe.as_ref());
    let appearance = match &resident.look {
        Some(look) => Appearance::with_look(look, resident.coat, content),
        None => Appearance::named(&resident.name, wardrobe, resident.coat, content),
    };
    appearance.with_portrait(resident.portrait.as_ref())
}

/// Whoever the player last spoke to is their company until they walk off, as a shop or a receipt may follow.
fn introduce(
    people: Query<(&SimId, &Resident)>,
    player: Single<&Walker, With<Avatar>>,
    interior: If<Res<Interior>>,
    catalog: Res<Catalog>,
    mut company: ResMut<Company>,
    mut met: Local<Option<SimId>>,
) {
    *met = interior.company.or(met.filter(|_| player.stride == 0.0));
    let resident = people.iter().find(|(id, _)| *met == Some(**id));
    company.0 = resident.map(|(_, it)| (it.name.clone(), appearance(it, &interior.layout, &catalog)));
}

fn sculpt(
    walkers: Query<(Entity, &Walker, Option<&Resident>)>,
    camera: Res<InteriorCamera>,
    clock: Res<Clock>,
    time: Res<Time>,
    palette: Res<Palette>,
    catalog: Res<Catalog>,
    objective: Res<Objective>,
    options: Res<Options>,
    mut sculptor: ResMut<Sculptor>,
    mut tags: ResMut<Tags>,
    // After launch there are no walkers, so the last ones seen stand in while the view fades.
    mut seen: Local<HashMap<Entity, Seen>>,
) {
    let (Some(layout), Sculptor { solid, haze }) = (&camera.layout, &mut *sculptor) else { return };
    let is_in_view = |walker: &Walker| camera.lens.shows(camera.to_screen(walker.position), VIEW_MARGIN);
    let mut in_view: Vec<_> = walkers.iter().filter(|(_, walker, _)| is_in_view(walker)).collect();
    in_view.retain(|(_, walker, resident)| {
        let thing = resident.and_then(|resident| catalog.get(resident.thing.as_ref()?));
        thing
            .inspect(|model| solid.model(model, &default(), placed(walker.position.extend(0.0), walker.facing)))
            .is_none()
    });
    in_view.sort_by_key(|(_, walker, resident)| (resident.is_some(), walker.position.distance(camera.player) as u32));
    for (_, walker, resident) in in_view.split_off(in_view.len().min(MOST_DETAILED)) {
        let coat = resident.map_or(palette.player, |resident| linear(resident.coat));
        solid.peg(coat, placed(walker.drawn(&clock).extend(0.0), walker.facing));
    }
    let mut before = if walkers.is_empty() { default() } else { std::mem::take(&mut *seen) };
    for (entity, walker, resident) in in_view {
        let kept = before.remove(&entity).filter(|_| !catalog.is_changed() && !palette.is_changed());
        let (figure, mut stance) = kept.map(|it| (it.figure, it.stance)).unwrap_or_else(|| {
            let player = || Appearance::courier(palette.player, &catalog);
            (Figure::new(&resident.map_or_else(player, |it| appearance(it, layout, &catalog))), default())
        });
        let (at, is_wanted) =
            (walker.drawn(&clock), resident.is_some_and(|it| objective.wants(&layout.place, &it.marks())));
        let (range, toward) =
            (at.distance(camera.player), turn_between(walker.facing, heading_toward(camera.player - at)));
        stance.stride = (walker.stride > 0.0).then_some(walker.stride / STRIDE);
        stance.seconds = time.elapsed_secs_wrapped() + entity.index_u32() as f32 * 0.37;
        stance.is_waving = is_wanted && (WAVING_RANGE.0..WAVING_RANGE.1).contains(&range);
        stance.posture = resident.map_or(Posture::Idle, |resident| resident.posture);
        let notices = resident.is_some() && (range < NOTICING_RANGE || stance.is_waving) && toward.abs() < 2.0 * NECK;
        let gaze = if notices { -toward.clamp(-NECK, NECK) * TAU } else { 0.0 };
        stance.gaze.smooth_nudge(&gaze, NECK_EASING, time.delta_secs());
        let load = resident.and_then(|it| catalog.get(it.load.as_ref()?)).map_or(WOOD, |it| linear(it.color));
        let is_ringed = is_wanted || resident.is_none();
        seen.insert(entity, Seen { figure, at, facing: walker.facing, stance, load, is_ringed });
        if resident.is_none() {
            tags.keep_clear(camera.room_round(walker, &clock));
        }
    }
    for person in seen.values() {
        let first = solid.len();
        person.sculpt(solid);
        solid.tint_from(first, light_at(layout, person.at));
        if !options.is_high() {
            shadows::blot(haze, person.at);
        }
        if person.is_ringed {
            haze.sheet(2, RING_SIDES + 1, |edge, side| {
                let rim = person.at + nose(side as f32 / RING_SIDES as f32) * RING[edge as usize];
                (rim.extend(RING.z), palette.player.with_alpha(0.8))
            });
        }
    }
}

impl Seen {
    fn sculpt(&self, solid: &mut Sculpt) {
        let frame = placed(self.at.extend(0.0), self.facing);
        let part = |size, at| frame * Affine3A::from_scale_rotation_translation(size, Quat::IDENTITY, at);
        solid.figure(&self.figure, self.stance, frame);
        match self.stance.posture {
            Posture::Sitting if self.stance.stride.is_none() => {
                solid.form(Form::Column(6), 1.15, part(STOOL, Vec3::ZERO), WOOD)
            }
            Posture::Carrying => {
                solid.form(Form::Box, 1.0, part(CRATE.0, CRATE.1), self.load);
                solid.form(Form::Box, 1.0, part(CRATE.0 * Vec3::new(0.2, 1.06, 1.04), CRATE.1), shaded(WOOD, 0.7));
            }
            _ => {}
        }
    }
}
