//! Puts things into words. The words themselves are in `locales/`, one folder for each language.
//!
//! `locales/en/scan.toml` becomes the module `scan`, with a [`Text`] for each of its keys.

use std::fmt::Display;

/// Fills a text's blanks: `say!(lang, text::CLIMBS, gain, turn = 3)`.
///
/// For a text written as `module::NAME`, a blank with no argument fails to compile. For one chosen while running, it
/// panics in a debug build, and shows as `{name}` in a release.
#[macro_export]
macro_rules! say {
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
    ($lang:expr, $module:ident::$text:ident $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        const _: () = assert!(
            $module::$text.is_filled_by(&[$(stringify!($name)),*]),
            concat!(stringify!($text), " has a blank with no argument"),
        );
        $crate::say!($lang, ($module::$text) $(, $name $(= $value)?)*)
    }};
    ($lang:expr, $text:expr $(, $name:ident $(= $value:expr)?)* $(,)?) => {
        $text.filled($lang, &[$((stringify!($name), &$crate::say!(@value $name $($value)?))),*])
    };
}

#[expect(unreachable_pub, reason = "every file is generated alike, and a few are used only in this crate")]
mod catalogue {
    use crate::Text;
    include!(concat!(env!("OUT_DIR"), "/catalogue.rs"));
}
mod lang;
mod template;

// A module here adds functions to the catalogue's module of the same name.
pub mod campaign;
pub mod engine;
pub mod errors;
pub mod exact;
pub mod examples;
pub mod knobs;
pub mod mistakes;
pub mod names;
pub mod noise;
pub mod places;

pub use catalogue::*;
pub use template::Text;

/// A missing number is a dash in every language.
pub fn or_dash(value: Option<impl Display>) -> String {
    value.map_or_else(|| "—".to_owned(), |value| value.to_string())
}
