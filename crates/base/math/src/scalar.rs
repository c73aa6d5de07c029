//! Functions of plain numbers.

/// Pins `value` into a range. Unlike [`f32::clamp`] it never panics: an inverted range gives `hi`.
/// ```
/// assert_eq!(farhaul_math::clamp(7.0, 0.0, 5.0), 5.0);
/// ```
#[inline]
pub fn clamp(value: f32, lo: f32, hi: f32) -> f32 {
    value.max(lo).min(hi)
}

/// The median of three.
/// ```
/// assert_eq!(farhaul_math::mid(9.0, 1.0, 4.0), 4.0);
/// ```
pub fn mid(a: f32, b: f32, c: f32) -> f32 {
    clamp(c, a.min(b), a.max(b))
}

/// `from` at `t` = 0 and `to` at 1, continuing beyond both.
/// ```
/// assert_eq!(farhaul_math::lerp(10.0, 20.0, 0.5), 15.0);
/// ```
#[inline]
pub fn lerp(from: f32, to: f32, t: f32) -> f32 {
    from * (1.0 - t) + to * t
}

/// The `t` at which [`lerp`] gives `value`; 0 for an empty range.
/// ```
/// assert_eq!(farhaul_math::inv_lerp(10.0, 20.0, 15.0), 0.5);
/// assert_eq!(farhaul_math::inv_lerp(3.0, 3.0, 15.0), 0.0);
/// ```
#[inline]
pub fn inv_lerp(from: f32, to: f32, value: f32) -> f32 {
    if from == to { 0.0 } else { (value - from) / (to - from) }
}

/// Carries `value` from one range to another; an empty source gives the start of the target.
/// ```
/// assert_eq!(farhaul_math::remap(5.0, 0.0, 10.0, 100.0, 200.0), 150.0);
/// assert_eq!(farhaul_math::remap(5.0, 2.0, 2.0, 100.0, 200.0), 100.0);
/// ```
pub fn remap(value: f32, from_lo: f32, from_hi: f32, to_lo: f32, to_hi: f32) -> f32 {
    lerp(to_lo, to_hi, inv_lerp(from_lo, from_hi, value))
}

/// Eases from 0 at `from` to 1 at `to`, and stays there beyond them.
/// ```
/// assert_eq!(farhaul_math::smoothstep(0.0, 2.0, 1.0), 0.5);
/// ```
#[inline]
pub fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = clamp(inv_lerp(from, to, value), 0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// -1, 0 or 1. [`f32::signum`] gives 1 for 0.
/// ```
/// assert_eq!([-3.0, -0.0, 0.0, 0.2].map(farhaul_math::sgn), [-1.0, 0.0, 0.0, 1.0]);
/// ```
pub fn sgn(value: f32) -> f32 {
    f32::from(i8::from(value > 0.0) - i8::from(value < 0.0))
}

/// Moves toward `target` by at most `step`, never past it. A negative step does not move.
/// ```
/// assert_eq!(farhaul_math::approach(0.9, 1.0, 0.5), 1.0);
/// ```
pub fn approach(value: f32, target: f32, step: f32) -> f32 {
    let step = step.max(0.0);
    clamp(target, value - step, value + step)
}

/// Wraps into `[lo, hi)`; `lo` for an empty or inverted range.
/// ```
/// assert_eq!(farhaul_math::wrap(-0.25, 0.0, 1.0), 0.75);
/// assert_eq!(farhaul_math::wrap(-1e-12, 0.0, 1.0), 0.0);
/// ```
pub fn wrap(value: f32, lo: f32, hi: f32) -> f32 {
    if (lo..hi).contains(&value) {
        return value;
    }
    // A tiny negative remainder rounds up to the whole span, which would give `hi`.
    let wrapped = lo + (value - lo).rem_euclid(hi - lo);
    if (lo..hi).contains(&wrapped) { wrapped } else { lo }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rand;

    #[test]
    fn empty_and_inverted_ranges() {
        assert_eq!(wrap(3.0, 2.0, 2.0), 2.0);
        assert_eq!(wrap(3.0, 5.0, 1.0), 5.0);
        assert_eq!(wrap(1.0, 0.0, 1.0), 0.0);
        assert_eq!(clamp(3.0, 5.0, 1.0), 1.0);
        assert_eq!(approach(1.0, 5.0, -2.0), 1.0);
    }

    #[test]
    fn properties_hold_for_random_numbers() {
        let mut rand = Rand::chacha(1);
        for _ in 0..20_000 {
            let mut sorted = [0; 3].map(|_| rand.between(-1.0, 1.0) * 10f32.powf(rand.between(-9.0, 3.0)));
            let [a, b, c] = sorted;
            sorted.sort_by(f32::total_cmp);
            assert_eq!(mid(a, b, c), sorted[1]);
            let (lo, hi) = (a.min(b), a.max(b));
            assert!((lo..hi).contains(&wrap(c, lo, hi)), "wrap({c}, {lo}, {hi})");
            assert!((lo..=hi).contains(&clamp(c, lo, hi)));
            assert!((lo..=hi).contains(&approach(a, b, c.abs())));
            assert_eq!(approach(a, b, 1e4), b);
            assert_eq!((lerp(a, b, 0.0), lerp(a, b, 1.0)), (a, b));
            let t = rand.random();
            assert!((inv_lerp(a, a + 50.0, lerp(a, a + 50.0, t)) - t).abs() < 1e-4);
        }
    }
}
