//! What a page needs of the browser. Tests supply their own.

/// Storage is forbidden or full.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Denied;

pub trait Platform {
    /// Milliseconds since 1970.
    fn now(&self) -> i64;
    fn load(&self, key: &str) -> Result<Option<String>, Denied>;
    fn store(&self, key: &str, text: &str) -> Result<(), Denied>;
}
