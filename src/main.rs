//! The command line: any lab, outside a browser.

mod cli;

use clap::Parser;
use std::process::ExitCode;

fn main() -> ExitCode {
    cli::run(&cli::CommandLine::parse()).unwrap_or_else(|message| {
        cli::print::aside(&format!("ashlab: {message}"));
        ExitCode::from(2)
    })
}
