//! The journal: jobs under way, places, the company, what is aboard, standing, what has been said and the record. The game waits while it is open.

mod company;
mod places;
mod record;

use crate::amounts::brief_credits;
use crate::goals::GoalWords;
use crate::shops::rank_words;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_content::{Action, Condition, Culture, Mission, Sale};
use farhaul_core::{
    Age, AskProspects, Body, CargoHold, Chart, Clock, Firm, Goal, Holdings, JobId, Lanes, Loadout, Logbook, Objective,
    Order, Place, Player, Progress, Prospects, Radio, Record, Setup, Standing, Wallet, Whereabouts, credits_text,
    distance_text,
};
use farhaul_draw::{Column, Frame, Ink, Line, Menu, Page, Response, Row, Studio, Translated};
use std::sync::Arc;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Jobs,
    Places,
    Company,
    Ship,
    Standing,
    Log,
    Record,
}

const TABS: [(Tab, &str); 7] = [
    (Tab::Jobs, "journal.jobs"),
    (Tab::Places, "journal.places"),
    (Tab::Company, "journal.company"),
    (Tab::Ship, "journal.ship"),
    (Tab::Standing, "journal.standing"),
    (Tab::Log, "journal.log"),
    (Tab::Record, "journal.record"),
];
/// A job's first button.
const FOLLOW: usize = 0;

/// The open journal.
#[derive(Default)]
pub(crate) struct Reading {
    tab: Tab,
    /// What is being chosen for one of the company's pilots.
    picking: Option<company::Picking>,
    dropping: Option<(JobId, Page)>,
}

#[derive(SystemParam)]
pub(crate) struct Entries<'w, 's> {
    catalog: Res<'w, Translated>,
    objective: Res<'w, Objective>,
    words: GoalWords<'w, 's>,
    progress: Res<'w, Progress>,
    chart: Res<'w, Chart>,
    standing: Res<'w, Standing>,
    logbook: Res<'w, Logbook>,
    hold: Single<'w, 's, &'static CargoHold, With<Player>>,
    outfit: Single<'w, 's, &'static Loadout, With<Player>>,
    wallet: Res<'w, Wallet>,
    /// What the player has made of the frontier.
    mark: Mark<'w>,
    ship: Single<'w, 's, &'static Body, With<Player>>,
}

#[derive(SystemParam)]
struct Mark<'w> {
    holdings: Res<'w, Holdings>,
    firm: Res<'w, Firm>,
    prospects: Res<'w, Prospects>,
    record: Res<'w, Record>,
    lanes: Res<'w, Lanes>,
    setup: Res<'w, Setup>,
    age: Res<'w, Age>,
    whereabouts: Res<'w, Whereabouts>,
}

pub(crate) fn show(
    entries: Entries,
    actions: Res<ButtonInput<Action>>,
    mut menu: ResMut<Menu>,
    mut clock: ResMut<Clock>,
    mut orders: MessageWriter<Order>,
    mut questions: MessageWriter<AskProspects>,
    mut studio: Studio,
    mut open: Local<Option<Reading>>,
) {
    if actions.just_pressed(Action::Journal) && open.take().is_none() && menu.is_free() {
        let is_for_company =
            |it: &Condition| matches!(it, Condition::Hired(_) | Condition::Mayday).then_some(Tab::Company);
        let tab = entries.objective.awaited(is_for_company).filter(|_| entries.has_company());
        *open = Some(Reading { tab: tab.unwrap_or_default(), ..default() });
    }
    let (Some(reading), catalog) = (open.as_mut(), &entries.catalog) else { return };
    menu.pause();
    let mut order = |order| {
        orders.write(order);
        clock.nudge = true;
    };
    if let Some((job, question)) = reading.dropping.clone() {
        let answer = menu.ask(question);
        if answer == Some(true) {
            order(Order::Abandon(job));
        }
        reading.dropping.take_if(|_| answer.is_some());
        return;
    }
    if let Some(picking) = reading.picking.clone() {
        questions.write(AskProspects(picking.who().clone()));
        let (page, choices) = entries.choices(&picking);
        if let Some(response) = menu.show(page) {
            reading.picking = None;
            let Response::Chose(row, _) = response else { return };
            order(Order::Firm(picking.who().clone(), choices[row].clone()));
        }
        return;
    }
    let mut page = Page::new("journal", Frame::Sheet, catalog.text("journal.title"));
    let mut tabs = TABS.to_vec();
    tabs.retain(|tab| match tab.0 {
        Tab::Places => entries.has_places(),
        Tab::Company => entries.has_company(),
        _ => true,
    });
    page.tabs = tabs.iter().map(|tab| catalog.say(tab.1, &[])).collect();
    page.tab = tabs.iter().position(|tab| tab.0 == reading.tab).unwrap_or(0);
    page.corner = credits_text(catalog, entries.wallet.credits);
    page.columns = vec![Column(String::new(), None), Column(String::new(), Some(120.0))];
    let (mut planets, mut errands) = (Vec::new(), Vec::new());
    match reading.tab {
        Tab::Jobs => page.rows = entries.jobs(),
        Tab::Places => (page.rows, planets) = entries.places().into_iter().unzip(),
        Tab::Company => {
            (page.rows, errands) = entries.company(&mut studio).into_iter().unzip();
            page.intro = entries.company_summary();
        }
        Tab::Ship => page.rows = entries.ship(),
        Tab::Standing => page.rows = entries.standing(),
        Tab::Log => page.rows = entries.log(),
        Tab::Record => page.rows = entries.record(),
    }
    if matches!(reading.tab, Tab::Places | Tab::Company) {
        page.columns[1].1 = Some(250.0);
    }
    if page.rows.is_empty() {
        page.intro = catalog.say("journal.empty", &[]);
    }
    let (response, is_on_jobs) = (menu.show(page), reading.tab == Tab::Jobs);
    match response {
        Some(Response::Back) => *open = None,
        Some(Response::Tab(tab)) => reading.tab = tabs[tab].0,
        Some(Response::Chose(row, _)) if reading.tab == Tab::Places => {
            order(Order::SetCourse(planets.swap_remove(row)));
            *open = None;
        }
        Some(Response::Chose(row, button)) if reading.tab == Tab::Company => {
            let (wanted, picking) = errands.swap_remove(row).swap_remove(button);
            reading.picking = picking;
            if matches!(wanted, Some(Order::SetCourse(_))) {
                *open = None;
            }
            wanted.into_iter().for_each(order);
        }
        Some(Response::Chose(row, button)) if is_on_jobs => {
            let jobs: Vec<_> = entries.objective.by_job().collect();
            let Some([goal, ..]) = jobs.get(row) else {
                if let Some((id, ..)) = entries.words.failures().nth(row - jobs.len()) {
                    order(Order::Retry(id.clone()));
                    *open = None;
                }
                return;
            };
            if button == FOLLOW {
                order(Order::Track(goal.job));
                *open = None;
                return;
            }
            let (words, verb) = if goal.is_contract {
                ("journal.ask_drop", "journal.drop")
            } else if goal.mission.repeatable {
                ("journal.ask_give_up", "journal.drop")
            } else {
                ("journal.ask_skip", "journal.skip")
            };
            reading.dropping =
                Some((goal.job, Page::question(&goal.mission.title, catalog.text(words), verb, catalog)));
        }
        _ => {}
    }
}

impl Entries<'_, '_> {
    fn jobs(&self) -> Vec<Row> {
        let (catalog, progress, facts) = (&self.catalog, &self.progress, &self.words.facts);
        let ended = |mission: &Mission, key: &str, ink| {
            let title = facts.fill(&mission.title);
            let row = Row::default().cell(&title, Ink::Quiet).cell(catalog.text(key), ink);
            row.details([Line::Heading(title), Line::Text(facts.fill(&mission.about), Ink::Quiet)])
        };
        let failed = self.words.failures().map(|(_, mission, why)| {
            let row = ended(mission, "journal.failed", Ink::Danger).details([Line::Text(why.clone(), Ink::Danger)]);
            match mission.after_failure.as_str() {
                "" => row.button(catalog.text("journal.retry"), true),
                what_now => row.details([Line::Text(facts.fill(what_now), Ink::Text)]),
            }
        });
        let done = progress
            .done
            .iter()
            .rev()
            .filter(|id| !progress.stages.contains_key(id) && !progress.failed.contains_key(id));
        // One that can be had again goes to other places each time, and only the latest are remembered.
        let is_settled = |mission: &&Arc<Mission>| !mission.repeatable || mission.choose.is_empty();
        let done = done
            .filter_map(|id| catalog.get(id))
            .filter(is_settled)
            .map(|mission| ended(mission, "journal.done", Ink::Quiet));
        self.objective.by_job().map(|goals| self.job(goals)).chain(failed).chain(done).collect()
    }

    fn job(&self, goals: &[Goal]) -> Row {
        let (catalog, goal, mission) = (&self.catalog, &goals[0], &goals[0].mission);
        let tasks = goals.iter().zip(self.words.tasks(goals)).flat_map(|(goal, (task, is_side_goal))| {
            let place = goal.stage().place.as_ref().and_then(|id| self.chart.find(id));
            let distance = |place: &Place| distance_text(catalog, place.gap(self.ship.position));
            let way = place.map(|place| Line::Figure(place.name.clone(), distance(place), Ink::Text));
            [Line::Text(task, if is_side_goal { Ink::Gain } else { Ink::Player })].into_iter().chain(way)
        });
        let time = self.words.countdown(goals).map(|left| {
            Line::Figure(
                catalog.say("journal.time_left", &[]),
                left.text,
                if left.is_near { Ink::Danger } else { Ink::Text },
            )
        });
        // A story's later stages are left unsaid.
        let later = mission.stages[goal.index + 1..].iter().filter(|_| goal.is_contract);
        let row = Row::new(&mission.title)
            .cell(
                if mission.reward > 0 { brief_credits(catalog, mission.reward.into()) } else { String::new() },
                Ink::Gain,
            )
            .details([
                Line::Heading(mission.title.clone()),
                Line::Text(self.words.facts.fill(&mission.about), Ink::Quiet),
            ])
            .details(time)
            .details(tasks)
            .details(later.map(|stage| Line::Text(stage.text.clone(), Ink::Quiet)))
            .button(catalog.text("journal.follow"), true);
        match () {
            _ if goal.is_contract || mission.repeatable && mission.skip.is_some() => {
                row.button(catalog.text("journal.drop"), true)
            }
            _ if mission.skip.is_some() => row.button(catalog.text("journal.skip"), true),
            _ => row,
        }
    }

    fn ship(&self) -> Vec<Row> {
        let (catalog, outfit) = (&self.catalog, &self.outfit);
        let owned = |name: &str, kind: &str, sale: &Option<Sale>| {
            let about = sale.as_ref().map(|sale| Line::Text(sale.about.clone(), Ink::Text));
            Row::new(name).cell(catalog.text(kind), Ink::Quiet).details([Line::Heading(name.into())]).details(about)
        };
        let cargo = self.hold.iter().filter_map(|(id, crates)| {
            let commodity = catalog.get(id)?;
            let paid = credits_text(catalog, self.hold.paid(id));
            let words =
                catalog.say(if commodity.sealed { "journal.sealed" } else { "journal.paid" }, &[("credits", &paid)]);
            let row = Row::new(&commodity.name).cell(format!("× {crates}"), Ink::Player);
            let condition = format!("{:.0}%", self.hold.condition(id) * 100.0);
            let minding =
                commodity.traits().map(|it| Line::Text(catalog.say(&format!("trait.{it:?}_about"), &[]), Ink::Quiet));
            let condition = Line::Figure(catalog.say("shop.condition", &[]), condition, Ink::Text);
            Some(
                row.details([Line::Heading(commodity.name.clone()), Line::Text(words, Ink::Text), condition])
                    .details(minding),
            )
        });
        let hull = catalog.get(&outfit.ship).map(|ship| owned(&ship.name, "journal.hull", &ship.sale));
        let rover = catalog.get(&outfit.rover).map(|rover| owned(&rover.name, "journal.rover", &rover.sale));
        let upgrades = outfit.upgrades.values().filter_map(|id| catalog.get(id));
        let upgrades = upgrades.map(|upgrade| owned(&upgrade.name, &format!("slot.{:?}", upgrade.slot), &upgrade.sale));
        cargo.chain(hull).chain(rover).chain(upgrades).collect()
    }

    fn standing(&self) -> Vec<Row> {
        let row = |(id, culture): (_, &Arc<Culture>)| {
            let (key, ink) = match self.standing.is_outlawed(id, &self.catalog) {
                true => ("journal.outlawed", Ink::Danger),
                false => ("journal.about_standing", Ink::Text),
            };
            let row = Row::new(&culture.name).cell(format!("{:+.0}", self.standing.with(id)), ink);
            row.details([Line::Heading(culture.name.clone()), Line::Text(self.catalog.say(key, &[]), ink)])
        };
        let (heading, words) = (self.catalog.text("journal.rank"), rank_words(&self.progress, &self.catalog));
        let rank = Row::new(heading).cell(self.progress.clean.to_string(), Ink::Text).details([
            Line::Heading(heading.into()),
            Line::Text(words, Ink::Text),
            Line::Text(self.catalog.say("journal.about_rank", &[]), Ink::Quiet),
        ]);
        [rank].into_iter().chain(self.catalog.all::<Culture>().map(row)).collect()
    }

    fn log(&self) -> Vec<Row> {
        let row = |line: &Radio| {
            let row = Row::new(&line.text).cell(&line.name, Ink::Quiet);
            row.details([Line::Heading(line.name.clone()), Line::Text(line.text.clone(), Ink::Text)])
        };
        self.logbook.iter().rev().map(row).collect()
    }
}
