//! Every test that needs no browser and no wasm tools.

mod analyses;
mod battle;
mod book;
mod campaign;
mod charts;
#[cfg(feature = "cli")]
mod check;
mod claims;
mod classroom;
mod cli;
mod docs;
mod edges;
mod editor;
mod exact;
mod files;
mod formula;
mod imports;
mod labs;
mod lessons;
mod limits;
mod links;
mod loops;
mod names;
mod oracle;
mod page;
mod parts;
mod rules;
mod rust_api;
mod slips;
mod support;
mod sweeps;
mod uncertainty;
mod verdicts;
mod work;
