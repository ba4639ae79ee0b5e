//! Strict JSON, with the limit on nesting. A repeated key is refused, since one of its values would be lost.

use super::error::{Problem, Result, excerpt};
use super::limits;
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};
use std::cell::Cell;
use std::fmt;

#[derive(Clone, Copy)]
struct Reader<'a> {
    depth: usize,
    /// Why reading was stopped, which the parser's own error cannot carry.
    refusal: &'a Cell<Option<Problem>>,
}

impl Reader<'_> {
    fn refuse<T, E: Error>(self, problem: Problem) -> std::result::Result<T, E> {
        self.refusal.set(Some(problem));
        Err(E::custom(""))
    }

    fn deeper<E: Error>(self) -> std::result::Result<Self, E> {
        match self.depth {
            limits::NESTING => self.refuse(Problem::TooDeep { max: limits::NESTING }),
            depth => Ok(Reader { depth: depth + 1, ..self }),
        }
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
        let (inner, mut items) = (self.deeper()?, Vec::new());
        while let Some(item) = list.next_element_seed(inner)? {
            items.push(item);
        }
        Ok(Value::Array(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> std::result::Result<Value, A::Error> {
        let (inner, mut entries) = (self.deeper()?, Map::new());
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
    let (mut parser, refusal) = (serde_json::Deserializer::from_str(text), Cell::new(None));
    let value = Reader { depth: 0, refusal: &refusal }.deserialize(&mut parser);
    value.and_then(|value| parser.end().map(|()| value)).map_err(|error| {
        let (line, column) = (error.line(), error.column());
        let shown = excerpt(text.split('\n').nth(line.saturating_sub(1)).unwrap_or_default().trim());
        match refusal.take() {
            Some(Problem::DuplicateKey { value, .. }) => Problem::DuplicateKey { value, line },
            other => other.unwrap_or(Problem::BadJson { line, column, value: shown }),
        }
        .at(path)
    })
}

/// Compact JSON. A fraction, which nothing here reads, is written as `null`: printing one takes a lot of code.
pub fn write(value: &Value) -> String {
    let quoted = |text: &str| serde_json::to_string(text).unwrap_or_default();
    let parts: Vec<String> = match value {
        Value::Array(items) => items.iter().map(write).collect(),
        Value::Object(entries) => {
            entries.iter().map(|(key, item)| format!("{}:{}", quoted(key), write(item))).collect()
        }
        Value::String(text) => return quoted(text),
        Value::Bool(flag) => return flag.to_string(),
        _ => return value.as_i64().map_or_else(|| "null".to_owned(), |number| number.to_string()),
    };
    if value.is_array() { format!("[{}]", parts.join(",")) } else { format!("{{{}}}", parts.join(",")) }
}
