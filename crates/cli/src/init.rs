//! `ashlab init`: copies the site's files, which are built into the program, into a book.

use crate::files::io_message;
use crate::{Result, output, print};
use ashlab_text::{Lang, Text, cli as text, say};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Each file's path in the site, and its bytes. `build.rs` lists them.
const SITE_FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/site_files.rs"));
/// It is larger than all the rest, and few books need it.
const PYTHON_FOLDER: &str = "pyodide";

/// Copies ashlab's files into a book, and prints the line that loads them.
///
/// Run it again after an upgrade. A file under config/ that differs from the shipped one is kept.
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The book's folder: the one with book.toml, hugo.toml, mkdocs.yml or the like, or any folder of pages
    #[arg(value_name = "DIR", default_value = ".")]
    book: PathBuf,
    /// Also copy Python, which a page needs to run a .py engine. A book that has it keeps it up to date without this
    #[arg(long)]
    python: bool,
    /// en or zh-CN [default: from LC_ALL or LANG]
    #[arg(long, value_parser = Lang::accepted_tags(), hide_possible_values = true)]
    lang: Option<String>,
}

struct Generator {
    /// A book that has one of these is built by it.
    markers: &'static [&'static str],
    /// The folder that it publishes as it is.
    static_folder: &'static str,
    /// Where the line goes.
    place: Text,
    line: &'static str,
}

const GENERATORS: [Generator; 6] = [
    Generator {
        markers: &["book.toml"],
        static_folder: "src",
        place: text::PLACE_MDBOOK,
        line: r#"<script type="module" src="{{ path_to_root }}./ashlab/embed.js"></script>"#,
    },
    Generator {
        markers: &["hugo.toml", "hugo.yaml", "hugo.json", "archetypes"],
        static_folder: "static",
        place: text::PLACE_HUGO,
        line: r#"<script type="module" src="{{ "ashlab/embed.js" | relURL }}"></script>"#,
    },
    Generator {
        markers: &["mkdocs.yml", "mkdocs.yaml"],
        static_folder: "docs",
        place: text::PLACE_MKDOCS,
        line: "extra_javascript: [{ path: ashlab/embed.js, type: module }]",
    },
    Generator {
        markers: &["_config.yml", "_config.yaml"],
        static_folder: "",
        place: text::PLACE_JEKYLL,
        line: r#"<script type="module" src="{{ '/ashlab/embed.js' | relative_url }}"></script>"#,
    },
    Generator {
        markers: &[".vitepress"],
        static_folder: "public",
        place: text::PLACE_VITEPRESS,
        line: r#"onMounted(() => import(/* @vite-ignore */ withBase("/ashlab/embed.js")));"#,
    },
    Generator {
        markers: &["docusaurus.config.js", "docusaurus.config.mjs", "docusaurus.config.ts"],
        static_folder: "static",
        place: text::PLACE_DOCUSAURUS,
        line: "export const onRouteDidUpdate = () => void import(/* webpackIgnore: true */ `${config.baseUrl}ashlab/embed.js`);",
    },
];

const PLAIN_PAGES: Generator = Generator {
    markers: &[],
    static_folder: "",
    place: text::PLACE_PLAIN,
    line: r#"<script type="module" src="ashlab/embed.js"></script>"#,
};

pub(crate) fn run(arguments: &Arguments) -> Result<ExitCode> {
    let lang = crate::message_lang(arguments.lang.as_deref());
    if SITE_FILES.is_empty() || arguments.python && !SITE_FILES.iter().any(|(name, _)| is_python(name)) {
        return Err(say!(lang, text::NO_SITE_FILES));
    }
    print::to_stdout(&install(SITE_FILES, &arguments.book, arguments.python, lang)?)?;
    Ok(ExitCode::SUCCESS)
}

fn is_python(name: &str) -> bool {
    Path::new(name).starts_with(PYTHON_FOLDER)
}

/// Gives what to tell the author.
fn install(files: &[(&str, &[u8])], book: &Path, adds_python: bool, lang: Lang) -> Result<String> {
    let builds_it = |generator: &&Generator| generator.markers.iter().any(|marker| book.join(marker).exists());
    let generator = GENERATORS.iter().find(builds_it).unwrap_or(&PLAIN_PAGES);
    let folder = book.join(generator.static_folder).join("ashlab");
    let has_python = adds_python || folder.join(PYTHON_FOLDER).exists();
    let mut lines = Vec::new();
    let mut copies = Vec::new();
    for &(name, bytes) in files.iter().filter(|(name, _)| has_python || !is_python(name)) {
        let path = folder.join(name);
        match fs::read(&path) {
            Ok(old) if old == bytes => {}
            // An author may have edited a preset or a template in place.
            Ok(_) if name.starts_with("config/") => lines.push(say!(lang, text::KEPT_FILE, path = path.display())),
            _ => copies.push((path, bytes)),
        }
    }
    for parent in copies.iter().filter_map(|(path, _)| path.parent()) {
        fs::create_dir_all(parent).map_err(|error| io_message(lang, parent, &error))?;
    }
    output::replace(lang, &copies.iter().map(|(path, bytes)| (path.as_path(), *bytes)).collect::<Vec<_>>())?;
    lines.push(say!(lang, text::INSTALLED, folder = folder.display()));
    lines.push(format!("{}\n\n    {}", generator.place.get(lang), generator.line));
    Ok(lines.join("\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    const FILES: &[(&str, &[u8])] = &[("embed.js", b"new"), ("config/deck.json", b"{}")];

    #[test]
    fn files_go_where_the_books_generator_publishes_them() {
        for (marker, folder, line) in [
            ("notes.txt", "ashlab", r#"src="ashlab/embed.js""#),
            ("book.toml", "src/ashlab", "path_to_root"),
            ("hugo.toml", "static/ashlab", "relURL"),
            ("mkdocs.yml", "docs/ashlab", "extra_javascript"),
        ] {
            let book = tempfile::tempdir().unwrap();
            fs::write(book.path().join(marker), "").unwrap();
            assert!(install(FILES, book.path(), false, Lang::En).unwrap().lines().last().unwrap().contains(line));
            assert_eq!(fs::read(book.path().join(folder).join("config/deck.json")).unwrap(), b"{}");
        }
    }

    #[test]
    fn python_is_copied_when_asked_for_and_then_upgraded_with_the_rest() {
        let book = tempfile::tempdir().unwrap();
        let init = |text: &str, adds_python| {
            install(&[("pyodide/pyodide.js", text.as_bytes())], book.path(), adds_python, Lang::En).unwrap();
            fs::read_to_string(book.path().join("ashlab/pyodide/pyodide.js")).ok()
        };
        assert_eq!(init("old", false), None);
        assert_eq!(init("old", true).as_deref(), Some("old"));
        assert_eq!(init("new", false).as_deref(), Some("new"));
    }

    #[test]
    fn an_upgrade_replaces_the_program_and_keeps_an_edited_preset() {
        let book = tempfile::tempdir().unwrap();
        install(&[("embed.js", b"old"), ("config/deck.json", b"mine")], book.path(), false, Lang::En).unwrap();
        assert!(install(FILES, book.path(), false, Lang::En).unwrap().contains("deck.json"));
        let read = |name| fs::read_to_string(book.path().join("ashlab").join(name)).unwrap();
        assert_eq!([read("embed.js"), read("config/deck.json")], ["new", "mine"]);
    }
}
