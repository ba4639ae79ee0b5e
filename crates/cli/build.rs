//! Lists the site's files for `ashlab init`. `make wheel` names their folder in `ASHLAB_SITE`; other builds have none.

use std::error::Error;
use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=ASHLAB_SITE");
    let mut entries = String::new();
    if let Some(site) = env::var_os("ASHLAB_SITE").map(PathBuf::from) {
        if !site.is_absolute() || !site.join("embed.js").is_file() {
            return Err("ASHLAB_SITE must be the absolute path of a built site, such as `make dist` makes".into());
        }
        println!("cargo::rerun-if-changed={}", site.display());
        for entry in walkdir::WalkDir::new(&site).sort_by_file_name() {
            let path = entry?.into_path();
            let name = path.strip_prefix(&site)?.to_string_lossy().replace('\\', "/");
            if path.is_file() {
                writeln!(entries, "({name:?}, include_bytes!({path:?})),")?;
            }
        }
    }
    fs::write(PathBuf::from(env::var("OUT_DIR")?).join("site_files.rs"), format!("&[{entries}]"))?;
    Ok(())
}
