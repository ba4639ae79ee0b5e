//! Finishes what trunk has staged: stamps the build, publishes a docs page, and packs the single file.

mod modules;
mod single_file;

use pulldown_cmark::{Options, Parser, html};
use std::error::Error;
use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use wasm_encoder::{CustomSection, Section};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const WASM: &str = "ashlab_bg.wasm";
const GLUE: &str = "ashlab.js";
const LOADER: &str = "embed.js";
const PAGES: [(&str, &str); 2] = [("battle-model", "en"), ("battle-model.zh-CN", "zh-CN")];

fn main() -> Result<()> {
    let site = PathBuf::from(std::env::var("TRUNK_STAGING_DIR").map_err(|_| "trunk runs this hook; use `make dist`")?);
    stamp(&site)?;
    // Only a classic script runs before the first paint. The function keeps its names to itself.
    let page = modules::joined(Path::new("www/page.js"))?;
    fs::write(site.join("page.js"), format!("(function () {{\n\"use strict\";\n{page}}})();\n"))?;
    fs::create_dir_all(site.join("docs"))?;
    for (name, lang) in PAGES {
        let head = "<link rel=\"icon\" href=\"../icon.svg\"><link rel=\"stylesheet\" href=\"../page.css\">";
        fs::write(site.join(format!("docs/{name}.html")), doc_page(name, lang, head)?)?;
    }
    // Without it, Node takes ashlab.js for CommonJS.
    fs::write(site.join("package.json"), "{ \"type\": \"module\" }\n")?;
    fs::write(site.join("ashlab.html"), single_file::page(&site)?)?;
    Ok(())
}

fn replace_once(text: &str, old: &str, new: &str) -> Result<String> {
    match text.matches(old).count() {
        1 => Ok(text.replace(old, new)),
        count => Err(format!("expected `{old}` once, and found it {count} times").into()),
    }
}

/// Gives the loader, the glue and the wasm one id, so that the loader can tell a stale cached copy of any of them.
fn stamp(site: &Path) -> Result<()> {
    let mut wasm = fs::read(site.join(WASM))?;
    let (glue, loader) = (fs::read_to_string(site.join(GLUE))?, modules::joined(&Path::new("www").join(LOADER))?);
    let mut hasher = DefaultHasher::new();
    [&wasm, glue.as_bytes(), loader.as_bytes()].into_iter().for_each(|bytes| hasher.write(bytes));
    let id = format!("{:016x}", hasher.finish());

    CustomSection { name: "ashlab-build".into(), data: id.as_bytes().into() }.append_to(&mut wasm);
    fs::write(site.join(WASM), wasm)?;
    fs::write(site.join(GLUE), format!("{glue}\nexport const _BUILD = \"{id}\";\n"))?;
    fs::write(site.join(LOADER), replace_once(&loader, "\"unstamped\"", &format!("\"{id}\""))?)?;
    Ok(())
}

fn doc_page(name: &str, lang: &str, head: &str) -> Result<String> {
    let markdown = fs::read_to_string(format!("docs/reference/{name}.md"))?;
    let title = markdown.lines().next().unwrap_or_default().trim_start_matches("# ");
    let mut body = String::new();
    html::push_html(&mut body, Parser::new_ext(&markdown, Options::ENABLE_TABLES));
    Ok(format!(
        "<!doctype html>\n<html lang=\"{lang}\"><head><meta charset=\"utf-8\">\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"><title>{title} · ashlab</title>{head}</head>\n\
         <body><main class=\"article\">\n{body}</main></body></html>\n"
    ))
}
