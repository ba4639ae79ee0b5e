//! Colours go into attributes, so an exported chart needs no style sheet.

use std::fmt;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Theme {
    #[default]
    Light,
    Dark,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color(pub u32);

impl Color {
    /// `share` of the way to `other`, from 0 to 1.
    #[must_use]
    pub fn mix(self, other: Color, share: f64) -> Color {
        let channel = |shift: u32| {
            let from = f64::from(self.0 >> shift & 255);
            let to = f64::from(other.0 >> shift & 255);
            ((from + (to - from) * share).round() as u32) << shift
        };
        Color(channel(16) | channel(8) | channel(0))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "#{:06x}", self.0)
    }
}

/// `paper`, `ink` and `muted` match the custom properties in `crates/web/styles/frame.css`.
#[derive(Debug, PartialEq)]
pub struct Palette {
    pub paper: Color,
    pub ink: Color,
    pub muted: Color,
    pub grid: Color,
    pub ember: Color,
    pub gold: Color,
    pub blue: Color,
    pub green: Color,
    pub violet: Color,
}

static LIGHT: Palette = Palette {
    paper: Color(0xfffdf9),
    ink: Color(0x29231d),
    muted: Color(0x6b6258),
    grid: Color(0xebe5da),
    ember: Color(0xc2410c),
    gold: Color(0xa87a00),
    blue: Color(0x1f6fb2),
    green: Color(0x14805e),
    violet: Color(0x7c4dbe),
};

static DARK: Palette = Palette {
    paper: Color(0x201d1a),
    ink: Color(0xefe8dd),
    muted: Color(0xaca295),
    grid: Color(0x36312b),
    ember: Color(0xfb8a5b),
    gold: Color(0xe6c15a),
    blue: Color(0x6cb4f0),
    green: Color(0x4fcfa0),
    violet: Color(0xbb9af7),
};

impl Theme {
    pub fn parse(name: &str) -> Option<Theme> {
        [Theme::Light, Theme::Dark].into_iter().find(|theme| theme.name() == name)
    }

    pub fn name(self) -> &'static str {
        if self == Theme::Dark { "dark" } else { "light" }
    }

    pub fn palette(self) -> &'static Palette {
        if self == Theme::Dark { &DARK } else { &LIGHT }
    }
}

impl Palette {
    pub fn series(&self, index: usize) -> Color {
        [self.blue, self.ember, self.green, self.violet, self.gold, self.ink, self.muted][index % 7]
    }

    /// A colour faded toward the paper; `strength` 1 leaves it as it is.
    pub fn tint(&self, color: Color, strength: f64) -> Color {
        self.paper.mix(color, strength)
    }

    /// Pale at 500‰, deepening to `color` at either end in five steps, so a heat map needs few paths.
    pub fn rate(&self, permille: i64, color: Color, strength: f64) -> Color {
        let level = ((permille + 50) / 100 - 5).abs() as f64 / 5.0;
        self.grid.mix(self.paper, 0.5).mix(color, level * strength)
    }
}
