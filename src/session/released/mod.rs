//! Items of the first release that ashlab no longer uses, kept for programs written against it.

pub mod shelf;

use super::Session;
use crate::input::overrides::Inputs;
use ashlab_engine::sweep::Job;

impl Session {
    #[deprecated = "use `pending_job`"]
    pub fn owed(&self) -> Option<(&Job, &Inputs)> {
        self.pending_job().map(|job| (job, self.settings.docs()))
    }
}
