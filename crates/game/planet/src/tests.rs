//! The rover on Farhaul's planets, with no more of the game than driving needs.

use crate::landed::Landed;
use crate::rover::{self, Rover};
use crate::{driving, geysers};
use bevy::prelude::*;
use farhaul_content::Action::{Boost, Brake, Jump, Thrust, TurnLeft, TurnRight};
use farhaul_content::{Action, Content, Id, Liquid, PlaceId, Planet, PlanetKind, Surface};
use farhaul_core::{CargoHold, Catalog, Intent, Notice, Place, PlaceKind, Player};
use farhaul_globe::{GlobePlugin, GlobeSet};
use farhaul_math::Rand;
use farhaul_terrain::{Landform, Terrain, random_direction, tangent_toward};
use std::sync::{Arc, LazyLock};
use std::time::Duration;

static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| Content::load(&[]).unwrap().into());
const STEP: f32 = 1.0 / 60.0;

pub(crate) struct Drive {
    app: App,
    rover: Entity,
}

fn surface_of(kind: &str, seed: u64) -> Surface {
    let id = Id::new(kind);
    let mut planet = Planet::generate(&id, CONTENT.get(&id).unwrap(), &mut Rand::chacha(seed));
    // Every other one is as a mod's is, with no landscape.
    planet.landscape.take_if(|_| !seed.is_multiple_of(2) || seed == 0);
    Surface::new(&planet, &CONTENT)
}

/// The probe planet: a bare sphere of 60 m at 9 m/s².
fn ball() -> Surface {
    let mut planet = surface_of("temperate", 0).planet;
    (planet.radius, planet.gravity, planet.relief, planet.kind, planet.scatter) = (60.0, 9.0, 0.0, None, false);
    Surface::new(&planet, &CONTENT)
}

fn generated(count: u64) -> impl Iterator<Item = Surface> {
    (0..count).zip(CONTENT.all::<PlanetKind>().cycle()).map(|(seed, (id, _))| surface_of(id.as_str(), seed))
}

impl Drive {
    fn on(surface: Surface) -> Self {
        Self::with_rover(surface, CONTENT.get(&CONTENT.tuning.defaults.rover).unwrap().clone())
    }

    fn with_rover(surface: Surface, spec: Arc<farhaul_content::Rover>) -> Self {
        let mut app = App::new();
        let before =
            (driving::count_step, driving::work_controls, driving::feel_the_ground, geysers::throw, rover::hand_over)
                .chain()
                .before(GlobeSet::Gather);
        app.add_plugins(GlobePlugin::default())
            .add_systems(FixedUpdate, (before, rover::take_back.after(GlobeSet::Follow)))
            .edit_schedule(FixedUpdate, |it| _ = it.set_executor(bevy::ecs::schedule::SingleThreadedExecutor::new()))
            .add_message::<Notice>()
            .insert_resource(Catalog(CONTENT.clone()))
            .init_resource::<Time>();
        let world = app.world_mut();
        world.resource_mut::<Time>().advance_by(Duration::from_secs_f32(STEP));
        world.spawn((Player, CargoHold::default()));
        let (id, kind) = (PlaceId::new("test"), PlaceKind::Planet(Arc::new(surface.planet.clone())));
        let place = Place { id, name: default(), position: default(), radius: 1.0, kind, generated: true };
        let landed =
            Landed::spawn(&mut world.commands(), Arc::new(place), (Arc::new(surface), Vec::new()), spec, &CONTENT);
        world.flush();
        let rover = landed.rover_at(landed.surface.pad, Vec3::ONE);
        let rover = world.spawn((rover, landed.vehicle, Intent::default(), ChildOf(landed.entity))).id();
        world.insert_resource(landed);
        Self { app, rover }
    }

    pub fn on_generated_planets(count: u64) -> impl Iterator<Item = Self> {
        generated(count).map(Self::on)
    }

    pub fn landed(&self) -> &Landed {
        self.app.world().resource()
    }

    pub fn rover(&self) -> &Rover {
        self.app.world().get(self.rover).unwrap()
    }

    fn insert(&mut self, component: impl Component) {
        self.app.world_mut().entity_mut(self.rover).insert(component);
    }

    fn put(&mut self, point: Vec3, forward: Vec3) {
        self.insert(self.landed().rover_at(point, forward));
    }

    /// Holds actions for some seconds, and returns the speed at the end.
    pub fn hold(&mut self, actions: &[Action], seconds: f32) -> f32 {
        let mut intent = Intent::default();
        actions.iter().for_each(|&action| intent.press(action));
        intent.turn = intent.held.axis(TurnLeft, TurnRight);
        for _ in 0..(seconds / STEP).round() as u32 {
            self.insert(intent.clone());
            self.app.world_mut().run_schedule(FixedUpdate);
        }
        self.rover().velocity.length()
    }

    fn height(&self) -> f32 {
        self.rover().position.length() - self.landed().surface.terrain.radius_at(self.rover().position)
    }
}

#[test]
fn every_rover_does_what_its_file_says() {
    for (id, spec) in CONTENT.all::<farhaul_content::Rover>() {
        let mut drive = Drive::with_rover(ball(), spec.clone());
        let is_near = |what: &str, measured: f32, stated: f32| {
            assert!((measured / stated - 1.0).abs() < 0.1, "{id}'s {what} is {measured}, not {stated}");
        };
        is_near("acceleration", drive.hold(&[Thrust], 0.2) / 0.2, spec.acceleration);
        let top = drive.hold(&[Thrust], 10.0);
        is_near("top speed", top, spec.top_speed);
        is_near("braking", (top - drive.hold(&[Brake], 0.3)) / 0.3, spec.braking);
        is_near("reverse speed", drive.hold(&[Brake], 5.0), spec.reverse_speed);
        drive.hold(&[], 5.0);
        is_near("jump", drive.hold(&[Jump], STEP), spec.jump);
    }
}

#[test]
fn boost_runs_out_and_cargo_tells() {
    let after = |crates, actions: &[Action], seconds| {
        let (mut drive, mut hold) = (Drive::on(ball()), CargoHold::default());
        hold.add(&Id::new("ore"), crates, 0);
        drive.insert(hold);
        drive.hold(actions, seconds)
    };
    assert!(after(12, &[Thrust], 0.5) < 0.8 * after(0, &[Thrust], 0.5));
    assert!(after(0, &[Thrust, Boost], 2.0) > 1.3 * after(0, &[Thrust], 2.0));
    assert!(after(0, &[Thrust, Boost], 9.0) < 1.02 * after(0, &[Thrust], 9.0));
}

#[test]
fn it_parks_on_any_drivable_slope_without_creeping_or_shaking() {
    let mut rand = Rand::chacha(2);
    for mut surface in generated(12) {
        surface.geysers.clear();
        let terrain = &surface.terrain;
        let vertices = 0..terrain.vertices().len() as u32;
        let is_firm =
            |point| surface.can_reach(point) && surface.crossings().iter().all(|it| !it.is_beside(point, 4.0));
        let reached = vertices.filter(|&vertex| is_firm(terrain.vertices()[vertex as usize]));
        let steepest = reached.max_by(|&a, &b| terrain.slope(a).total_cmp(&terrain.slope(b))).unwrap();
        let (point, mut drive) = (terrain.vertices()[steepest as usize], Drive::on(surface));
        drive.put(point, random_direction(&mut rand));
        let placed = drive.rover().position;
        drive.hold(&[], 2.0);
        assert!(drive.rover().position.distance(placed) < 0.2, "it slid from where it was set down");
        for driven in [0.0, 0.2] {
            drive.hold(&[Thrust], driven);
            drive.hold(&[], 3.0);
            let parked = drive.rover().position;
            drive.hold(&[], 1.0);
            let pose = drive.rover().pose();
            drive.hold(&[], 30.0);
            assert!(drive.rover().position.distance(parked) < 0.01 && drive.rover().pose() == pose);
        }
    }
}

#[test]
fn it_does_not_pass_through_a_prop() {
    let mut drive = Drive::on(surface_of("temperate", 3));
    for prop in drive.landed().surface.props.clone().iter().filter(|prop| prop.radius() > 0.0).take(20) {
        let start = prop.position + prop.position.normalize().any_orthonormal_vector() * 7.0;
        drive.put(start, tangent_toward(start, prop.position));
        for _ in 0..120 {
            drive.hold(&[Thrust], STEP);
            assert!(drive.rover().position.distance(prop.position) > prop.radius() + 0.5);
        }
    }
}

#[test]
fn water_slows_lava_burns_ice_slides_sand_bogs_and_geysers_launch() {
    let flooded = |liquid: Option<Liquid>, softness| {
        let mut surface = ball();
        let mut seas = CONTENT.all::<PlanetKind>().filter_map(|(_, kind)| kind.sea.clone());
        let kind = Arc::make_mut(&mut surface.kind);
        (kind.softness, kind.sea) = (softness, seas.find(|sea| Some(sea.liquid) == liquid));
        // With no relief, this floods the whole ball.
        surface.terrain = Terrain::new(0, 60.0, 0.0, &Landform { sea: 1.0, ..default() });
        let mut drive = Drive::on(surface);
        drive.hold(&[Thrust], 3.5);
        drive.hold(&[Thrust, TurnLeft], 1.5);
        drive.rover().clone()
    };
    let dry = flooded(None, 0.0);
    assert!(flooded(Some(Liquid::Water), 0.0).velocity.length() < 0.6 * dry.velocity.length());
    assert!(flooded(Some(Liquid::Lava), 0.0).heat >= 1.0 && dry.heat == 0.0);
    assert!(flooded(Some(Liquid::Ice), 0.0).slip.abs() > dry.slip.abs() + 5.0);
    assert!(flooded(None, 1.0).velocity.length() < 0.8 * dry.velocity.length());

    let mut drive = Drive::on(surface_of("volcanic", 1));
    drive.put(drive.landed().surface.geysers[0], Vec3::ONE);
    drive.hold(&[], 1.2);
    assert!(drive.height() > 6.0);
}

#[test]
fn generated_planets_have_hills_and_sites_that_can_be_reached() {
    for surface in generated(100) {
        let planet = &surface.planet;
        assert!((40.0..=200.0).contains(&planet.radius) && planet.relief >= 0.05 * planet.radius);
        let places = surface.sites.iter().map(|site| site.position).chain(surface.pads().iter().map(|pad| pad.1));
        assert!(surface.sites.len() >= 5 && places.into_iter().all(|at| surface.can_reach(at)), "{planet:?}");
    }
}

#[test]
fn random_input_breaks_nothing() {
    let (planets, minutes) = if std::env::var_os("FARHAUL_LONG").is_some() { (100, 5) } else { (18, 1) };
    let (mut rand, mut steps_tipped) = (Rand::chacha(3), 0);
    for mut drive in Drive::on_generated_planets(planets) {
        let (planet, mut aloft, mut tipped) = (drive.landed().surface.planet.clone(), 0, 0);
        for _ in 0..minutes * 60 * 2 {
            let chances = [(Thrust, 0.8), (Brake, 0.15), (Boost, 0.3), (Jump, 0.15), (TurnLeft, 0.5), (TurnRight, 0.5)];
            let actions: Vec<_> = chances.iter().filter(|(_, chance)| rand.chance(*chance)).map(|it| it.0).collect();
            for _ in 0..30 {
                drive.hold(&actions, STEP);
                let rover = drive.rover();
                aloft = if rover.grounded() { 0 } else { aloft + 1 };
                tipped = if rover.up().dot(rover.position) > 0.0 { 0 } else { tipped + 1 };
                steps_tipped += u64::from(tipped > 0);
                assert!(rover.is_sound() && rover.velocity.is_finite());
                assert!(drive.height() > -1e-3, "it fell through {planet:?}");
                assert!(drive.height() < 1.5 * planet.radius && aloft < 60 * 60, "it escaped {planet:?}");
                assert!(tipped < 3 * 60, "it stayed on its roof on {planet:?}");
            }
        }
    }
    assert!(steps_tipped < planets * minutes * 3600 / 100, "it was on its roof for {steps_tipped} steps");
}
