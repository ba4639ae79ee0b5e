//! `<ash-block>`: a template's output, or printed JSON whose numbers become knobs.

use super::{Part, Rendering, expression};
use crate::parts::scene::{Content, Drawn, Scene};
use crate::parts::templated::{self, Evaluator};
use ashlab_charts::markup::el;
use ashlab_session::parts::{self, InputFile};
use ashlab_text::{say, templates as text};

pub(crate) fn render(part: &Part, scene: &Scene) -> Rendering {
    let Some(block) = templated::block_content(&part.host) else { return Ok(None) };
    let drawn = |class, content| Drawn::new(el("span").class(class).child(el("slot")), content);
    Ok(match part.attribute("source") {
        // The knobs are parts of their own from then on.
        Some(_) if matches!(*part.content.borrow(), Content::Knobs(_)) => None,
        Some(source) => Some(drawn("block", Content::Knobs(knobs(part, scene, &source, &block.printed())?))),
        None => output(part, scene, &block.printed())?.map(|text| drawn("block figure-text", Content::Output(text))),
    })
}

fn output(part: &Part, scene: &Scene, printed: &str) -> expression::Evaluated<String> {
    let lang = part.lang();
    let render = |evaluator: &Evaluator, variables: &_, _| {
        let output = evaluator.render(variables, printed, lang.tag())?;
        output.ok_or_else(|| say!(lang, text::NOT_FETCHED, file = evaluator.file()).into())
    };
    let template = templated::evaluator(&part.host).and_then(|evaluator| evaluator.template());
    expression::run(part, scene, &template.unwrap_or_default(), render)
}

/// Each number that has a knob, as `[start, end, path]` in a JSON list. JavaScript counts in UTF-16.
fn knobs(part: &Part, scene: &Scene, source: &str, printed: &str) -> Result<String, String> {
    let lang = part.lang();
    let file = InputFile::read(source).map_err(|mistake| mistake.message(lang))?;
    let mut numbers = parts::numbers_in(printed, &part.attribute("path").unwrap_or_default());
    if numbers.is_empty() {
        return Err(say!(lang, text::NO_JSON));
    }
    numbers.retain(|number| file.has_knob(&scene.lab.session, scene.panel(lang), lang, &number.path));
    Ok(parts::numbers_as_json(printed, &numbers))
}
