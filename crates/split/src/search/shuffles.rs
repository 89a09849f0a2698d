//! Byte shuffles that pack and fill eight lanes, for processors with no instruction for either.

/// A shuffle for each set of lanes that are zero.
#[repr(align(64))]
pub(super) struct Shuffles([[u8; 16]; 256]);

/// Moves the lanes that are not zero to the front.
pub(super) static PACKING: Shuffles = Shuffles::new(false);
/// Spreads the front lanes of another vector over the lanes that are zero.
pub(super) static FILLING: Shuffles = Shuffles::new(true);

/// A byte index that takes nothing: x86 writes zero there, and Arm's `tbx` keeps what was there.
const NOTHING: u8 = 0x80;

impl Shuffles {
    const fn new(filling: bool) -> Self {
        let mut table = [[NOTHING; 16]; 256];
        let mut zeros = 0;
        while zeros < 256 {
            let (mut lane, mut front) = (0, 0);
            while lane < 8 {
                if (zeros >> lane & 1 == 1) == filling {
                    let (to, from) = if filling { (lane, front) } else { (front, lane) };
                    (table[zeros][2 * to], table[zeros][2 * to + 1]) = (2 * from as u8, 2 * from as u8 + 1);
                    front += 1;
                }
                lane += 1;
            }
            zeros += 1;
        }
        Self(table)
    }

    /// The start of the 16 bytes for this set of lanes.
    #[inline(always)]
    pub(super) fn entry(&self, zeros: u8) -> *const u8 {
        self.0[usize::from(zeros)].as_ptr()
    }
}
