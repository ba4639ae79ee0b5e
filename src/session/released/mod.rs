//! Items of the first release that ashlab no longer uses, kept for programs written against it.

pub mod shelf;

use super::Session;
use crate::lab::Request;
use crate::sweep::Job;

impl Session {
    #[deprecated = "use `pending_job`"]
    pub fn owed(&self) -> Option<(&Job, &Request)> {
        self.pending_job()
    }
}
