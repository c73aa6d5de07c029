//! Keeps the courier's record of deliveries and flights.

use bevy::prelude::*;
use farhaul_content::PlaceId;
use farhaul_core::{Age, Progress, Receipt, Record, Whereabouts};

/// Beyond this, the flight that has been flown least is forgotten.
const MOST_FLIGHTS: usize = 60;

pub(crate) fn keep(
    mut receipts: MessageReader<Receipt>,
    whereabouts: Res<Whereabouts>,
    progress: Res<Progress>,
    age: Res<Age>,
    mut record: ResMut<Record>,
) {
    for receipt in receipts.read().filter(|receipt| receipt.is_final) {
        (record.deliveries, record.crates) =
            (record.deliveries.saturating_add(1), record.crates.saturating_add(receipt.handed));
    }
    // A save from before there was a record has only its clean ones to go by.
    record.deliveries = record.deliveries.max(progress.clean);
    let Some(port) = whereabouts.place() else { return };
    match &mut record.left {
        Some((left, when)) if *left == port.id => *when = **age,
        left => {
            if let Some((from, when)) = left.replace((port.id.clone(), **age)) {
                note_flight(
                    &mut record,
                    (from, port.id.clone()),
                    age.saturating_sub(when).try_into().unwrap_or(u32::MAX),
                );
            }
        }
    }
}

fn note_flight(record: &mut Record, ports: (PlaceId, PlaceId), steps: u32) {
    if record.flights.len() >= MOST_FLIGHTS && !record.flights.contains_key(&ports) {
        let rarest = record.flights.iter().min_by_key(|(_, (_, times))| *times).map(|(ports, _)| ports.clone());
        rarest.iter().for_each(|ports| _ = record.flights.remove(ports));
    }
    let (best, times) = record.flights.entry(ports).or_insert((steps, 0));
    (*best, *times) = (steps.min(*best), times.saturating_add(1));
}
