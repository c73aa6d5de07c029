//! Reads the conditions that end a stage, well or badly.

use crate::job::{Job, OpenStage};
use crate::jobs::Jobs;
use crate::loop_guard::LoopGuard;
use crate::reasons::Reason;
use crate::turn::{Senses, Turn};
use farhaul_content::{Condition, PlaceId, Stage};
use farhaul_core::{
    Chart, Deadline, Facts, JobId, Luck, Mark, STEPS_PER_SECOND, Surroundings, Used, Whereabouts, whole_steps,
};
use farhaul_math::Position;
use std::cell::OnceCell;

/// What has come of a job. A stage is given by its index.
#[derive(Clone, Copy)]
pub(crate) enum Verdict {
    Done(usize),
    StageLost(usize, Cause),
    MissionLost(Cause),
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Cause {
    OutOfTime,
    /// A `fail_when`, or the effect `Fail`.
    Rule,
}

/// Which of a stage's conditions is read. Each has its own luck.
#[derive(Clone, Copy)]
pub(crate) enum Question {
    When,
    Until,
    StageFails,
    MissionFails,
}

struct Judge<'a> {
    facts: &'a Facts<'a, 'a>,
    chart: &'a Chart,
    whereabouts: &'a Whereabouts,
    ship: Position,
    now: u64,
    uses: &'a [Used],
    is_finishing: bool,
    reached: OnceCell<Vec<&'a PlaceId>>,
}

impl Turn<'_> {
    /// The first verdict on any job, beginning with the one that is being followed.
    pub fn next_verdict(&mut self, uses: &[Used]) -> Option<(JobId, Verdict)> {
        self.judge(uses, false, |judge, jobs, guard| {
            let mut begun = jobs.list.iter().filter(|job| job.stage.is_some() && !guard.has_halted(job));
            begun.find_map(|job| Some((job.id, judge.verdict(job)?)))
        })
    }

    /// A side goal that is won by the job's being finished.
    pub fn side_goal_won_at_the_end(&mut self, id: JobId) -> Option<usize> {
        self.judge(&[], true, |judge, jobs, _| {
            let job = jobs.list.iter().find(|job| job.id == id)?;
            let mut sides = job.open_stages().filter(|(_, stage)| stage.is_side_goal());
            sides.find(|(open, stage)| judge.is_done(open, stage)).map(|(open, _)| open.index)
        })
    }

    /// Each part of the `until` of each open stage.
    pub fn reasons(&mut self) -> Vec<Reason> {
        let found = self.judge(&[], false, |judge, jobs, _| {
            let mut reasons = Vec::new();
            for job in &jobs.list {
                for (open, stage) in job.open_stages() {
                    let luck = open.luck.of_part(Question::Until as u64);
                    judge.explain(job, (open, stage), &stage.until, luck, 0, &mut reasons);
                }
            }
            Some(reasons)
        });
        found.unwrap_or_default()
    }

    fn judge<T>(
        &mut self,
        uses: &[Used],
        is_finishing: bool,
        ask: impl FnOnce(&Judge, &Jobs, &LoopGuard) -> Option<T>,
    ) -> Option<T> {
        self.sense(|Senses { facts, bodies, .. }, world| {
            let judge = Judge {
                facts,
                chart: world.resource(),
                whereabouts: world.resource(),
                ship: bodies.single().ok()?.position,
                now: world.resource::<Surroundings>().now(),
                uses,
                is_finishing,
                reached: OnceCell::new(),
            };
            ask(&judge, world.resource(), world.resource())
        })
    }
}

impl Judge<'_> {
    /// Side goals come first, as the main stage may end the job. Success comes before failure.
    fn verdict(&self, job: &Job) -> Option<Verdict> {
        let of_kind = |is_side: bool| {
            let stages = || job.open_stages().filter(move |(_, stage)| stage.is_side_goal() == is_side);
            let done = stages().find(|(open, stage)| self.is_done(open, stage));
            done.map(|(open, _)| Verdict::Done(open.index)).or_else(|| {
                stages().find_map(|(open, stage)| {
                    let fails = || self.holds(&stage.fail_when, Question::StageFails, open, stage, open.since);
                    Some(Verdict::StageLost(open.index, self.cause(open.deadline(stage), fails)?))
                })
            })
        };
        of_kind(true).or_else(|| of_kind(false)).or_else(|| {
            let (mission, (open, stage)) = (job.mission()?, job.open_stages().next()?);
            let fails = || self.holds(&mission.fail_when, Question::MissionFails, open, stage, job.since.unwrap_or(0));
            self.cause(job.deadline(), fails).map(Verdict::MissionLost)
        })
    }

    fn cause(&self, deadline: Option<Deadline>, fails: impl FnOnce() -> bool) -> Option<Cause> {
        let is_late = || deadline.is_some_and(|deadline| deadline.steps_left(self.now) == 0);
        fails().then_some(Cause::Rule).or_else(|| is_late().then_some(Cause::OutOfTime))
    }

    fn is_done(&self, open: &OpenStage, stage: &Stage) -> bool {
        self.holds(&stage.until, Question::Until, open, stage, open.since)
    }

    fn holds(&self, condition: &Condition, question: Question, open: &OpenStage, stage: &Stage, since: u64) -> bool {
        self.holds_with(condition, open.luck.of_part(question as u64), open, stage, since)
    }

    fn explain(
        &self,
        job: &Job,
        (open, stage): (&OpenStage, &Stage),
        part: &Condition,
        luck: Luck,
        depth: usize,
        reasons: &mut Vec<Reason>,
    ) {
        let count = match part {
            Condition::Elapsed(seconds) => {
                Some(((self.now.saturating_sub(open.since) as f32 / STEPS_PER_SECOND) as u32, seconds.ceil() as u32))
            }
            _ => open.count(part, stage).or_else(|| self.facts.count(part)),
        };
        let (is_true, condition) = (self.holds_with(part, luck, open, stage, open.since), part.clone());
        let mission = job.story().cloned();
        reasons.push(Reason { job: job.id, mission, stage: open.index, depth, condition, is_true, count });
        match part {
            Condition::Not(inner) => self.explain(job, (open, stage), inner, luck, depth + 1, reasons),
            Condition::All(inner) | Condition::Any(inner) => {
                for (inner, number) in inner.iter().zip(0..) {
                    self.explain(job, (open, stage), inner, luck.of_part(number), depth + 1, reasons);
                }
            }
            _ => {}
        }
    }

    fn holds_with(&self, condition: &Condition, luck: Luck, open: &OpenStage, stage: &Stage, since: u64) -> bool {
        let is_its = |used: &Used| stage.place.as_ref() == Some(&used.place) && used.marks.contains(&Mark::of(stage));
        let of_stage = |part: &Condition| match part {
            Condition::Arrived => stage.place.as_ref().is_some_and(|place| self.has_reached(place)),
            Condition::Used => self.uses.iter().any(is_its),
            Condition::Delivered => open.tally.is_closed,
            Condition::Cleared => (0..stage.foes.len()).all(|foe| open.defeated.contains(&foe)),
            Condition::Did(deed, times) => open.tally(deed) >= *times,
            Condition::Elapsed(seconds) => self.now.saturating_sub(since) >= whole_steps(*seconds),
            Condition::Finished => self.is_finishing,
            _ => false,
        };
        !matches!(condition, Condition::Never) && self.facts.hold_with(condition, luck, &of_stage)
    }

    fn has_reached(&self, place: &PlaceId) -> bool {
        let reached = || match self.whereabouts.place() {
            Some(inside) => vec![&inside.id],
            None => {
                self.chart.places().filter(|place| place.is_reached_from(self.ship)).map(|place| &place.id).collect()
            }
        };
        self.reached.get_or_init(reached).contains(&place)
    }
}
