//! The modder's overlay. The mode on screen adds its own facts and outlines while it is on.

use crate::{Fonts, Layer, Markers, Palette, SpaceCamera, Stage, ViewSet, Weight, panel};
use bevy::prelude::*;
use farhaul_content::{Action, Content, Id, Kind, Planet, Station};
use farhaul_core::{Armed, Body, Catalog, Contour, Landmark, Loadout, Mode, Parked, PlaceKind, Player, Setup};
use farhaul_math::{CHUNK_SIZE, turned};

/// The end of a path is what tells one mod's file from another's, so this many of its parts are shown.
const PATH_PARTS: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Inspector>().add_systems(
        Update,
        (
            toggle.in_set(ViewSet::Begin),
            inspect_space.run_if(Inspector::is_on_in(Mode::Space)).in_set(ViewSet::Overlay),
            show.in_set(ViewSet::Show),
        ),
    );
}

/// What the overlay says this frame.
#[derive(Resource, Default)]
pub struct Inspector {
    is_on: bool,
    lines: Vec<String>,
}

impl Inspector {
    /// A run condition: whether the overlay is on, with this mode on screen.
    pub fn is_on_in(mode: Mode) -> impl Fn(Res<Self>, Res<Stage>) -> bool + Clone {
        move |inspector, stage| inspector.is_on && stage.settled_in(mode)
    }

    /// Adds a line to the panel, whether or not the overlay is on.
    pub fn note(&mut self, line: impl Into<String>) {
        self.lines.push(line.into());
    }

    /// Adds a line with a thing's id and the file that it came from.
    pub fn cite<T: Kind>(&mut self, content: &Content, id: &Id<T>) {
        if let Some(source) = content.source_of(id) {
            let tail: Vec<&str> = source.rsplit(['/', '\\']).take(PATH_PARTS).collect();
            let tail: Vec<&str> = tail.into_iter().rev().collect();
            self.note(format!("{} {id:?}  {}", T::NOUN, tail.join("/")));
        }
    }
}

fn toggle(
    actions: Res<ButtonInput<Action>>,
    catalog: Res<Catalog>,
    setup: Res<Setup>,
    mut inspector: ResMut<Inspector>,
) {
    inspector.is_on ^= actions.just_pressed(Action::Inspect);
    inspector.lines.clear();
    if inspector.is_on {
        inspector.cite(&catalog, &setup.scene_id);
    }
}

fn inspect_space(
    bodies: Query<(&Body, &Contour), Without<Parked>>,
    landmarks: Query<&Landmark>,
    fighters: Query<(&Body, &Armed)>,
    camera: Res<SpaceCamera>,
    catalog: Res<Catalog>,
    outfit: Single<&Loadout, With<Player>>,
    mut inspector: ResMut<Inspector>,
    mut markers: Markers,
) {
    let (palette, scale) = (*markers.palette, camera.lens.scale);
    let pointed = camera.centre + camera.lens.to_game(markers.screen.cursor.unwrap_or_default());
    let along = |chunk: i64, offset: f32| chunk as f64 * f64::from(CHUNK_SIZE) + f64::from(offset);
    inspector.cite(&catalog, &outfit.ship);

    for (body, contour) in &bodies {
        let Some(at) = camera.sees(body.position, contour.radius()) else { continue };
        let corners: Vec<Vec2> =
            contour.corners().iter().map(|&corner| at + turned(corner, body.heading) * scale).collect();
        markers.painter.on(Layer::Overlay).outline(&corners, 1.5, palette.gain);
    }
    for place in &landmarks {
        let Some(at) =
            camera.sees(place.position, place.radius).filter(|_| place.is_solid() || place.gap(camera.centre) < 0.0)
        else {
            continue;
        };
        if place.is_solid() {
            let canvas = markers.painter.on(Layer::Overlay);
            canvas.ring(at, place.radius * scale, 1.5, palette.gain);
            canvas.ring(at, (place.radius + catalog.tuning.space.dock_range) * scale, 1.0, palette.info);
            markers.caption(at, &format!("{:?}", place.id), "", palette.gain);
        }
        match &place.kind {
            PlaceKind::Sun(id) => inspector.cite(&catalog, id),
            PlaceKind::Belt(id, _) => inspector.cite(&catalog, id),
            PlaceKind::Derelict(id) => inspector.cite(&catalog, id),
            PlaceKind::Station(culture, _) if place.generated => inspector.cite(&catalog, culture),
            PlaceKind::Station(..) => inspector.cite(&catalog, &place.id.cast::<Station>()),
            _ => inspector.cite(&catalog, &place.id.cast::<Planet>()),
        }
    }
    for (_, armed) in fighters.iter().filter(|(body, _)| camera.sees(body.position, 0.0).is_some()) {
        inspector.cite(&catalog, &armed.fighter);
    }
    let (x, y) = (along(pointed.chunk.x, pointed.offset.x), along(pointed.chunk.y, pointed.offset.y));
    inspector.note(format!("at: ({x:.0}, {y:.0})"));
}

#[derive(Component)]
struct Notes;

fn show(
    mut commands: Commands,
    shown: Option<Single<(&mut Text, &ChildOf), With<Notes>>>,
    inspector: Res<Inspector>,
    fonts: Res<Fonts>,
    palette: Res<Palette>,
) {
    let words = inspector.lines.join("\n");
    match shown.map(Single::into_inner) {
        Some((_, parent)) if words.is_empty() => commands.entity(parent.parent()).despawn(),
        Some((text, _)) => _ = text.map_unchanged(|text| &mut text.0).set_if_neq(words),
        None if words.is_empty() => {}
        None => {
            let node = Node {
                position_type: PositionType::Absolute,
                left: px(20),
                bottom: px(150),
                padding: px(10).into(),
                ..default()
            };
            commands.spawn((panel(node), children![(Notes, fonts.text(&words, 13.0, Weight::Plain, palette.gain))]));
        }
    }
}
