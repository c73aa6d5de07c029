//! `farhaul simulate`.

use super::common::{Outcome, begin, load, tell};
use crate::cli::Simulate;
use crate::report::report;
use crate::{assemble, script};
use bevy::prelude::*;
use farhaul_content::Pacing;
use farhaul_core::{Clock, ContentFault};
use farhaul_save::{Recorder, SaveFile};
use std::io::{self, Write};

/// Reports that are due and not yet printed. A frame may hold several steps.
#[derive(Resource, Default)]
struct Reports(Vec<String>);

/// There is no log without a window.
fn warn_of_faults(mut faults: MessageReader<ContentFault>) {
    faults.read().for_each(|ContentFault(fault)| tell(format_args!("warning: {fault}")));
}

pub(super) fn simulate(Simulate { steps, every, fps, save, world, script }: Simulate) -> Outcome {
    let core = world.core(load(&world.scripted_sources())?.into(), 0)?;
    let mut app = assemble::unfinished(core.with_settings(|settings| settings.pacing = Pacing::Smooth), fps);
    if let Some(file) = &world.record {
        app.add_plugins(Recorder::to_file(file.clone()));
    }
    begin(app.world_mut(), world.load.as_deref(), &script)?;
    for late in script.effects.iter().filter(|timed| timed.step > steps) {
        tell(format_args!("warning: --do at step {} never happens in a run of {steps} steps", late.step));
    }
    script::install(&mut app, script)?;
    let due =
        move |clock: Res<Clock>| every.is_some_and(|every| clock.steps().is_multiple_of(every)) && !clock.finished();
    let note = |world: &mut World| {
        let line = report(world);
        world.resource_mut::<Reports>().0.push(line);
    };
    app.init_resource::<Reports>().add_systems(FixedLast, note.run_if(due)).add_systems(Last, warn_of_faults);
    app.world_mut().resource_mut::<Clock>().limit = Some(steps);
    assemble::finish(&mut app);

    let mut out = io::stdout().lock();
    loop {
        app.update();
        if let Some(script::ScriptFault(fault)) = app.world_mut().remove_resource() {
            return Err(fault.into());
        }
        app.world_mut().resource_mut::<Reports>().0.drain(..).try_for_each(|line| writeln!(out, "{line}"))?;
        if app.world().resource::<Clock>().finished() {
            break;
        }
    }
    if let Some(file) = save {
        SaveFile::take(app.world_mut()).write(&file)?;
    }
    if world.record.is_some() {
        Recorder::finish(app.world_mut())?;
    }
    Ok(writeln!(out, "{}", report(app.world_mut()))?)
}
