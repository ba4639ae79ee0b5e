//! A place in a JSON document that knows its own path, so that every refusal can name it.

use super::error::{Expected, Problem, Result, excerpt};
use serde_json::Value;

#[derive(Clone)]
pub struct JsonCursor<'a> {
    pub value: &'a Value,
    pub path: String,
}

#[derive(Clone, Copy)]
pub enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

/// Each step of a path, and the part of the path that leads to it.
pub fn steps(path: &str) -> impl Iterator<Item = (Step<'_>, &str)> {
    let mut start = 0_usize;
    path.split(['.', '[']).map(move |part| {
        let before = &path[..start.saturating_sub(1)];
        start += part.len() + 1;
        (part.strip_suffix(']').and_then(|index| index.parse().ok()).map_or(Step::Key(part), Step::Index), before)
    })
}

/// The value at a path, if there is one, even a `null`.
pub fn follow<'a>(root: &'a Value, path: &str) -> Option<&'a Value> {
    steps(path).try_fold(root, |value, (step, _)| match step {
        Step::Key(key) => value.get(key),
        Step::Index(index) => value.get(index),
    })
}

impl<'a> From<&'a Value> for JsonCursor<'a> {
    fn from(value: &'a Value) -> Self {
        JsonCursor::root(value)
    }
}

impl<'a> From<&JsonCursor<'a>> for JsonCursor<'a> {
    fn from(cursor: &JsonCursor<'a>) -> Self {
        cursor.clone()
    }
}

impl<'a> JsonCursor<'a> {
    pub fn root(value: &'a Value) -> Self {
        Self::named(value, "")
    }

    pub fn named(value: &'a Value, path: &str) -> Self {
        JsonCursor { value, path: path.to_owned() }
    }

    pub fn refuse<T>(&self, problem: Problem) -> Result<T> {
        Err(problem.at(&self.path))
    }

    pub fn path_to(&self, key: &str) -> String {
        if self.path.is_empty() { key.to_owned() } else { [&self.path, ".", key].concat() }
    }

    /// Follows a path such as `free[0].param`. A `null` counts as absent.
    pub fn find(&self, path: &str) -> Result<Option<JsonCursor<'a>>> {
        let mut value = self.value;
        for (step, before) in steps(path) {
            let inner = match (step, value) {
                (Step::Key(key), Value::Object(object)) => object.get(key),
                (Step::Index(index), Value::Array(items)) => items.get(index),
                _ => {
                    let expected = if matches!(step, Step::Key(_)) { Expected::Object } else { Expected::List };
                    let path = if before.is_empty() { self.path.clone() } else { self.path_to(before) };
                    return Err(Problem::wrong_type(expected, &JsonCursor::root(value).quoted()).at(&path));
                }
            };
            match inner {
                None | Some(Value::Null) => return Ok(None),
                Some(inner) => value = inner,
            }
        }
        Ok(Some(JsonCursor { value, path: self.path_to(path) }))
    }

    /// Whether an object has this key, with a value other than `null`.
    pub(crate) fn has(&self, key: &str) -> bool {
        !self.value[key].is_null()
    }

    pub fn get(&self, path: &str) -> Result<JsonCursor<'a>> {
        self.find(path)?.ok_or_else(|| Problem::Missing.at(&self.path_to(path)))
    }

    /// The value as a message quotes it.
    pub fn quoted(&self) -> String {
        match self.value {
            Value::String(text) => excerpt(text),
            Value::Array(_) => "[…]".to_owned(),
            Value::Object(_) => "{…}".to_owned(),
            scalar => scalar.to_string(),
        }
    }

    pub fn int(&self, (min, max): (i64, i64)) -> Result<i64> {
        let whole = self.value.as_i64().or_else(|| {
            // The cast saturates, so a huge number is out of range rather than misread.
            self.value.as_f64().filter(|number| number.trunc() == *number).map(|number| number as i64)
        });
        match whole {
            Some(number) if (min..=max).contains(&number) => Ok(number),
            Some(_) => self.refuse(Problem::OutOfRange { value: self.quoted(), min, max }),
            None => self.refuse(Problem::NotInteger { value: self.quoted(), min, max }),
        }
    }

    pub fn text(&self) -> Result<&'a str> {
        self.value.as_str().ok_or_else(|| Problem::wrong_type(Expected::Text, &self.quoted()).at(&self.path))
    }

    /// Text whose number of characters lies in a range.
    pub fn text_of(&self, (min, max): (usize, usize)) -> Result<&'a str> {
        let length = self.text()?.chars().count();
        if (min..=max).contains(&length) { self.text() } else { self.refuse(Problem::WrongLength { length, min, max }) }
    }

    pub fn flag(&self) -> Result<bool> {
        self.value.as_bool().ok_or_else(|| Problem::wrong_type(Expected::Flag, &self.quoted()).at(&self.path))
    }

    /// The position of this value among `names`.
    pub fn choice(&self, names: &[&str]) -> Result<usize> {
        let position = names.iter().position(|name| self.value.as_str() == Some(name));
        position.ok_or_else(|| Problem::unknown_name(&self.quoted(), names).at(&self.path))
    }

    pub fn items(&self, (min, max): (usize, usize)) -> Result<impl Iterator<Item = JsonCursor<'a>> + use<'a>> {
        let Some(items) = self.value.as_array() else {
            return self.refuse(Problem::wrong_type(Expected::List, &self.quoted()));
        };
        if !(min..=max).contains(&items.len()) {
            return self.refuse(Problem::WrongLength { length: items.len(), min, max });
        }
        let path = self.path.clone();
        Ok(items.iter().enumerate().map(move |(index, value)| JsonCursor { value, path: format!("{path}[{index}]") }))
    }

    /// The keys of an object, each with its value.
    pub fn entries(&self) -> Result<impl Iterator<Item = (&'a str, JsonCursor<'a>)>> {
        let Some(entries) = self.value.as_object() else {
            return self.refuse(Problem::wrong_type(Expected::Object, &self.quoted()));
        };
        Ok(entries.iter().map(|(key, value)| (key.as_str(), JsonCursor { value, path: self.path_to(key) })))
    }

    /// A list in which no two items read the same.
    pub(crate) fn distinct<T: PartialEq>(
        &self,
        length: (usize, usize),
        read: impl Fn(&Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut values = Vec::new();
        for item in self.items(length)? {
            let value = read(&item)?;
            if values.contains(&value) {
                return item.refuse(Problem::Duplicate { value: item.quoted() });
            }
            values.push(value);
        }
        Ok(values)
    }

    pub fn ints(&self, range: (i64, i64), length: (usize, usize)) -> Result<Vec<i64>> {
        self.items(length)?.map(|item| item.int(range)).collect()
    }
}
