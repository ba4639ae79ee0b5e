//! The engines that some pages name. Each is loaded once, and its scopes share its answers.

use super::EngineHost;
use crate::{Result, threads};
use ashlab_engine::external::Engine;
use ashlab_session::Session;
use ashlab_text::Lang;
use std::cell::RefCell;
use std::path::Path;

pub(crate) struct EngineHosts {
    hosts: RefCell<Vec<EngineHost>>,
    timeout_seconds: Option<u32>,
}

impl EngineHosts {
    pub(crate) fn new(timeout_seconds: Option<u32>) -> EngineHosts {
        EngineHosts { hosts: RefCell::default(), timeout_seconds }
    }

    pub(crate) fn open(&self, path: &Path, lang: Lang) -> Result<Engine> {
        let opened = EngineHost::open(path, self.timeout_seconds, lang)?;
        let mut hosts = self.hosts.borrow_mut();
        let at = hosts.iter().position(|known| known.path == opened.path).unwrap_or_else(|| {
            hosts.push(opened);
            hosts.len() - 1
        });
        Ok(hosts[at].engine.clone())
    }

    /// [`threads::finish`], on the session's own engine if it has one.
    pub(crate) fn finish(&self, session: &mut Session, lang: Lang) -> ashlab_schema::Result<()> {
        let mut hosts = self.hosts.borrow_mut();
        let host = hosts.iter_mut().find(|host| Some(&host.engine) == session.settings.inputs().engine());
        threads::finish(session, host, lang)
    }
}
