//! Finishes what trunk has staged: stamps the build id, publishes the battle model's page, and packs the single file.

use base64::prelude::{BASE64_STANDARD, Engine};
use pulldown_cmark::{Options, Parser, html};
use serde_json::{Map, Value};
use std::error::Error;
use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const WASM: &str = "ashlab_bg.wasm";
const GLUE: &str = "ashlab.js";
const LOADER: &str = "embed.js";
const PAGES: [(&str, &str); 2] = [("battle-model", "en"), ("battle-model.zh-CN", "zh-CN")];

fn main() -> Result<()> {
    let site = PathBuf::from(std::env::var("TRUNK_STAGING_DIR").map_err(|_| "trunk runs this hook; use `make dist`")?);
    stamp(&site)?;
    fs::create_dir_all(site.join("docs"))?;
    for (name, lang) in PAGES {
        let head = "<link rel=\"icon\" href=\"../icon.svg\"><link rel=\"stylesheet\" href=\"../page.css\">";
        fs::write(site.join(format!("docs/{name}.html")), doc_page(name, lang, head)?)?;
    }
    // Without it, Node takes ashlab.js for CommonJS.
    fs::write(site.join("package.json"), "{ \"type\": \"module\" }\n")?;
    fs::write(site.join("ashlab.html"), single_file(&site)?)?;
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
    let (glue, loader) = (fs::read_to_string(site.join(GLUE))?, fs::read_to_string(site.join(LOADER))?);
    let mut hasher = DefaultHasher::new();
    [&wasm, glue.as_bytes(), loader.as_bytes()].into_iter().for_each(|bytes| hasher.write(bytes));
    let id = format!("{:016x}", hasher.finish());

    // A custom section: id 0, its size, then a name and the content. Both lengths fit in one byte.
    let name = "ashlab-build";
    wasm.extend([0, (1 + name.len() + id.len()) as u8, name.len() as u8]);
    wasm.extend(name.bytes().chain(id.bytes()));
    fs::write(site.join(WASM), wasm)?;
    fs::write(site.join(GLUE), format!("{glue}\nexport const _BUILD = \"{id}\";\n"))?;
    fs::write(site.join(LOADER), replace_once(&loader, "\"unstamped\"", &format!("\"{id}\""))?)?;
    Ok(())
}

fn doc_page(name: &str, lang: &str, head: &str) -> Result<String> {
    let markdown = fs::read_to_string(format!("docs/{name}.md"))?;
    let title = markdown.lines().next().unwrap_or_default().trim_start_matches("# ");
    let mut body = String::new();
    html::push_html(&mut body, Parser::new_ext(&markdown, Options::ENABLE_TABLES));
    Ok(format!(
        "<!doctype html>\n<html lang=\"{lang}\"><head><meta charset=\"utf-8\">\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\"><title>{title} · ashlab</title>{head}</head>\n\
         <body><main class=\"article\">\n{body}</main></body></html>\n"
    ))
}

fn data_url(media_type: &str, bytes: &[u8]) -> String {
    format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(bytes))
}

fn add_configs(site: &Path, folder: &str, files: &mut Map<String, Value>) -> Result<()> {
    for entry in fs::read_dir(site.join(folder))? {
        let name = format!("{folder}/{}", entry?.file_name().to_string_lossy());
        if site.join(&name).is_dir() {
            add_configs(site, &name, files)?;
        } else {
            files.insert(name.clone(), data_url("application/json", &fs::read(site.join(name))?).into());
        }
    }
    Ok(())
}

/// The playground with everything inline, since a page opened from `file://` can fetch nothing.
fn single_file(site: &Path) -> Result<String> {
    let text = |name: &str| fs::read_to_string(site.join(name));
    let style = format!("<style>{}</style>", text("page.css")?);
    let mut files = Map::new();
    files.insert(GLUE.into(), data_url("text/javascript", text(GLUE)?.as_bytes()).into());
    files.insert(WASM.into(), data_url("application/wasm", &fs::read(site.join(WASM))?).into());
    add_configs(site, "config", &mut files)?;
    for (name, lang) in PAGES {
        files.insert(
            format!("docs/{name}.html"),
            data_url("text/html", doc_page(name, lang, &style)?.as_bytes()).into(),
        );
    }
    let (files, loader) = (Value::from(files), text(LOADER)?);
    let scripts = format!(
        "<script type=\"application/json\" id=\"ashlab-files\">{files}</script><script type=\"module\">{loader}</script>"
    );
    let mut page = text("index.html")?;
    for (tag, inline) in [
        ("\"icon.svg\"", format!("\"{}\"", data_url("image/svg+xml", text("icon.svg")?.as_bytes()))),
        ("<link rel=\"stylesheet\" href=\"page.css\" />", style),
        ("<script src=\"page.js\"></script>", format!("<script>{}</script>", text("page.js")?)),
        ("<script type=\"module\" src=\"embed.js\"></script>", scripts),
    ] {
        page = replace_once(&page, tag, &inline)?;
    }
    Ok(page)
}
