//! Strict JSON, with the limit on nesting. A repeated key is refused, since one of its values would be lost.

use super::error::{Problem, Result, excerpt};
use super::limits;
use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};
use std::cell::Cell;
use std::fmt;

const TOO_DEEP: Problem = Problem::TooDeep { max: limits::NESTING };

#[derive(Clone, Copy)]
struct Reader<'a> {
    depth: usize,
    /// Why reading was stopped, which the parser's own error cannot carry.
    refusal: &'a Cell<Option<Problem>>,
}

impl Reader<'_> {
    /// The parser finds the rest of the list or object unread, and stops there with its position.
    fn refuse<E>(self, problem: Problem) -> std::result::Result<Value, E> {
        self.refusal.set(self.refusal.take().or(Some(problem)));
        Ok(Value::Null)
    }

    fn deeper(self) -> Option<Self> {
        (self.depth < limits::NESTING).then_some(Reader { depth: self.depth + 1, ..self })
    }
}

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = Value;
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> std::result::Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! scalars {
    ($($method:ident($type:ty),)*) => {$(
        fn $method<E>(self, value: $type) -> std::result::Result<Value, E> {
            Ok(value.into())
        }
    )*};
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("JSON")
    }

    scalars! { visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_str(&str), }

    fn visit_f64<E>(self, number: f64) -> std::result::Result<Value, E> {
        let whole = number as i64;
        Ok(if whole as f64 == number && whole.unsigned_abs() < 1 << 53 { whole.into() } else { number.into() })
    }

    fn visit_unit<E>(self) -> std::result::Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> std::result::Result<Value, A::Error> {
        let Some(inner) = self.deeper() else { return self.refuse(TOO_DEEP) };
        let mut items = Vec::new();
        while let Some(item) = list.next_element_seed(inner)? {
            items.push(item);
        }
        Ok(Value::Array(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> std::result::Result<Value, A::Error> {
        let Some(inner) = self.deeper() else { return self.refuse(TOO_DEEP) };
        let mut entries = Map::new();
        while let Some(Value::String(key)) = object.next_key_seed(inner)? {
            if entries.contains_key(&key) {
                return self.refuse(Problem::DuplicateKey { value: excerpt(&key), line: 0 });
            }
            entries.insert(key, object.next_value_seed(inner)?);
        }
        Ok(Value::Object(entries))
    }
}

/// `path` names the document in a refusal.
pub fn parse(text: &str, path: &str) -> Result<Value> {
    let mut parser = serde_json::Deserializer::from_str(text);
    let refusal = Cell::new(None);
    let value = Reader { depth: 0, refusal: &refusal }.deserialize(&mut parser);
    let parsed = value.and_then(|value| parser.end().map(|()| value));
    let (line, column) = parsed.as_ref().err().map_or((0, 0), |error| (error.line(), error.column()));
    let problem = match (parsed, refusal.take()) {
        (Ok(value), None) => return Ok(value),
        (_, Some(Problem::DuplicateKey { value, .. })) => Problem::DuplicateKey { value, line },
        (_, Some(problem)) => problem,
        _ => Problem::BadJson {
            line,
            column,
            value: excerpt(text.split('\n').nth(line.saturating_sub(1)).unwrap_or_default().trim()),
        },
    };
    Err(problem.at(path))
}

/// The length in bytes of the JSON list that a text starts with.
pub fn leading_list_length(text: &str) -> Option<usize> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<Value>();
    values.next()?.ok().filter(Value::is_array).map(|_| values.byte_offset())
}

/// A text as a JSON string.
pub fn quote(text: &str) -> String {
    Value::from(text).to_string()
}

/// For text that [`parse`] has accepted, or that a program wrote.
pub fn parse_as<T: serde::de::DeserializeOwned>(text: &str) -> Option<T> {
    serde_json::from_str(text).ok()
}

/// The reverse of [`parse_as`].
pub fn to_text(value: &impl serde::Serialize) -> Option<String> {
    serde_json::to_string(value).ok()
}
