//! Joins a script's modules into one file, so that a page makes one request and a cache holds one version.
//!
//! The modules share a top level, so they import by name on one line, and never under another name.

use crate::Result;
use std::fs;
use std::path::{Path, PathBuf};

pub fn joined(entry: &Path) -> Result<String> {
    let mut text = String::new();
    append(entry, true, &mut Vec::new(), &mut text)?;
    Ok(text)
}

/// Adds a module after those that it imports. Only the entry keeps its exports.
fn append(module: &Path, is_entry: bool, done: &mut Vec<PathBuf>, text: &mut String) -> Result<()> {
    let module = module.canonicalize().map_err(|error| format!("{}: {error}", module.display()))?;
    if done.contains(&module) {
        return Ok(());
    }
    done.push(module.clone());
    let mut body = String::new();
    for line in fs::read_to_string(&module)?.lines() {
        if let Some(import) = line.strip_prefix("import ") {
            let file = import.split('"').nth(1).filter(|_| import.starts_with('{') && !import.contains(" as "));
            append(&module.with_file_name(file.ok_or(format!("cannot join `{line}`"))?), false, done, text)?;
        } else {
            body += line.strip_prefix("export ").filter(|_| !is_entry).unwrap_or(line);
            body.push('\n');
        }
    }
    *text += &body;
    Ok(())
}
