//! What a vector search can run on, and which of that this processor has.

use crate::Cards;

/// An instruction set for the vector search, or graphics cards. Every kernel gives the same counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// x86-64 with AVX-512: Ice Lake, Zen 4 and later.
    Avx512,
    /// x86-64 with AVX2: Haswell, Zen and later.
    Avx2,
    /// 64-bit Arm.
    Neon,
    /// Plain Rust, for any processor.
    Portable,
    /// These graphics cards, fed by the processor. It is never chosen by default.
    Gpu(Cards),
}

impl Kernel {
    /// Every kernel for a processor, fastest first.
    pub const ALL: &[Self] = &[Self::Avx512, Self::Avx2, Self::Neon, Self::Portable];

    /// The name on the command line and in stored files.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Neon => "neon",
            Self::Portable => "portable",
            Self::Gpu(_) => "gpu",
        }
    }

    /// Whether it runs on graphics cards.
    pub const fn is_gpu(self) -> bool {
        matches!(self, Self::Gpu(_))
    }

    /// Whether this processor can run the kernel by itself. Cards are looked for only when a count needs them.
    // The vector kernels' safety rests on these lists: each names every feature that its kernel enables.
    pub fn is_available(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        use std::arch::is_x86_feature_detected as has;
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => Self::Avx2.is_available() && has!("avx512f") && has!("avx512bw") && has!("avx512vbmi2"),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => has!("avx2") && has!("popcnt") && has!("bmi1") && has!("bmi2"),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => std::arch::is_aarch64_feature_detected!("neon"),
            kernel => kernel == Self::Portable,
        }
    }

    /// The kernels that this processor can run, fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|kernel| kernel.is_available())
    }

    /// The fastest kernel that this processor can run.
    pub fn best() -> Self {
        Self::available().next().unwrap_or(Self::Portable)
    }
}
