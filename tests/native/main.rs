//! The public functions and the command line.

mod analyses;
mod battle;
mod blocks;
mod book;
#[cfg(feature = "cli")]
mod check;
mod cli;
#[cfg(feature = "cli")]
mod engines;
mod imports;
mod limits;
mod loops;
mod oracle;
mod rules;
mod rust_api;
mod slips;
mod sweeps;
mod uncertainty;
mod work;
