//! Hiring pilots, and giving them ships and routes.

use crate::announcer::Announcer;
use bevy::prelude::*;
use farhaul_content::{Content, Hauler, Id};
use farhaul_core::{Age, Catalog, Facts, Firm, FirmOrder, Hand, Order, Tone, Wallet, whole_steps};

pub(super) fn obey(
    mut orders: MessageReader<Order>,
    mut both: ParamSet<(Facts, (ResMut<Firm>, ResMut<Wallet>))>,
    catalog: Res<Catalog>,
    age: Res<Age>,
    mut announcer: Announcer,
) {
    for order in orders.read() {
        let Order::Firm(who, order) = order else { continue };
        let Some(hauler) = catalog.get(who) else { continue };
        let is_willing = both.p0().hold_for(who.as_str(), &hauler.when);
        let (mut firm, mut wallet) = both.p1();
        if *order != FirmOrder::Hire {
            direct(&mut firm, who, order, &mut wallet, **age, &catalog);
        } else if is_willing && firm.hand(who).is_none() && wallet.credits >= hauler.fee {
            let name = catalog.get(&hauler.character).map(|it| it.name.clone()).unwrap_or_default();
            announcer.announce(Tone::Gain, "notice.hired", &[("name", &name)]);
            wallet.credits -= hauler.fee;
            let mut hand = Hand::new(who.clone(), name, hauler.fee);
            hand.ship = firm.ships.pop();
            firm.hands.push(hand);
        }
    }
}

fn direct(
    firm: &mut Firm,
    who: &Id<Hauler>,
    order: &FirmOrder,
    wallet: &mut Wallet,
    now: u64,
    content: &Content,
) -> Option<()> {
    let index = firm.hands.iter().position(|hand| hand.who == *who)?;
    let (hand, tuning) = (&mut firm.hands[index], &content.tuning.holdings);
    match order {
        FirmOrder::Fly(kind) => {
            let spare = firm.ships.remove(firm.ships.iter().position(|it| it.kind == *kind)?);
            firm.ships.extend(hand.ship.replace(spare));
        }
        FirmOrder::Run(route) if route.as_ref().is_none_or(|it| firm.routes.contains(it)) => {
            hand.route.clone_from(route)
        }
        FirmOrder::SendTug if hand.is_stranded(now) => {
            wallet.credits = wallet.credits.checked_sub(tuning.tug_fee)?;
            hand.leg.as_mut()?.mishap.as_mut()?.1 = Some(now + whole_steps(tuning.tug_seconds));
        }
        FirmOrder::Dismiss if hand.leg.is_none() => {
            let ship = firm.hands.remove(index).ship;
            firm.ships.extend(ship);
        }
        _ => {}
    }
    Some(())
}
