//! The browser side: exported functions, the `<ash-lab>` element, and workers.

mod attributes;
mod browser;
mod dom;
mod editor;
mod element;
mod events;
mod functions;
mod instance;
mod look;
mod page;
mod probe;
mod runner;
mod share;
mod store;
mod styles;
mod ui;

/// Smaller than the standard allocator. Its "small" variant never joins pages, so the heap would creep.
#[global_allocator]
static ALLOCATOR: rlsf::GlobalTlsf = rlsf::GlobalTlsf::new();
