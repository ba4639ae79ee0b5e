//! Finds on disk the files that a page names by URL.

use super::page::Element;
use crate::engine::EngineHosts;
use crate::{Result, files};
use ashlab_engine::external::Engine;
use ashlab_labs::{Lab, presets};
use ashlab_session::loaded::FetchedFile;
use ashlab_template::SHIPPED;
use ashlab_text::{Lang, check as text, say};
use percent_encoding::percent_decode_str;
use std::path::{Path, PathBuf};

pub(crate) struct Site<'a> {
    pub page: &'a Path,
    pub root: Option<&'a Path>,
    pub presets: Option<&'a Path>,
    pub engines: &'a EngineHosts,
}

pub(crate) struct Template {
    /// For messages.
    pub name: String,
    pub text: String,
}

pub(crate) fn utf8_text(bytes: Vec<u8>, path: &Path, lang: Lang) -> Result<String> {
    let text = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    text.ok_or_else(|| format!("{}: {}", path.display(), text::NOT_UTF8.get(lang)))
}

impl Site<'_> {
    fn locate(&self, url: &str, lang: Lang) -> Result<PathBuf> {
        let path = url.trim().split(['?', '#']).next().unwrap_or_default();
        if path.starts_with("//") || path.split('/').next().is_some_and(|scheme| scheme.contains(':')) {
            return Err(say!(lang, text::NOT_LOCAL, url));
        }
        let path = percent_decode_str(path).decode_utf8_lossy();
        match path.strip_prefix('/') {
            Some(path) => self.root.map(|root| root.join(path)).ok_or_else(|| say!(lang, text::NEEDS_ROOT, url)),
            None => Ok(self.page.parent().unwrap_or(Path::new("")).join(&*path)),
        }
    }

    /// The file at the author's URL, or else a preset.
    pub(crate) fn fetch(&self, url: Option<&str>, preset: Option<&str>, lang: Lang) -> Result<Option<FetchedFile>> {
        let path = match (url.filter(|url| !url.is_empty()), preset, self.presets) {
            (Some(url), ..) => self.locate(url, lang)?,
            (None, Some(name), Some(folder)) => folder.join(name),
            (None, Some(name), None) => {
                let built_in = |text: &str| FetchedFile { name: format!("config/{name}"), bytes: Ok(text.into()) };
                return Ok(presets::text(name).map(built_in));
            }
            (None, None, _) => return Ok(None),
        };
        Ok(Some(FetchedFile { name: path.display().to_string(), bytes: Ok(files::read_bytes(lang, &path)?) }))
    }

    /// The engine at the author's URL, if they give one.
    pub(crate) fn engine(&self, url: Option<&str>, lang: Lang) -> Result<Option<Engine>> {
        url.filter(|url| !url.is_empty()).map(|url| self.engines.open(&self.locate(url, lang)?, lang)).transpose()
    }

    /// The file at a block's `template`, or else the shipped one of its `name`, which by default is its lab's.
    pub(crate) fn template(&self, block: &Element, lab: &Lab, lang: Lang) -> Result<Template> {
        let given = |attribute| block.attribute(attribute).map(str::trim).filter(|value| !value.is_empty());
        let name = given("name").unwrap_or(lab.id);
        let path = match (given("template"), self.presets) {
            (Some(url), _) => self.locate(url, lang)?,
            (None, Some(folder)) => folder.join(format!("templates/{name}.jinja")),
            (None, None) => return shipped(name, lang),
        };
        let name = path.display().to_string();
        // The page reads a template as UTF-8 alone.
        let text = utf8_text(files::read_bytes(lang, &path)?, &path, lang)?;
        Ok(Template { name, text })
    }
}

fn shipped(name: &str, lang: Lang) -> Result<Template> {
    let Some((_, text)) = SHIPPED.iter().find(|(known, _)| *known == name) else {
        let names: Vec<String> = SHIPPED.iter().map(|&(name, _)| name.to_owned()).collect();
        return Err(say!(lang, text::NO_SUCH_TEMPLATE, name, names = lang.list(&names)));
    };
    Ok(Template { name: format!("config/templates/{name}.jinja"), text: (*text).to_owned() })
}
