//! Turns `locales/` into constants. A language with a missing key or blank fails the build.

mod catalogue;

use catalogue::{Catalogue, Entry};
use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const LOCALES: &str = "../../locales";
const FORMULAS: &str = "../../config/formulas";
const ENGLISH: &str = "en";

fn main() -> Result<()> {
    println!("cargo::rerun-if-changed={LOCALES}");
    println!("cargo::rerun-if-changed={FORMULAS}");
    let mut tags = names_in(Path::new(LOCALES))?;
    tags.retain(|tag| Path::new(LOCALES).join(tag).is_dir());
    tags.sort_by_key(|tag| tag != ENGLISH);
    let catalogues = tags.iter().map(|tag| read(tag)).collect::<Result<Vec<Catalogue>>>()?;

    let mut is_sound = true;
    for (tag, catalogue) in tags.iter().zip(&catalogues) {
        for mistake in catalogue::mistakes(catalogue, &catalogues[0]) {
            println!("cargo::error=locales/{tag}: {mistake}");
            is_sound = false;
        }
    }
    if is_sound {
        let code = lang_type(&tags) + &modules(&catalogues)? + &formula_files(&tags)?;
        fs::write(PathBuf::from(env::var("OUT_DIR")?).join("catalogue.rs"), code)?;
    }
    Ok(())
}

fn names_in(folder: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.sort();
    Ok(names)
}

fn read(tag: &str) -> Result<Catalogue> {
    let folder = Path::new(LOCALES).join(tag);
    let mut catalogue = Catalogue::new();
    for name in names_in(&folder)? {
        if let Some(stem) = name.strip_suffix(".toml") {
            let text = fs::read_to_string(folder.join(&name))?;
            let entries = toml::from_str(&text).map_err(|error| format!("locales/{tag}/{name}: {error}"))?;
            catalogue.insert(stem.to_owned(), entries);
        }
    }
    Ok(catalogue)
}

/// `zh-CN` becomes `ZhCn`.
fn variant(tag: &str) -> String {
    tag.split('-').map(|part| part[..1].to_uppercase() + &part[1..].to_lowercase()).collect()
}

fn lang_type(tags: &[String]) -> String {
    let count = tags.len();
    let variants: Vec<String> = tags.iter().map(|tag| variant(tag)).collect();
    format!(
        "#[derive(Clone, Copy, Debug, Default, Eq, Hash, Ord, PartialEq, PartialOrd)]
        pub enum Lang {{ #[default] {} }}
        impl Lang {{
            pub const ALL: [Lang; {count}] = [Lang::{}];
            pub(crate) const TAGS: [&str; {count}] = {tags:?};
        }}\n",
        variants.join(", "),
        variants.join(", Lang::"),
    )
}

fn modules(catalogues: &[Catalogue]) -> Result<String> {
    let texts: Vec<BTreeMap<String, &str>> = catalogues.iter().map(catalogue::texts).collect();
    let text = |path: String| format!("Text(&{:?})", texts.iter().map(|texts| texts[&path]).collect::<Vec<_>>());
    let mut code = String::new();
    for (file, entries) in &catalogues[0] {
        writeln!(code, "pub mod {file} {{ use super::Text;")?;
        for (key, entry) in entries {
            match entry {
                Entry::Text(_) => writeln!(code, "pub const {key}: Text = {};", text(format!("{file}.{key}")))?,
                Entry::Table(names) => {
                    writeln!(code, "pub const {key}: &[(&str, Text)] = &[")?;
                    for name in names.keys() {
                        writeln!(code, "({name:?}, {}),", text(format!("{file}.{key}.{name}")))?;
                    }
                    writeln!(code, "];")?;
                }
            }
        }
        writeln!(code, "}}")?;
    }
    Ok(code)
}

/// An example formula with no file in some language is shown in English there.
fn formula_files(tags: &[String]) -> Result<String> {
    let mut code = String::from("pub(crate) const FORMULA_FILES: &[(&str, Text)] = &[\n");
    for name in names_in(Path::new(FORMULAS))? {
        let Some(id) = name.strip_suffix(&format!(".{ENGLISH}.txt")) else { continue };
        let read = |tag: &str| fs::read_to_string(Path::new(FORMULAS).join(format!("{id}.{tag}.txt")));
        let english = read(ENGLISH)?;
        let texts: Vec<String> = tags.iter().map(|tag| read(tag).unwrap_or_else(|_| english.clone())).collect();
        writeln!(code, "({id:?}, Text(&{texts:?})),")?;
    }
    Ok(code + "];\n")
}
