//! Pictures of what an outfitter sells, alone and fitted.

use bevy::math::Affine3A;
use bevy::prelude::*;
use farhaul_content::{Content, Fittings, Form, Livery, Slot};
use farhaul_core::{Listing, Service};
use farhaul_draw::{Line, Sculpt, Studio, linear};
use std::f32::consts::FRAC_PI_2;

/// A part's size on a rover, in metres.
const PART_SIZE: f32 = 0.95;
const TYRE: LinearRgba = LinearRgba::rgb(0.05, 0.055, 0.08);

/// The fittings to show for a listing: those that the player would have, or else a spare with nothing on it.
pub(super) fn subject(listing: &Listing) -> Fittings {
    match (&listing.service, &listing.fittings) {
        (Service::SpareShip(id), own) => Fittings::new(id.clone(), own.rover.clone()),
        (Service::SpareRover(id), own) => Fittings::new(own.ship.clone(), id.clone()),
        (_, fittings) => fittings.clone(),
    }
}

/// What a listing is about.
pub(super) fn alone(
    listing: &Listing,
    now: &Fittings,
    content: &Content,
    studio: &mut Studio,
    size: f32,
) -> Handle<Image> {
    let mut bare = subject(listing);
    bare.upgrades.clear();
    let part = match &listing.service {
        Service::Upgrade(id) => Some(id),
        Service::Remove(slot) => now.upgrades.get(slot),
        _ => None,
    };
    let icon = match (&listing.service, part) {
        (_, Some(id)) => content.get(id).and_then(|upgrade| upgrade.icon.as_ref()),
        (Service::Ship(id) | Service::SpareShip(id), _) => content.get(id).and_then(|ship| ship.icon.as_ref()),
        (Service::Rover(id) | Service::SpareRover(id), _) => content.get(id).and_then(|rover| rover.icon.as_ref()),
        _ => None,
    };
    if let Some(icon) = studio.picture(icon, size) {
        return icon;
    }
    studio.still(&format!("alone {:?} {part:?} {}", listing.service, bare.ship), size, |sculpt, content| {
        if let Service::Load(id) = &listing.service {
            let load = content.get(id).and_then(|load| Some((content.get(load.model.as_ref()?)?, &load.livery)));
            return load.into_iter().for_each(|(model, livery)| sculpt.model(model, livery, Affine3A::IDENTITY));
        }
        match part.map(|id| content.get(id).and_then(|upgrade| content.get(upgrade.model.as_ref()?))) {
            Some(Some(model)) => sculpt.model(model, &Livery::default(), Affine3A::IDENTITY),
            Some(None) => sculpt.form(Form::Column(6), 0.7, Affine3A::IDENTITY, linear(Livery::default().trim)),
            None if matches!(listing.service, Service::Rover(_) | Service::SpareRover(_)) => {
                rover(sculpt, &bare, content)
            }
            None => ship(sculpt, &bare, content),
        }
    })
}

/// The ship or the rover, with every part that it would have.
pub(super) fn fitted(fittings: &Fittings, is_rover: bool, studio: &mut Studio) -> Handle<Image> {
    let vehicle = if is_rover { rover } else { ship };
    studio.still(&format!("fitted {fittings:?} {is_rover}"), Line::IMAGE_SIZE, |sculpt, content| {
        vehicle(sculpt, fittings, content)
    })
}

fn mount(
    sculpt: &mut Sculpt,
    fittings: &Fittings,
    content: &Content,
    livery: &Livery,
    spot: impl Fn(Slot) -> Option<Vec3>,
) {
    for (&slot, id) in &fittings.upgrades {
        if let Some((at, model)) =
            spot(slot).zip(content.get(id).and_then(|upgrade| content.get(upgrade.model.as_ref()?)))
        {
            sculpt.model(
                model,
                livery,
                Affine3A::from_scale_rotation_translation(Vec3::splat(PART_SIZE), Quat::IDENTITY, at),
            );
        }
    }
}

fn ship(sculpt: &mut Sculpt, fittings: &Fittings, content: &Content) {
    content
        .get(&fittings.ship)
        .into_iter()
        .for_each(|ship| sculpt.ship(ship, Some(fittings), content, Affine3A::IDENTITY));
}

fn rover(sculpt: &mut Sculpt, fittings: &Fittings, content: &Content) {
    let Some((rover, model)) = content.get(&fittings.rover).and_then(|it| Some((it, content.get(&it.model)?))) else {
        return;
    };
    let (radius, deck) = (rover.wheel_radius, rover.wheel_radius * 2.2);
    sculpt.model(model, &rover.livery, Affine3A::from_translation(Vec3::Z * radius));
    for (axle, side) in (0..rover.axles).flat_map(|axle| [(axle, -1.0), (axle, 1.0)]) {
        let along = (axle as f32 / (rover.axles - 1) as f32 - 0.5) * rover.wheelbase;
        let hub = Vec3::new(side * (rover.track - radius) / 2.0, along, radius);
        let wheel = |size: Vec3| {
            Affine3A::from_scale_rotation_translation(size * radius, Quat::from_rotation_y(side * FRAC_PI_2), hub)
        };
        sculpt.form(Form::Column(10), 0.9, wheel(Vec3::new(2.0, 2.0, 1.0)), TYRE);
        sculpt.form(Form::Column(6), 0.9, wheel(Vec3::splat(1.1)), linear(rover.livery.trim));
    }
    mount(sculpt, fittings, content, &rover.livery, |slot| match slot {
        Slot::Motor => Some(Vec3::new(0.0, rover.wheelbase * 0.75, radius)),
        Slot::Wheels => Some(Vec3::new(rover.track * 0.8, 0.0, 0.0)),
        Slot::Tray => Some(Vec3::new(0.0, -rover.wheelbase * 0.35, deck)),
        _ => None,
    });
}
