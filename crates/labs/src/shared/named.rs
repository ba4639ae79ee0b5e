//! Stable names for a lab's figures, tables and view choices.

use std::fmt;

/// A closed set of things, each with a camelCase name that pages and links rely on.
pub(crate) trait Named: Copy + 'static {
    /// In the order of [`Named::NAMES`]. The first is the main one.
    const ALL: &'static [Self];
    const NAMES: &'static [&'static str];

    fn name(self) -> &'static str;

    fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|one| one.name() == name)
    }
}

/// Declares an enum that is [`Named`]: `named!(enum Chart { States = "states", Ratios = "ratios" })`.
macro_rules! named {
    ($(#[$meta:meta])* $vis:vis enum $set:ident { $($(#[$doc:meta])* $variant:ident = $name:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $vis enum $set { $($(#[$doc])* $variant),+ }

        impl $crate::named::Named for $set {
            const ALL: &'static [Self] = &[$(Self::$variant),+];
            const NAMES: &'static [&'static str] = &[$($name),+];

            fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),+ }
            }
        }
    };
}
pub(crate) use named;

/// One figure of a view, whichever lab it is from. Only a view hands these out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FigureId(&'static str);

impl FigureId {
    pub(crate) fn of(figure: impl Named) -> FigureId {
        FigureId(figure.name())
    }

    pub fn name(self) -> &'static str {
        self.0
    }

    /// Converts to the lab's own enum. Another lab's figure becomes the main one.
    pub(crate) fn typed<T: Named>(self) -> T {
        T::from_name(self.0).unwrap_or(T::ALL[0])
    }
}

impl fmt::Display for FigureId {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.0)
    }
}
