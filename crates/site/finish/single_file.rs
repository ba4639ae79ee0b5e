//! The playground with everything inline, since a page opened from `file://` can fetch nothing.

use crate::{GLUE, LOADER, PAGES, Result, WASM, doc_page, replace_once};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Map, Value};
use std::fs;
use std::path::Path;

const FILES_TAG: &str = r#"<script type="application/json" id="ashlab-files">"#;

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

pub fn page(site: &Path) -> Result<String> {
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
    let scripts = format!("{FILES_TAG}</script><script type=\"module\">{}</script>", text(LOADER)?);
    let mut page = text("index.html")?;
    for (tag, inline) in [
        ("\"icon.svg\"", format!("\"{}\"", data_url("image/svg+xml", text("icon.svg")?.as_bytes()))),
        ("<link rel=\"stylesheet\" href=\"page.css\" />", style),
        ("<link rel=\"preload\" href=\"ashlab_bg.wasm\" as=\"fetch\" crossorigin />", String::new()),
        ("<link rel=\"modulepreload\" href=\"ashlab.js\" />", String::new()),
        ("<script src=\"page.js\"></script>", format!("<script>{}</script>", text("page.js")?)),
        ("<script type=\"module\" src=\"embed.js\"></script>", scripts),
    ] {
        page = replace_once(&page, tag, &inline)?;
    }
    // From this and its other files, the page can write itself again with a teacher's lessons inside.
    files.insert("shell.txt".into(), data_url("text/plain", page.as_bytes()).into());
    replace_once(&page, FILES_TAG, &format!("{FILES_TAG}{}", Value::from(files)))
}
