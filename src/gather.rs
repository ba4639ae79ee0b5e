//! `collect` for a small download. The standard one is specialised for speed, and costs three functions at each use.

use serde_json::Value;

pub trait Gather: Iterator + Sized {
    fn gather<C: Collection<Self::Item>>(self) -> C {
        let mut all = C::empty();
        for item in self {
            if !all.take(item) {
                break;
            }
        }
        all
    }
}

impl<I: Iterator> Gather for I {}

pub trait Collection<T> {
    fn empty() -> Self;
    /// Says whether to go on.
    fn take(&mut self, item: T) -> bool;
}

impl<T> Collection<T> for Vec<T> {
    fn empty() -> Self {
        Vec::new()
    }

    fn take(&mut self, item: T) -> bool {
        self.push(item);
        true
    }
}

impl<T: Into<Value>> Collection<T> for Value {
    fn empty() -> Self {
        Value::Array(Vec::new())
    }

    fn take(&mut self, item: T) -> bool {
        self.as_array_mut().is_some_and(|items| items.take(item.into()))
    }
}

impl<T, E> Collection<Result<T, E>> for Result<Vec<T>, E> {
    fn empty() -> Self {
        Ok(Vec::new())
    }

    fn take(&mut self, item: Result<T, E>) -> bool {
        match item {
            Ok(item) => self.as_mut().is_ok_and(|items| items.take(item)),
            Err(error) => {
                *self = Err(error);
                false
            }
        }
    }
}
