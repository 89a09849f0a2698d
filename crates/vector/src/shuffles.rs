//! Packing and spreading without instructions for them: a byte shuffle for each choice among eight lanes.

#[repr(align(64))]
struct Shuffles([[u8; 16]; 256]);

/// A shuffle's byte that takes no byte.
const NONE: u8 = 0x80;

const PACKING: &Shuffles = &shuffles(true);
const SPREADING: &Shuffles = &shuffles(false);

const fn shuffles(packs: bool) -> Shuffles {
    let mut table = [[NONE; 16]; 256];
    let mut picked = 0;
    while picked < 256 {
        let (mut lane, mut place) = (0, 0);
        while lane < 8 {
            if picked >> lane & 1 == 1 {
                let (from, to) = if packs { (lane, place) } else { (place, lane) };
                (table[picked][2 * to], table[picked][2 * to + 1]) = (2 * from as u8, 2 * from as u8 + 1);
                place += 1;
            }
            lane += 1;
        }
        picked += 1;
    }
    Shuffles(table)
}

/// The start of the 16 bytes that move the `picked` lanes to the front.
#[inline(always)]
pub(crate) fn packing(picked: u8) -> *const u8 {
    PACKING.0[usize::from(picked)].as_ptr()
}

/// The start of the 16 bytes that move the front lanes to the `picked` ones. The others have their top bits set.
#[inline(always)]
pub(crate) fn spreading(picked: u8) -> *const u8 {
    SPREADING.0[usize::from(picked)].as_ptr()
}
