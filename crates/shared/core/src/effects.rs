//! The effects that content asks for, and which plugin handles each.

use crate::state::StateApp;
use bevy::ecs::system::SystemId;
use bevy::prelude::*;
use farhaul_content::Effect;
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.sim_message::<ApplyEffects>().init_resource::<EffectHandlers>();
}

/// Asks for effects to be applied. Those of missions are sent too, and any number of systems may read them.
#[derive(Message, Clone, Debug)]
pub struct ApplyEffects(pub Vec<Effect>);

/// Lets a plugin handle the effects that concern it.
pub trait EffectApp {
    /// Runs `system` for each effect from which `pick` takes an input, in place of any earlier handler of it.
    ///
    /// The system runs at once, commands and all, so each effect sees what the one before it did.
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use farhaul_content::Effect;
    /// # use farhaul_core::EffectApp;
    /// App::new().add_effect_handler(
    ///     |effect| if let Effect::Pay(credits) = effect { Some(*credits) } else { None },
    ///     |In(credits): In<u32>| println!("owed {credits}"),
    /// );
    /// ```
    fn add_effect_handler<T: 'static, M>(
        &mut self,
        pick: fn(&Effect) -> Option<T>,
        system: impl IntoSystem<In<T>, (), M> + 'static,
    ) -> &mut Self;
}

impl EffectApp for App {
    fn add_effect_handler<T: 'static, M>(
        &mut self,
        pick: fn(&Effect) -> Option<T>,
        system: impl IntoSystem<In<T>, (), M> + 'static,
    ) -> &mut Self {
        let system = self.world_mut().register_system(system);
        self.world_mut().get_resource_or_init::<EffectHandlers>().0.push(Arc::new(SystemHandler { pick, system }));
        self
    }
}

/// Every handler that [`EffectApp`] has added.
#[derive(Resource, Default)]
pub struct EffectHandlers(Vec<Arc<dyn Handler>>);

impl EffectHandlers {
    /// Whether any plugin handles this effect.
    pub fn handles(&self, effect: &Effect) -> bool {
        self.find(effect).is_some()
    }

    /// Makes an effect happen now, or logs why it did not. To ask for one, send [`ApplyEffects`] instead, which
    /// others can hear.
    pub fn apply(world: &mut World, effect: &Effect) {
        match world.resource::<Self>().find(effect).cloned() {
            Some(handler) => handler.run(world, effect),
            None => error!("no plugin handles the effect {effect:?}"),
        }
    }

    fn find(&self, effect: &Effect) -> Option<&Arc<dyn Handler>> {
        self.0.iter().rfind(|handler| handler.takes(effect))
    }
}

/// Hides the type of a handler's input.
trait Handler: Send + Sync {
    fn takes(&self, effect: &Effect) -> bool;
    fn run(&self, world: &mut World, effect: &Effect);
}

struct SystemHandler<T: 'static> {
    pick: fn(&Effect) -> Option<T>,
    system: SystemId<In<T>>,
}

impl<T> Handler for SystemHandler<T> {
    fn takes(&self, effect: &Effect) -> bool {
        (self.pick)(effect).is_some()
    }

    fn run(&self, world: &mut World, effect: &Effect) {
        if let Some(input) = (self.pick)(effect)
            && let Err(cause) = world.run_system_with(self.system, input)
        {
            error!("the effect {effect:?} was not applied: {cause}");
        }
    }
}
