//! Shapes and colours, from which all art is made.

use farhaul_loader::{At, Check, record};
use farhaul_nav::Polygon;
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// An sRGB colour, written `"#rrggbb"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    pub(crate) const fn hex(value: u32) -> Self {
        let [_, red, green, blue] = value.to_be_bytes();
        Self([red, green, blue])
    }
}

impl TryFrom<String> for Rgb {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.strip_prefix('#').filter(|hex| hex.len() == 6 && hex.bytes().all(|c| c.is_ascii_hexdigit()));
        let value = digits.and_then(|hex| u32::from_str_radix(hex, 16).ok());
        value.map(Self::hex).ok_or_else(|| format!("{text:?} is not a colour such as \"#ffb347\""))
    }
}

impl From<Rgb> for String {
    fn from(Rgb([red, green, blue]): Rgb) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

impl Check for Rgb {}

record! {
    /// The three colours that a drawing takes from its owner.
    Livery with defaults {
        /// Large surfaces.
        main: Rgb = Rgb::hex(0xdfe6f5),
        /// Secondary surfaces.
        trim: Rgb = Rgb::hex(0x98a3c2),
        /// Stripes and lights.
        accent: Rgb = Rgb::hex(0xffb347),
    }
}

/// A colour, or `"main"`, `"trim"` or `"accent"` for that colour of the owner's [`Livery`].
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub enum Paint {
    /// The livery's main colour.
    Main,
    /// The livery's trim.
    Trim,
    /// The livery's accent.
    Accent,
    /// The same in any livery.
    Fixed(Rgb),
}

impl Paint {
    /// The colour in this livery.
    pub fn of(self, livery: &Livery) -> Rgb {
        match self {
            Self::Main => livery.main,
            Self::Trim => livery.trim,
            Self::Accent => livery.accent,
            Self::Fixed(color) => color,
        }
    }
}

impl TryFrom<String> for Paint {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Ok(match text.as_str() {
            "main" => Self::Main,
            "trim" => Self::Trim,
            "accent" => Self::Accent,
            _ => Self::Fixed(text.try_into().map_err(|error| format!("{error}, or \"main\", \"trim\" or \"accent\""))?),
        })
    }
}

impl From<Paint> for String {
    fn from(paint: Paint) -> Self {
        match paint {
            Paint::Main => "main".into(),
            Paint::Trim => "trim".into(),
            Paint::Accent => "accent".into(),
            Paint::Fixed(color) => color.into(),
        }
    }
}

impl Check for Paint {}

/// A flat shape, in units.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub enum Shape {
    /// A rectangle.
    Rect {
        /// The left edge.
        x: f32,
        /// The lower edge.
        y: f32,
        /// The width.
        w: f32,
        /// The height.
        h: f32,
    },
    /// A circle.
    Circle {
        /// The centre's x.
        x: f32,
        /// The centre's y.
        y: f32,
        /// The radius.
        r: f32,
    },
    /// Corners in order, either way round.
    Polygon(Vec<Vec2>),
}

/// Units from the origin that no flat shape may pass.
pub(crate) const FURTHEST: f64 = 20_000.0;
const MOST_CORNERS: f64 = 512.0;
/// Square units below which three corners count as being in line.
const NO_AREA: f32 = 1e-3;

impl Shape {
    /// The shape as a polygon.
    pub fn polygon(&self) -> Polygon {
        match *self {
            Self::Rect { x, y, w, h } => Polygon::rect(x, y, w, h),
            Self::Circle { x, y, r } => Polygon::circle(Vec2::new(x, y), r),
            Self::Polygon(ref corners) => Polygon::new(corners.clone()),
        }
    }
}

impl Check for Shape {
    fn check(&self, at: &At) {
        let (x, y, sizes) = match *self {
            Self::Rect { x, y, w, h } => (x, y, vec![("w", w), ("h", h)]),
            Self::Circle { x, y, r } => (x, y, vec![("r", r)]),
            Self::Polygon(ref corners) => return check_outline(corners, at),
        };
        at.number("x", &x, -FURTHEST, FURTHEST);
        at.number("y", &y, -FURTHEST, FURTHEST);
        for (name, size) in sizes {
            if size <= 0.0 {
                at.field(name).advise(format!("this shape has no area, as `{name}` is {size}"), "make it positive");
            } else {
                at.number(name, &size, 0.01, FURTHEST);
            }
        }
    }
}

pub(crate) fn check_outline(corners: &Vec<Vec2>, at: &At) {
    let faults = at.faults();
    at.bound(corners, 3.0, MOST_CORNERS);
    for corner in corners {
        at.bound(corner, -FURTHEST, FURTHEST);
        corner.check(at);
    }
    if at.faults() > faults {
        return;
    }
    let polygon = Polygon::new(corners.clone());
    let in_line = polygon.edges().all(|(a, b)| (a - corners[0]).perp_dot(b - corners[0]).abs() < NO_AREA);
    if in_line {
        at.advise("this polygon has no area", "move a corner off the line through the others");
    } else if polygon.crosses_itself() {
        at.advise("this polygon crosses itself", "list its corners in order round the edge");
    }
}

record! {
    /// One flat facet of a drawing. Later parts lie on earlier ones.
    Part {
        /// Its outline, with the drawing's front toward +y.
        shape: Shape,
        /// Its colour.
        color: Paint = Paint::Main,
        /// Multiplies the colour's brightness.
        shade: f32 [0, 2] = 1.0,
        /// How much the light's direction changes it, as if it sloped away from the drawing's centre.
        slope: f32 [0, 1] = 0.0,
        /// The radius of a soft glow round it, in the drawing's units.
        glow: f32 [0, 2000] = 0.0,
        /// Whether it is drawn again, mirrored left to right.
        mirror: bool = false,
        /// How many times it is drawn, evenly round the centre.
        repeat: u32 [1, 64] = 1,
    }
}
