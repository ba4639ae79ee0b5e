//! Randomness. The rules take a [`Chance`] as an argument, so that the solver can replace it.

/// The generator's state is the seed modulo 2³².
pub type Seed = u32;

pub trait Chance {
    /// Which of a pile's `size` cards is drawn next. `size` is at least 1.
    fn pick(&mut self, size: u32) -> u32;
}

/// The mulberry32 generator.
#[derive(Clone, Copy, Debug)]
pub struct Rng(u32);

impl Rng {
    const INCREMENT: u32 = 0x6D2B_79F5;

    pub fn new(seed: Seed) -> Rng {
        Rng(seed)
    }

    /// ```
    /// let mut rng = ashlab_engine::chance::Rng::new(301);
    /// assert_eq!([rng.draw(), rng.draw(), rng.draw()], [2120825190, 1147138268, 3408671284]);
    /// ```
    pub fn draw(&mut self) -> u32 {
        self.skip(1);
        self.output()
    }

    /// The seed of a generator that continues this sequence.
    pub fn state(self) -> Seed {
        self.0
    }

    pub fn skip(&mut self, draws: u32) {
        self.0 = self.0.wrapping_add(Self::INCREMENT.wrapping_mul(draws));
    }

    /// A number below `count`.
    pub fn below(&mut self, count: u32) -> u32 {
        scale(self.draw(), count)
    }

    fn output(self) -> u32 {
        let mut t = self.0;
        t = (t ^ (t >> 15)).wrapping_mul(t | 1);
        t ^= t.wrapping_add((t ^ (t >> 7)).wrapping_mul(t | 61));
        t ^ (t >> 14)
    }
}

fn scale(random: u32, count: u32) -> u32 {
    ((u64::from(random) * u64::from(count)) >> 32) as u32
}

/// Picking cards one by one is a Fisher–Yates shuffle, which draws no random number for a pile's last card.
impl Chance for Rng {
    fn pick(&mut self, size: u32) -> u32 {
        self.skip(u32::from(size > 1));
        scale(self.output(), size)
    }
}
