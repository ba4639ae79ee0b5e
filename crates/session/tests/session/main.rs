//! The labs in use: their views, links, lessons and saved work, with no browser.

mod campaign;
mod charts;
mod claims;
mod docs;
mod edges;
mod editor;
mod engine;
mod exact;
mod files;
mod formula;
mod labs;
mod lessons;
mod links;
mod names;
mod page;
mod parts;
mod verdicts;
