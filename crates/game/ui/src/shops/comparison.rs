//! What a purchase would change, figure by figure.

use farhaul_content::{Content, Fittings};
use farhaul_core::STEPS_PER_SECOND;
use farhaul_draw::{Ink, Line};

/// A figure below this is shown to a tenth.
const SMALL_FIGURE: f32 = 20.0;
const DEGREES_A_TURN: f32 = 360.0;

/// Every figure of a ship and its rover, by its key in text/. More is better in each.
fn figures(fittings: &Fittings, content: &Content) -> Option<[(&'static str, f32); 27]> {
    let (ship, rover) = (fittings.built_ship(content)?, fittings.built_rover(content)?);
    let gun = ship.gun(content)?;
    let (flight, damage) = (&ship.flight, gun.damage * gun.shots as f32 * STEPS_PER_SECOND / gun.reload as f32);
    Some([
        ("stat.speed", flight.top_speed() * STEPS_PER_SECOND),
        ("stat.cruise", flight.cruise_speed() * STEPS_PER_SECOND),
        ("stat.thrust", flight.max_thrust * STEPS_PER_SECOND * STEPS_PER_SECOND),
        ("stat.turn", flight.turn_rate * DEGREES_A_TURN * STEPS_PER_SECOND),
        ("stat.cargo", ship.cargo as f32),
        ("stat.hull", ship.hull),
        ("stat.shield", ship.shield),
        ("stat.damage", damage),
        ("stat.range", gun.speed * gun.life as f32),
        ("stat.mining", damage * gun.mining),
        ("stat.scoop", ship.scoop * content.tuning.space.scoop_range),
        ("stat.sensors", ship.sensors * content.tuning.space.sensor_range),
        ("stat.rover_speed", rover.top_speed),
        ("stat.pull", rover.acceleration),
        ("stat.grip", rover.grip),
        ("stat.jump", rover.jump),
        ("stat.boost", rover.boost_time),
        ("stat.heat", rover.heat_time),
        ("stat.tray_safe", rover.tray.safe() as f32),
        ("stat.tray_most", rover.tray.most() as f32),
        ("stat.straps", rover.tray.straps),
        ("stat.cushion", rover.cushion),
        ("stat.climb", rover.climb.atan().to_degrees()),
        ("stat.wading", rover.wading),
        ("stat.floats", f32::from(rover.floats)),
        ("stat.mud", rover.mud_speed * rover.top_speed),
        ("stat.winch", rover.winch),
    ])
}

/// A line for each figure that differs.
pub(super) fn changes(now: &Fittings, after: &Fittings, content: &Content) -> Vec<Line> {
    let text =
        |figure: f32| if figure < SMALL_FIGURE { (figure * 10.0).round() / 10.0 } else { figure.round() }.to_string();
    let line = |((key, now), (_, after)): ((&str, f32), (&str, f32))| {
        let (arrow, ink) = if after > now { ("▲", Ink::Gain) } else { ("▼", Ink::Danger) };
        let (now, after) = (text(now), text(after));
        (now != after).then(|| Line::Figure(content.text(key).into(), format!("{now} → {after} {arrow}"), ink))
    };
    let both = figures(now, content).zip(figures(after, content));
    both.into_iter().flat_map(|(now, after)| now.into_iter().zip(after)).filter_map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use farhaul_content::{Id, Upgrade};

    #[test]
    fn every_upgrade_shows_a_gain_and_a_loss() {
        let content = Content::load(&[]).unwrap();
        let plain = Fittings::new(Id::new("courier"), Id::new("mule"));
        assert_eq!(changes(&plain, &plain, &content), []);
        for (id, upgrade) in content.all::<Upgrade>().filter(|(_, upgrade)| upgrade.sale.is_some()) {
            let mut fitted = plain.clone();
            fitted.upgrades.insert(upgrade.slot, id.clone());
            let lines = changes(&plain, &fitted, &content);
            for wanted in [Ink::Gain, Ink::Danger] {
                let shown = lines.iter().any(|line| matches!(line, Line::Figure(_, _, ink) if *ink == wanted));
                assert!(shown, "{id} has no {wanted:?}: {lines:?}");
            }
        }
    }
}
