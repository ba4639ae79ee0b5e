//! What a knob holds. Code above the readers sees settings only in this form.

use super::knob::{Knob, Shape};
use percent_encoding::percent_encode_byte;
use serde::{Serialize, Serializer};
use serde_json::{Map, Value, json};
use std::fmt;

/// A knob's value. It prints as the text that a box shows and a link holds.
///
/// A file's values are checked only when an analysis reads them, so any variant can turn up at any knob.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum KnobValue {
    #[default]
    Unset,
    Int(i64),
    /// No knob accepts one. It is kept so that a refusal can quote it.
    Float(f64),
    Flag(bool),
    /// A name, a choice or free text.
    Text(String),
    List(Vec<KnobValue>),
    /// A card, a shop item, a range of seeds or a strategy.
    Record(Record),
}

/// Named fields, including any that only the author reads.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Record(Map<String, Value>);

impl Record {
    pub(crate) fn get(&self, key: &str) -> KnobValue {
        self.0.get(key).map(KnobValue::from).unwrap_or_default()
    }

    #[must_use]
    pub fn with(mut self, key: &str, value: impl Into<KnobValue>) -> Record {
        self.0.insert(key.to_owned(), value.into().to_json());
        self
    }
}

impl KnobValue {
    /// What an absent value stands for. Unset if the knob is required.
    pub fn default_of(knob: &Knob) -> KnobValue {
        match (knob.default, knob.shape) {
            (Some(index), Shape::Choice) => knob.names[index as usize].into(),
            (Some(on), Shape::Flag) => (on == 1).into(),
            (number, _) => number.into(),
        }
    }

    pub fn seed_range(from: i64, count: i64) -> KnobValue {
        Record::default().with("from", from).with("count", count).into()
    }

    pub fn is_unset(&self) -> bool {
        *self == KnobValue::Unset
    }

    #[must_use]
    pub fn or_default_of(self, knob: &Knob) -> KnobValue {
        if self.is_unset() { KnobValue::default_of(knob) } else { self }
    }

    pub fn as_i64(&self) -> Option<i64> {
        if let KnobValue::Int(number) = self { Some(*number) } else { None }
    }

    pub fn as_str(&self) -> Option<&str> {
        if let KnobValue::Text(text) = self { Some(text) } else { None }
    }

    pub fn as_list(&self) -> Option<&[KnobValue]> {
        if let KnobValue::List(items) = self { Some(items) } else { None }
    }

    /// The items of a list. Any other value is its own only item.
    pub fn items(&self) -> &[KnobValue] {
        match self {
            KnobValue::Unset => &[],
            KnobValue::List(items) => items,
            single => std::slice::from_ref(single),
        }
    }

    /// A record's field. Unset for any other value.
    pub fn field(&self, key: &str) -> KnobValue {
        if let KnobValue::Record(record) = self { record.get(key) } else { KnobValue::Unset }
    }

    pub fn to_json(&self) -> Value {
        json!(self)
    }

    /// Cards and shop items have no shorter text than their JSON.
    fn is_card_or_shop_item(&self) -> bool {
        matches!(self.field("id"), KnobValue::Text(_))
            || matches!(self.field("price"), KnobValue::Int(_) | KnobValue::Float(_))
    }

    fn to_list_item(&self) -> String {
        match self {
            KnobValue::Text(name) => escape_name(name),
            KnobValue::List(ends) => {
                let end = |index: usize| ends.get(index).map(KnobValue::to_string).unwrap_or_default();
                format!("{}..{}", end(0), end(1))
            }
            other => other.to_string(),
        }
    }
}

/// Percent-encodes whatever would split or trim a name in a list.
fn escape_name(name: &str) -> String {
    let mut text = String::new();
    for (at, character) in name.char_indices() {
        let outermost = at == 0 || at + character.len_utf8() == name.len();
        if matches!(character, ',' | '，' | '%') || outermost && character.is_whitespace() {
            text.extend(character.encode_utf8(&mut [0; 4]).bytes().map(percent_encode_byte));
        } else {
            text.push(character);
        }
    }
    text
}

impl fmt::Display for KnobValue {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            KnobValue::Unset => Ok(()),
            KnobValue::Int(number) => number.fmt(out),
            KnobValue::Float(_) => self.to_json().fmt(out),
            KnobValue::Flag(flag) => flag.fmt(out),
            KnobValue::Text(text) => text.fmt(out),
            KnobValue::List(items) if items.first().is_some_and(Self::is_card_or_shop_item) => self.to_json().fmt(out),
            KnobValue::List(items) => items.iter().map(Self::to_list_item).collect::<Vec<_>>().join(",").fmt(out),
            KnobValue::Record(record) => match record.get("from").as_i64().zip(record.get("count").as_i64()) {
                Some((first, count)) => write!(out, "{first}..{}", first.saturating_add(count).saturating_sub(1)),
                None => record.get("handIndex").fmt(out),
            },
        }
    }
}

impl Serialize for KnobValue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            KnobValue::Unset => serializer.serialize_unit(),
            KnobValue::Int(number) => number.serialize(serializer),
            KnobValue::Float(number) => number.serialize(serializer),
            KnobValue::Flag(flag) => flag.serialize(serializer),
            KnobValue::Text(text) => text.serialize(serializer),
            KnobValue::List(items) => items.serialize(serializer),
            KnobValue::Record(record) => record.0.serialize(serializer),
        }
    }
}

impl From<&Value> for KnobValue {
    fn from(json: &Value) -> KnobValue {
        match json {
            Value::Null => KnobValue::Unset,
            Value::Bool(flag) => KnobValue::Flag(*flag),
            Value::Number(number) => {
                number.as_i64().map(KnobValue::Int).or(number.as_f64().map(KnobValue::Float)).unwrap_or_default()
            }
            Value::String(text) => KnobValue::Text(text.clone()),
            Value::Array(items) => items.iter().collect(),
            Value::Object(fields) => KnobValue::Record(Record(fields.clone())),
        }
    }
}

impl From<Value> for KnobValue {
    fn from(json: Value) -> KnobValue {
        KnobValue::from(&json)
    }
}

macro_rules! from_variants {
    ($($source:ty => $variant:ident,)*) => {$(
        impl From<$source> for KnobValue {
            fn from(value: $source) -> KnobValue {
                KnobValue::$variant(value.into())
            }
        }
    )*};
}

from_variants! { i64 => Int, bool => Flag, String => Text, &str => Text, Record => Record, }

impl<T: Into<KnobValue>> From<Option<T>> for KnobValue {
    fn from(value: Option<T>) -> KnobValue {
        value.map_or(KnobValue::Unset, T::into)
    }
}

impl<T: Into<KnobValue>> From<Vec<T>> for KnobValue {
    fn from(items: Vec<T>) -> KnobValue {
        items.into_iter().collect()
    }
}

impl<T: Into<KnobValue>> FromIterator<T> for KnobValue {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> KnobValue {
        KnobValue::List(items.into_iter().map(T::into).collect())
    }
}

impl PartialEq<i64> for KnobValue {
    fn eq(&self, other: &i64) -> bool {
        self.as_i64() == Some(*other)
    }
}

impl PartialEq<&str> for KnobValue {
    fn eq(&self, other: &&str) -> bool {
        self.as_str() == Some(other)
    }
}
