//! Every test that needs no browser and no wasm tools.

mod battle;
mod book;
mod charts;
mod edges;
mod labs;
mod lessons;
mod limits;
mod links;
mod loops;
mod support;
mod sweeps;
