//! Stages that cannot be reached, or that mark what is not there.

use crate::{Condition, Mission, Planet, Site, Stage, Station};
use farhaul_loader::At;

impl Mission {
    pub(crate) fn check_stages(&self, at: &At) {
        let stages = at.field("stages");
        stages.expect_distinct(self.stages.iter().map(|stage| stage.id.as_str()));
        let help = "check the spelling of its flags: some effect must `Set` each";
        for (index, stage) in self.stages.iter().enumerate() {
            if stage.when.is_always(false, at) {
                let message = format!("the stage `{}` cannot be reached, as this is never true", stage.id);
                stages.item(index).field("when").advise(message, help);
            } else if stage.until.is_always(false, at) {
                let lost =
                    self.stages.get(index + 1).map_or("the end".into(), |next| format!("the stage `{}`", next.id));
                stages
                    .item(index)
                    .field("until")
                    .advise(format!("{lost} cannot be reached, as this is never true"), help);
            }
        }
    }
}

impl Stage {
    pub(crate) fn check_marks(&self, at: &At) {
        let (catalog, asks) = (at.catalog(), |condition| self.until.parts().contains(&&condition));
        if asks(Condition::Cleared) && self.foes.is_empty() {
            at.field("until").advise("this stage has nobody to clear", "give it `foes`");
        }
        let marks_someone = self.spot.is_some() || self.keeper.is_some() || self.meet.is_some();
        let Some(place) = &self.place else {
            if marks_someone || asks(Condition::Arrived) || asks(Condition::Used) {
                at.advise("this stage happens in no place", "give it a `place`");
            }
            return;
        };
        let (station, planet) = (catalog.get(&place.cast::<Station>()), catalog.get(&place.cast::<Planet>()));
        if asks(Condition::Used) && !marks_someone && (station.is_some() || planet.is_some()) {
            at.field("until").advise("this stage marks nothing to use", "give it a `spot`, `keeper` or `meet`");
        }
        if station.is_none() && (self.keeper.is_some() || self.meet.is_some()) && at.all_sound::<Station>() {
            at.field("place").advise("there is nobody to meet here", "`keeper` and `meet` need a station");
        }
        if let (Some(station), Some(service)) = (station, self.keeper)
            && !station.has_keeper(service)
        {
            at.field("keeper").advise(format!("nobody keeps a {service:?} here"), "give a person there this `service`");
        }
        if let (Some(station), Some(spot)) = (station, &self.spot) {
            let ids = station.people.iter().map(|person| person.id.as_str());
            at.field("spot").expect_known("person with the id", spot, ids.filter(|id| !id.is_empty()));
        } else if let (Some(planet), Some(spot)) = (planet, &self.spot) {
            let placed = planet.sites.iter().flat_map(|site| [site.id.as_str(), site.site.as_str()]);
            let scattered = catalog.all::<Site>().filter(|(_, site)| planet.scatter && site.count.0 >= 1.0);
            at.field("spot").expect_known("site with the id", spot, placed.chain(scattered.map(|(id, _)| id.as_str())));
        }
    }
}
