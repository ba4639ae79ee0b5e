//! All shuffles, the strong players and the coach.

use ashlab_engine::solve::GAMES;

pub use crate::catalogue::exact::*;

/// A thousandth of all shuffles.
const PERMILLE: i64 = GAMES as i64 / 1000;

/// Wins out of [`GAMES`] as a percentage. It is rounded down to one place, as every rate in per mille is.
pub fn percent(wins: i64) -> String {
    match wins {
        _ if wins % GAMES as i64 == 0 => (wins / PERMILLE / 10).to_string(),
        ..PERMILLE => "<0.1".to_owned(),
        _ => share((wins / PERMILLE) as usize),
    }
}

/// A difference of chances, in percentage points with a sign. Its size is rounded down.
pub fn points(wins: i64) -> String {
    match wins.abs() / PERMILLE {
        0 => "0".to_owned(),
        tenths => format!("{}{}", if wins < 0 { "−" } else { "+" }, share(tenths as usize)),
    }
}

/// Per mille as a percentage.
pub fn share(permille: usize) -> String {
    format!("{}.{}", permille / 10, permille % 10)
}
