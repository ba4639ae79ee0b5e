//! An author's engine at the edge: its identity, the dials of its spec, and what passes between it and a job.

mod dials;
mod protocol;

pub use protocol::{read_reply, request};

pub(crate) use dials::read_spec;

use ashlab_engine::external::Engine;
use sha2::{Digest, Sha256};

/// The key under which a download records its engine.
pub const KEY: &str = "engine";

/// The engine in a file. Its hash is the one that `sha256sum` prints.
pub fn engine(name: &str, source: &[u8]) -> Engine {
    let hash: String = Sha256::digest(source).iter().map(|byte| format!("{byte:02x}")).collect();
    Engine::new(name, &hash)
}
