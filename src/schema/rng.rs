//! The mulberry32 generator.

use super::seeds::Seed;

#[derive(Clone, Copy)]
pub struct Rng(u32);

impl Rng {
    const INCREMENT: u32 = 0x6D2B_79F5;

    #[inline(always)]
    pub fn new(seed: Seed) -> Rng {
        Rng(seed)
    }

    /// ```
    /// let mut rng = ashlab::schema::rng::Rng::new(301);
    /// assert_eq!([rng.draw(), rng.draw(), rng.draw()], [2120825190, 1147138268, 3408671284]);
    /// ```
    #[inline(always)]
    pub fn draw(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(Self::INCREMENT);
        self.output()
    }

    #[inline(always)]
    pub fn skip(&mut self, draws: u32) {
        self.0 = self.0.wrapping_add(Self::INCREMENT.wrapping_mul(draws));
    }

    /// A number below `count`.
    #[inline(always)]
    pub fn below(&mut self, count: u32) -> u32 {
        ((u64::from(self.draw()) * u64::from(count)) >> 32) as u32
    }

    #[inline(always)]
    fn output(self) -> u32 {
        let mut t = self.0;
        t = (t ^ (t >> 15)).wrapping_mul(t | 1);
        t ^= t.wrapping_add((t ^ (t >> 7)).wrapping_mul(t | 61));
        t ^ (t >> 14)
    }
}
