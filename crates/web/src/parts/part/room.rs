//! Keeps a line still during a drag: a number then keeps the most room that it has needed.

#[derive(Clone, Copy, Default)]
struct Width {
    digits: usize,
    signs: usize,
}

impl Width {
    fn of(text: &str) -> Width {
        Width { digits: text.matches(|c: char| c.is_ascii_digit()).count(), signs: text.matches('-').count() }
    }

    fn max(self, other: Width) -> Width {
        Width { digits: self.digits.max(other.digits), signs: self.signs.max(other.signs) }
    }
}

#[derive(Default)]
pub(crate) struct Room {
    widest: Width,
}

impl Room {
    /// Characters as wide as those that `text` lacks. At rest there are none.
    pub(crate) fn pad(&mut self, text: &str, is_held: bool) -> String {
        let width = Width::of(text);
        self.widest = if is_held { self.widest.max(width) } else { width };
        "-".repeat(self.widest.signs - width.signs) + &"0".repeat(self.widest.digits - width.digits)
    }
}
