//! How many chests a dungeon is to have, and how many of them are to be reachable.

use crate::tasks::TaskError;
use crate::tasks::instance::Request;
use crate::tasks::parameters::count;
use crate::tasks::random::Purpose;

pub(super) const MIN_CHESTS: usize = 4;
pub(super) const MAX_CHESTS: usize = 6;

/// Drawn once, before the first try at a scene, so that retries cannot skew the answers.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    pub chests: usize,
    pub answer: usize,
}

impl Plan {
    pub fn new(request: &Request) -> Self {
        let given = request.parameters;
        let (chests, answer) = (count(given.total_chest_count), count(given.answer));
        let mut random = request.streams().get(Purpose::Answer);
        let fewest = answer.unwrap_or(0).max(MIN_CHESTS);
        let chests = chests.unwrap_or(random.between(fewest, MAX_CHESTS));
        let answer = answer.unwrap_or(random.between(0, chests));
        Self { chests, answer }
    }
}

pub(super) fn check(request: &Request) -> Result<(), TaskError> {
    let Plan { chests, answer } = Plan::new(request);
    if answer > chests {
        return Err(TaskError::Parameter(format!(
            "answer={answer} is impossible with total_chest_count={chests}: \
             there would be more reachable chests than chests"
        )));
    }
    Ok(())
}
