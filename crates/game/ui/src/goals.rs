//! Goals and failures in words, for the card and the journal.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_content::{Id, Mission};
use farhaul_core::{Deadline, Deadlines, Facts, Goal, Progress, Surroundings, credits_text, grouped, time_text};
use farhaul_draw::Translated;
use std::sync::Arc;

#[derive(SystemParam)]
pub(crate) struct GoalWords<'w, 's> {
    pub facts: Facts<'w, 's>,
    catalog: Res<'w, Translated>,
    progress: Res<'w, Progress>,
    deadlines: Res<'w, Deadlines>,
    surroundings: Res<'w, Surroundings>,
}

/// The time that is left.
#[derive(Clone, PartialEq)]
pub(crate) struct Countdown {
    pub text: String,
    pub is_near: bool,
}

impl GoalWords<'_, '_> {
    /// What to do for each of one job's goals, and whether it is a side goal.
    pub fn tasks(&self, goals: &[Goal]) -> Vec<(String, bool)> {
        let (mains, first) = (goals.iter().filter(|goal| !goal.stage().is_side_goal()).count(), self.deadline(goals));
        let task = |goal: &Goal| {
            let count = goal.count.filter(|&(_, needs)| needs > 1);
            let count = count.map(|(has, needs)| format!(" ({}/{})", grouped(has), grouped(needs)));
            let mut text = self.catalog.retold(&self.facts.fill(&goal.stage().text)) + &count.unwrap_or_default();
            // The job's own clock is shown once, apart from its tasks, unless it is unclear which of them it is for.
            let is_shared =
                |deadline: &Deadline| Some(*deadline) == first && (mains == 1 || goal.stage().deadline.is_none());
            if let Some(deadline) = self.deadlines.of(goal).filter(|it| goal.stage().is_side_goal() || !is_shared(it)) {
                text = format!("{text} · {}", self.countdown_to(deadline).text);
            }
            match goal.stage().bonus {
                Some(bonus) => {
                    let credits = credits_text(&self.catalog, bonus);
                    (self.catalog.say("hud.side_goal", &[("goal", &text), ("credits", &credits)]), true)
                }
                None if mains > 1 => (format!("◇ {text}"), false),
                None => (text, false),
            }
        };
        goals.iter().map(task).collect()
    }

    /// To the first deadline that would fail a job.
    pub fn countdown(&self, goals: &[Goal]) -> Option<Countdown> {
        self.deadline(goals).map(|deadline| self.countdown_to(deadline))
    }

    /// The same, counting side goals too.
    pub fn soonest(&self, goals: &[Goal]) -> Option<Countdown> {
        goals.iter().filter_map(|goal| self.deadlines.of(goal)).min().map(|deadline| self.countdown_to(deadline))
    }

    fn deadline(&self, goals: &[Goal]) -> Option<Deadline> {
        goals.iter().filter(|goal| !goal.stage().is_side_goal()).filter_map(|goal| self.deadlines.of(goal)).min()
    }

    fn countdown_to(&self, deadline: Deadline) -> Countdown {
        let now = self.surroundings.now();
        let (time, is_near) = (time_text(deadline.steps_left(now)), deadline.is_near(now));
        Countdown { text: if is_near { format!("⚠ {time}") } else { time }, is_near }
    }

    /// Each mission that has failed, with why.
    pub fn failures(&self) -> impl Iterator<Item = (&Id<Mission>, &Arc<Mission>, &String)> {
        self.progress.failed.iter().filter_map(|(id, why)| Some((id, self.catalog.get(id)?, why)))
    }
}
