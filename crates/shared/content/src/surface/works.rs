//! A planet with what the player has built and grown on it.

use super::fitting::EARTHWORKS;
use super::{BUILDING, Lot, PlacedSite, PlacedVillage, Surface, VillageGround};
use crate::{Activity, Condition, Content, Function, Growth, Livery, Model, Site, Span, Structure};
use farhaul_loader::Id;
use farhaul_terrain::layout::Additions;
use glam::Vec3;
use std::sync::Arc;

/// Metres beyond a lot that are cleared of trees and rocks.
const VERGE: f32 = 1.2;
/// Metres from a lot to its stakes, or to a pad's mast.
const ASIDE: f32 = 2.0;

/// One thing that the player has put on a planet.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Work {
    /// The id of its site, what it is, where, and whether it is finished.
    Structure(String, Id<Structure>, Lot, bool),
    /// The id of its site, its name, where it is, and its stages so far.
    Village(String, String, VillageGround, Vec<Id<Growth>>),
}

impl Work {
    /// The id of the site of a planet's camp.
    pub const CAMP: &str = "camp";

    /// The same once it is finished.
    pub fn finished(&self) -> Self {
        match self.clone() {
            Self::Structure(site, kind, lot, _) => Self::Structure(site, kind, lot, true),
            village => village,
        }
    }
}

/// A structure, or its plan.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlacedStructure {
    /// The id of its site, if it has one.
    pub site: String,
    /// What it is.
    pub structure: Arc<Structure>,
    /// Where it is.
    pub lot: Lot,
    /// Whether it is more than a plan.
    pub is_finished: bool,
}

impl PlacedStructure {
    /// One that is only thought of.
    pub fn proposed(structure: Arc<Structure>, lot: Lot) -> Self {
        Self { site: String::new(), structure, lot, is_finished: false }
    }

    /// Whether it is a site, to be driven up to and used.
    fn is_a_site(&self) -> bool {
        !self.is_finished || matches!(self.structure.function, Function::Pad | Function::Depot(_) | Function::Mine(..))
    }
}

fn site(
    id: &str,
    kind: &str,
    name: &str,
    livery: &Livery,
    model: &Id<Model>,
    at: Vec3,
    content: &Content,
) -> Option<PlacedSite> {
    let site = Site {
        name: name.into(),
        verb: content.say("prompt.visit", &[]),
        model: model.clone(),
        livery: livery.clone(),
        activity: Activity::Visit,
        needs: Condition::Always,
        refusal: String::new(),
        effects: Vec::new(),
        message: String::new(),
        villagers: 0,
        count: Span(0.0, 0.0),
    };
    let (model, site) = (content.get(model)?.clone(), Arc::new(site));
    Some(PlacedSite {
        id: id.into(),
        name: name.into(),
        site,
        kind: Id::new(kind),
        model,
        position: at,
        gates: Vec::new(),
    })
}

impl Surface {
    /// Its structures, and the plans for more.
    pub fn structures(&self) -> &[PlacedStructure] {
        &self.structures
    }

    /// This natural ground with all of these on it. Props keep their indices: one that is cleared away has no size.
    pub fn with_works(&self, works: &[Work], content: &Content) -> Self {
        let (mut built, mut added, mut clearings) = (self.clone(), Additions::default(), Vec::new());
        for work in works {
            match work {
                Work::Structure(site, kind, lot, is_finished) => {
                    let Some(structure) = content.get(kind).cloned() else { continue };
                    let placed =
                        PlacedStructure { site: site.clone(), structure, lot: *lot, is_finished: *is_finished };
                    if placed.is_finished {
                        built.raise(&placed, &mut added, content);
                        clearings.push(lot.with_approaches(&placed.structure.function));
                    }
                    built.sites.extend(built.site_of(&placed, kind, content));
                    built.structures.push(placed);
                }
                Work::Village(id, name, ground, stages) => {
                    let stages: Vec<_> = stages.iter().filter_map(|id| content.get(id).map(Arc::as_ref)).collect();
                    let Some((centre, latest)) = stages.iter().rev().find_map(|it| Some((it.centre.as_ref()?, it)))
                    else {
                        continue;
                    };
                    let village = PlacedVillage::new(id, name, ground, &stages, &built, content);
                    let founder = works.iter().find_map(|work| match work {
                        Work::Structure(site, kind, ..) if site == id => Some(kind.as_str()),
                        _ => None,
                    });
                    let at = built.terrain.ground_at(ground.centre.middle);
                    built.sites.extend(site(
                        id,
                        founder.unwrap_or(Work::CAMP),
                        name,
                        &latest.livery,
                        centre,
                        at,
                        content,
                    ));
                    village.add_to(&mut added);
                    clearings.extend(village.clearings());
                    built.villages.push(village);
                }
            }
        }
        let stands = |at: Vec3, radius: f32| {
            radius >= BUILDING || !clearings.iter().any(|lot| lot.is_within(at, radius + VERGE))
        };
        for prop in built.props.iter_mut().filter(|prop| !stands(prop.position, prop.radius())) {
            prop.scale = 0.0;
        }
        built.roads = self.roads.with(&built.terrain, self.pad, &added, stands);
        built
    }

    /// The same with more in the way, to see what that would cut off.
    pub(super) fn with_obstacles(&self, obstacles: impl Iterator<Item = (Vec3, f32)>) -> Self {
        let mut added = Additions::default();
        added.obstacles.extend(obstacles.filter(|(_, radius)| *radius < super::village::CENTRE_RADIUS));
        Self { roads: self.roads.with(&self.terrain, self.pad, &added, |_, _| true), ..self.clone() }
    }

    fn raise(&mut self, placed: &PlacedStructure, added: &mut Additions, content: &Content) {
        let (lot, structure) = (&placed.lot, &placed.structure);
        let mut pave = |surface: &mut Self, ends: [Vec3; 2]| {
            surface.terrain.grade(ends, lot.half_width, -EARTHWORKS..=EARTHWORKS);
            added.tracks.push((ends, lot.half_width));
        };
        let crossing = lot.crossing(&structure.function);
        match (&structure.function, &crossing) {
            (Function::Road(_) | Function::Pad, _) => pave(self, lot.ends()),
            (Function::Ramp, Some(ramp)) => {
                let [foot, lip] = lot.ends();
                pave(self, [self.terrain.ground_at(ramp.along(-ramp.reach())), foot]);
                self.terrain.grade([foot, lip], lot.half_width, -EARTHWORKS..=EARTHWORKS);
            }
            (_, Some(span)) => {
                for (end, sign) in lot.ends().into_iter().zip([-1.0, 1.0]) {
                    pave(self, [end, self.terrain.ground_at(span.along(sign * span.reach()))]);
                }
                if matches!(structure.function, Function::Bridge(_)) {
                    self.terrain.grade(lot.ends(), lot.half_width, -2.0 * EARTHWORKS..=0.0);
                }
            }
            (Function::Lamp(reach), _) => added.lamps.push((lot.middle, *reach)),
            _ => {}
        }
        added.crossings.extend(crossing);
        if structure.function == Function::Pad {
            self.pads.push((Some(structure.name.clone()), self.terrain.ground_at(lot.middle)));
        }
        let model = structure.model.as_ref().and_then(|id| content.get(id)).filter(|_| lot.half_length == 0.0);
        added
            .obstacles
            .extend(model.filter(|_| structure.function != Function::Pad).map(|model| (lot.middle, model.radius)));
    }

    fn site_of(&self, placed: &PlacedStructure, kind: &Id<Structure>, content: &Content) -> Option<PlacedSite> {
        let PlacedStructure { structure, lot, .. } = Some(placed).filter(|it| it.is_a_site())?;
        let (model, name, at) = match placed.is_finished {
            true if structure.function == Function::Pad => {
                (structure.model.as_ref()?, structure.name.clone(), lot.middle + lot.right() * (lot.half_width + ASIDE))
            }
            true => (structure.model.as_ref()?, structure.name.clone(), lot.middle),
            false => {
                let beside = lot.along(-lot.half_length - ASIDE) + lot.right() * (lot.half_width + ASIDE / 2.0);
                let at = if self.can_reach(beside) { beside } else { self.nearest_firm(beside) };
                (&content.tuning.holdings.stakes, content.say("hud.plan", &[("name", &structure.name)]), at)
            }
        };
        site(&placed.site, kind.as_str(), &name, &structure.livery, model, self.terrain.ground_at(at), content)
    }
}
