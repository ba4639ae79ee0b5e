//! Works out the report for some settings, out of sight. Heavy jobs are left for the caller to run.

use crate::schema::Result;
use crate::session::settings::Settings;
use crate::session::{Computed, Session};
use ashlab_engine::sweep::{Job, Tally};
use std::rc::Rc;
use std::task::Poll;

/// `None` for settings that cannot be run.
pub type Replayed = Option<Rc<Computed>>;

#[derive(Default)]
pub struct Replayer {
    session: Option<Session>,
}

impl Replayer {
    /// While this is pending, run [`Replayer::pending_job`], deliver it, and ask again.
    pub fn poll(&mut self, settings: Result<Settings>) -> Poll<Replayed> {
        let Ok(settings) = settings else { return Poll::Ready(None) };
        let is_begun =
            |session: &Session| session.lab().id == settings.lab.id && session.settings.docs() == settings.docs();
        let session = match &mut self.session {
            Some(session) if is_begun(session) => session,
            other => {
                // With these as its start, the session has no ghost to compute.
                let Ok(alone) = Settings::new(settings.lab, settings.docs().clone()) else { return Poll::Ready(None) };
                let session = other.insert(Session::new(alone));
                session.update();
                session
            }
        };
        match (session.up_to_date(), session.pending_job()) {
            (None, Some(_)) => Poll::Pending,
            (result, _) => Poll::Ready(result.cloned()),
        }
    }

    pub fn pending_job(&self) -> Option<&Job> {
        self.session.as_ref()?.pending_job()
    }

    pub fn deliver(&mut self, job: Job, tally: Tally) {
        if let Some(session) = &mut self.session {
            session.deliver(job, tally);
        }
    }
}
