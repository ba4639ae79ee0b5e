//! Two knobs that bound a range. When one end crosses the other, it pushes that end along.

use ashlab_input::overrides::Inputs;

/// How the paths of a range's lower and upper end differ.
const SUFFIXES: [(&str, &str); 4] = [(".from", ".to"), ("From", "To"), ("Lo", "Hi"), ("Min", "Max")];

#[derive(Clone)]
struct RangeEnd {
    path: String,
    value: i64,
    is_upper: bool,
}

impl RangeEnd {
    fn opposite(path: &str, inputs: &Inputs) -> Option<RangeEnd> {
        SUFFIXES.into_iter().find_map(|(low, high)| {
            let (path, is_upper) = match path.strip_suffix(low) {
                Some(stem) => (format!("{stem}{high}"), true),
                None => (format!("{}{low}", path.strip_suffix(high)?), false),
            };
            Some(RangeEnd { value: inputs.value_at(&path).as_i64()?, path, is_upper })
        })
    }
}

/// While one end of a range is dragged, this remembers where the other started, so that it can move back.
#[derive(Clone, Default)]
pub(crate) struct RangeDrag(Option<RangeEnd>);

impl RangeDrag {
    /// Call before each move of a drag.
    pub(crate) fn note_move(&mut self, path: &str, inputs: &Inputs) {
        let noted = self.0.take();
        self.0 =
            RangeEnd::opposite(path, inputs).map(|end| noted.filter(|noted| noted.path == end.path).unwrap_or(end));
    }

    /// The path and the new value of the end opposite `path`, if that end has to move.
    pub(crate) fn pushed_end(&self, path: &str, inputs: &Inputs) -> Option<(String, String)> {
        let value = inputs.value_at(path).as_i64()?;
        let end = RangeEnd::opposite(path, inputs)?;
        let start = self.0.as_ref().filter(|noted| noted.path == end.path).unwrap_or(&end).value;
        let wanted = if end.is_upper { start.max(value) } else { start.min(value) };
        (wanted != end.value).then(|| (end.path, wanted.to_string()))
    }
}
