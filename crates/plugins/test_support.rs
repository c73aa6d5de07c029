//! What the four libraries' tests share.

use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::log::{Level, tracing, tracing_subscriber};
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use std::io::Write;
use std::sync::{Arc, Mutex};

/// The game's rate, and Bevy's default.
pub const RATES: [f64; 2] = [60.0, 64.0];

/// An app with no window, in which each update is one tick.
pub fn app<M>(hertz: f64, plugins: impl bevy::app::Plugins<M>) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin))
        .insert_resource(Time::<Fixed>::from_hz(hertz))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .add_plugins(plugins);
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    app.update();
    app
}

pub trait Play {
    fn ticks_in(&self, seconds: f32) -> u32;
    fn play(&mut self, seconds: f32);
    fn spawn(&mut self, bundle: impl Bundle) -> Entity;
    fn get<C: Component>(&self, entity: Entity) -> &C;
    fn insert(&mut self, entity: Entity, bundle: impl Bundle);
    /// Plays for a second, and returns the errors that were logged.
    fn errors(&mut self) -> String;
}

impl Play for App {
    fn ticks_in(&self, seconds: f32) -> u32 {
        (seconds / self.world().resource::<Time<Fixed>>().timestep().as_secs_f32()).round() as u32
    }

    fn play(&mut self, seconds: f32) {
        (0..self.ticks_in(seconds)).for_each(|_| self.update());
    }

    fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    fn get<C: Component>(&self, entity: Entity) -> &C {
        self.world().get(entity).unwrap()
    }

    fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.world_mut().entity_mut(entity).insert(bundle);
    }

    fn errors(&mut self) -> String {
        let log = Log::default();
        let writer = log.clone();
        let subscriber = tracing_subscriber::fmt().with_max_level(Level::ERROR).with_writer(move || writer.clone());
        tracing::subscriber::with_default(subscriber.finish(), || self.play(1.0));
        String::from_utf8(log.0.lock().unwrap().clone()).unwrap()
    }
}

#[derive(Clone, Default)]
struct Log(Arc<Mutex<Vec<u8>>>);

impl Write for Log {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// Asserts that each entity is named in exactly one error.
#[track_caller]
pub fn assert_named_once(errors: &str, names: &[&str]) {
    for name in names {
        assert_eq!(errors.matches(name).count(), 1, "{name} in:\n{errors}");
    }
    assert_eq!(errors.lines().count(), names.len(), "{errors}");
}
