//! Every test that needs no browser and no wasm tools.

mod battle;
mod book;
//mod edges;
mod limits;
mod loops;
mod support;
mod sweeps;
