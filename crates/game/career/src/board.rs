//! Contract boards.

use crate::counter::Customer;
use crate::drafting::{Clerk, Draft, is_possible};
use crate::job::Source;
use crate::jobs::Jobs;
use crate::on_offer::OnOffer;
use crate::terms::promised;
use bevy::prelude::*;
use farhaul_content::{Contract, Id, Mission, PlaceId, Shop};
use farhaul_core::{
    Age, BoardTerms, CargoHold, Catalog, Chart, Counter, Frontier, Landmark, Lanes, Notice, Order, Place, PlaceKind,
    Player, Posting, Progress, Section, Setup, SimId, StateApp, Streams, Surroundings, Terms, Tone, Transient, Wares,
};
use farhaul_math::{Bag, Rand};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.saved_resource::<Boards>("boards");
}

/// Templates tried for each offer, as some find no place that suits them.
const TRIES: u32 = 4;
const EASY_TRIES: usize = 40;
/// The share of a job's way that must be dark for the board to say so.
const DARK_LEG: f32 = 0.25;

/// The boards that the player has read lately.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Boards(BTreeMap<PlaceId, Board>);

impl Section for Boards {}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Board {
    /// The step at which it was filled.
    since: u64,
    drafts: Vec<Draft>,
    /// The templates that were on offer when it was last read.
    #[serde(default)]
    templates: Option<BTreeSet<Id<Contract>>>,
}

impl Board {
    /// Adds up to this many offers, drawn from these templates.
    fn post(&mut self, offers: u32, templates: Vec<&Id<Contract>>, clerk: &Clerk, rand: &mut Rand) {
        let (mut bag, most) = (Bag::new(templates).ok(), self.drafts.len() + offers as usize);
        for _ in 0..offers * TRIES {
            let draft = bag.as_mut().and_then(|bag| clerk.draft(bag.draw(rand), rand));
            let is_new = |draft: &Draft| self.drafts.iter().all(|other| other.mission.title != draft.mission.title);
            let draft = draft.filter(|draft| is_new(draft) && self.drafts.len() < most);
            self.drafts.extend(draft);
        }
    }

    /// Puts a delivery that a beginner can take safely at the top, in place of the last offer, if one can be found.
    fn lead_with_an_easy_one(
        &mut self,
        templates: &[&Id<Contract>],
        is_open: impl Fn(&Draft) -> bool,
        clerk: &Clerk,
        rand: &mut Rand,
    ) {
        let is_plain = |id: &Id<Contract>| clerk.content.get(id).is_some_and(|it| it.by_hand && it.rank == 0);
        let is_easy =
            |draft: &Draft| is_plain(&draft.template) && is_open(draft) && !draft.is_risky && draft.dark <= DARK_LEG;
        if let Some(index) = self.drafts.iter().position(is_easy) {
            return self.drafts[..=index].rotate_right(1);
        }
        let plain = templates.iter().filter(|id| is_plain(id)).cycle().take(EASY_TRIES);
        if let Some(easy) = plain.filter_map(|id| clerk.draft(id, rand)).find(is_easy) {
            self.drafts.insert(0, easy);
            self.drafts.truncate(clerk.content.tuning.career.offers as usize);
        }
    }
}

fn goes_to(mission: &Mission) -> impl Iterator<Item = &PlaceId> {
    mission.stages.iter().filter_map(|stage| stage.place.as_ref())
}

fn refusal(
    draft: &Draft,
    standing: f32,
    clean: u32,
    jobs: &Jobs,
    hold: &CargoHold,
    catalog: &Catalog,
) -> Option<String> {
    let (needed, rank) = catalog.get(&draft.template).map_or((f32::MIN, 0), |it| (it.standing, it.rank as usize));
    let ranks = &catalog.tuning.haul.ranks;
    let rank = &ranks[rank.min(ranks.len() - 1)];
    match () {
        _ if clean < rank.clean => {
            Some(catalog.say("shop.needs_rank", &[("rank", &rank.name), ("n", &(rank.clean - clean))]))
        }
        _ if standing < needed => Some(catalog.say("shop.needs_standing", &[("n", &needed)])),
        _ if jobs.contracts() >= catalog.tuning.career.most_contracts as usize => {
            Some(catalog.say("shop.too_many", &[]))
        }
        _ if hold.room() < draft.crates && !draft.is_towed(catalog) => {
            Some(catalog.say("shop.needs_room", &[("n", &draft.crates)]))
        }
        _ => None,
    }
}

/// Takes down old offers, but never from under a reader.
pub(crate) fn expire(customer: Customer, catalog: Res<Catalog>, age: Res<Age>, mut boards: ResMut<Boards>) {
    if customer.at(Shop::Contracts).is_none() {
        boards.0.retain(|_, board| age.saturating_sub(board.since) <= catalog.tuning.career.board_steps.into());
    }
}

pub(crate) fn list(
    customer: Customer,
    catalog: Res<Catalog>,
    setup: Res<Setup>,
    frontier: Res<Frontier>,
    lanes: Res<Lanes>,
    age: Res<Age>,
    landmarks: Query<(&SimId, &Landmark), Without<Transient>>,
    offer: Res<OnOffer>,
    jobs: Res<Jobs>,
    hold: Single<&CargoHold, With<Player>>,
    mut boards: ResMut<Boards>,
    mut streams: ResMut<Streams>,
    progress: Res<Progress>,
    mut counter: ResMut<Counter>,
    mut terms: ResMut<BoardTerms>,
) {
    let Some(here) = customer.at(Shop::Contracts) else { return };
    let places: Vec<&Place> = landmarks
        .iter()
        .sort::<&SimId>()
        .map(|(_, place)| &*place.0)
        .filter(|place| !place.is_secret(&catalog))
        .collect();
    let rank = catalog.tuning.haul.rank_for(progress.clean);
    let clerk =
        Clerk { here, places: &places, content: &catalog, setup: &setup, frontier: &frontier, lanes: &lanes, rank };
    // Work for the next rank is shown, as something to aim for.
    let is_in_sight = |id: &&Id<Contract>| catalog.get(id).is_some_and(|template| template.rank as usize <= rank + 1);
    let offered: Vec<_> = offer.contracts.iter().filter(is_in_sight).collect();
    let refusal_of = |draft: &Draft| refusal(draft, customer.standing_at(here), progress.clean, &jobs, &hold, &catalog);

    let board = boards.0.entry(here.id.clone()).or_insert_with(|| {
        let mut board = Board { since: **age, drafts: Vec::new(), templates: None };
        board.post(catalog.tuning.career.offers, offered.clone(), &clerk, streams.get("contracts"));
        if rank == 0 {
            board.lead_with_an_easy_one(
                &offered,
                |draft| refusal_of(draft).is_none(),
                &clerk,
                streams.get("contracts"),
            );
        }
        board
    });
    // Work that the story has just made possible is posted at once.
    let templates: BTreeSet<_> = offered.into_iter().cloned().collect();
    let earlier = board.templates.replace(templates.clone());
    for new in earlier.iter().flat_map(|earlier| templates.difference(earlier)) {
        board.post(1, vec![new], &clerk, streams.get("contracts"));
    }
    let find = |id: &PlaceId| places.iter().copied().find(|place| place.id == *id);
    board
        .drafts
        .retain(|draft| templates.contains(&draft.template) && is_possible(&draft.mission.stages, find, &catalog));
    let posting = |draft: &Draft| Posting {
        kind: catalog.get(&draft.template).map(|template| template.name.clone()).unwrap_or_default(),
        mission: draft.mission.clone(),
        distance: draft.distance,
        is_risky: draft.is_risky,
        refusal: refusal_of(draft),
    };
    counter.0 = Some(Wares::Contracts(board.drafts.iter().map(posting).collect()));
    let terms_of = |draft: &Draft| {
        let door = draft
            .mission
            .stages
            .iter()
            .rfind(|stage| stage.deliver.is_some())
            .and_then(|stage| find(stage.place.as_ref()?));
        let mut terms = Terms::default();
        (terms.load, terms.promise) = (draft.cargo.clone().map(|cargo| (cargo, draft.crates)), draft.promise);
        (terms.is_towed, terms.is_dark) = (draft.is_towed(&catalog), draft.dark > DARK_LEG);
        terms.last_mile =
            door.and_then(|door| if let PlaceKind::Planet(planet) = &door.kind { Some(planet.clone()) } else { None });
        terms
    };
    terms.0 = board.drafts.iter().map(terms_of).collect();
}

pub(crate) fn sign(
    mut orders: MessageReader<Order>,
    customer: Customer,
    catalog: Res<Catalog>,
    hold: Single<&CargoHold, With<Player>>,
    landmarks: Query<(&SimId, &Landmark)>,
    mut boards: ResMut<Boards>,
    mut jobs: ResMut<Jobs>,
    mut chart: ResMut<Chart>,
    surroundings: Res<Surroundings>,
    progress: Res<Progress>,
    mut notices: MessageWriter<Notice>,
) {
    // One a step: signing renumbers the postings, and its cargo is not aboard until later in the step.
    let signed = orders.read().filter_map(|order| match *order {
        Order::Sign(index) => Some((index, false)),
        Order::Promise(index) => Some((index, true)),
        _ => None,
    });
    let signed = signed.last();
    let (Some((index, promises)), Some(here)) = (signed, customer.at(Shop::Contracts)) else { return };
    let Some(board) = boards.0.get_mut(&here.id) else { return };
    let employer = here.culture().unwrap_or(&catalog.tuning.defaults.culture);
    if board.drafts.get(index).is_none_or(|draft| {
        refusal(draft, customer.standing_at(here), progress.clean, &jobs, &hold, &catalog).is_some()
    }) {
        return;
    }
    let Draft { mission, promise, .. } = board.drafts.remove(index);
    let mission = promise.filter(|_| promises).map_or(mission.clone(), |it| Arc::new(promised(&mission, it, &catalog)));
    // Saves store the chart's places whole, so this is what keeps a contract from ever losing one.
    for (_, place) in landmarks.iter().sort::<&SimId>().filter(|(_, place)| goes_to(&mission).any(|id| *id == place.id))
    {
        chart.mark(place);
    }
    notices.write(Notice(Tone::Info, catalog.say("notice.signed", &[("mission", &mission.title)])));
    jobs.start(Source::Contract(mission, employer.clone()), surroundings.now());
}
