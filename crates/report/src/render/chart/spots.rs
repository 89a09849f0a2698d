//! Keeps markers from hiding one another. One that would is moved aside by a few pixels; its line is not.

/// The least distance between the middles of two markers. They may still overlap, but each shows its shape.
const APART: f64 = 7.0;
/// A step up or down changes what a reader takes for the value, so it counts for this many steps sideways.
const UPRIGHT_COST: f64 = 1.8;
/// The furthest that a marker is moved, in pixels.
const REACH: i32 = 18;

/// Where the markers of one chart are so far.
#[derive(Default)]
pub(super) struct Spots(Vec<(f64, f64)>);

impl Spots {
    /// Takes the free spot that is nearest to a point, or the point itself if there is none.
    pub(super) fn take_near(&mut self, (x, y): (f64, f64)) -> (f64, f64) {
        let within = f64::from(REACH) + APART;
        let near = Vec::from_iter(self.0.iter().filter(|spot| (spot.0 - x).abs().max((spot.1 - y).abs()) < within));
        let squared = |across: f64, down: f64| across * across + down * down;
        let is_free = |&(across, down): &(f64, f64)| {
            near.iter().all(|spot| squared(x + across - spot.0, y + down - spot.1) >= APART * APART)
        };
        let cost = |&(across, down): &(f64, f64)| squared(across, UPRIGHT_COST * down);
        let reach = if is_free(&(0.0, 0.0)) { 0 } else { REACH };
        let steps = (-reach..=reach).flat_map(|across| (-reach..=reach).map(move |down| (across.into(), down.into())));
        let (across, down) = steps.filter(is_free).min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or_default();
        self.0.push((x + across, y + down));
        (x + across, y + down)
    }
}
