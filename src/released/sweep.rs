//! Now [`ashlab_engine::sweep`].

pub use crate::analysis::plan::Plan;
pub use ashlab_engine::sweep::*;

pub mod points {
    pub use ashlab_engine::sweep::{Contrast, Observation, Observed, PointSweep};
    use ashlab_engine::system::Fight;
    pub use ashlab_engine::system::Observable;

    #[deprecated = "ask the system for its observables"]
    pub const OBSERVABLES: &[&str] = &Fight::OBSERVABLE_NAMES;
    #[deprecated = "use `Observable::Turn`"]
    pub const TURN: Observable = Observable::Turn;
    #[deprecated = "use `Observable::PlayerHp`"]
    pub const PLAYER_HP: Observable = Observable::PlayerHp;
    #[deprecated = "use `Observable::Win`"]
    pub const WIN: Observable = Observable::Win;
}
