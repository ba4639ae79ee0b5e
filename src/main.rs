//! The command line: any lab, outside a browser.

fn main() -> std::process::ExitCode {
    ashlab_cli::main()
}
