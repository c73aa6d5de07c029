//! People, made from parts and posed.

use super::Sculpt;
use super::sculpt::color_of;
use bevy::math::Affine3A;
use bevy::prelude::*;
use farhaul_content::{
    BodyPart, Character, Content, Form, Host, Id, Livery, Look, Mood, Picture, Posture, Rgb, Solid, Wardrobe,
};
use farhaul_math::{Rand, mix_text, sin_t};
use std::sync::Arc;

/// Metres: the joints of someone who stands at the origin, on their right side.
const HIP: Vec3 = Vec3::new(0.0, 0.0, 0.55);
const SHOULDER: Vec3 = Vec3::new(0.36, 0.0, 1.1);
const NECK: Vec3 = Vec3::new(0.0, 0.0, 1.2);
/// Radians that legs and arms swing in a walk, and the metres that it lifts the body.
const LEG_SWING: f32 = 0.7;
const ARM_SWING: f32 = 0.6;
const BOUNCE: f32 = 0.05;
/// Radians forward from hanging: a sitter's legs and arms, a carrier's arms, and a worker's.
const SITTING: (f32, f32) = (1.25, 0.75);
const CARRYING: f32 = 1.25;
const WORKING: f32 = 1.0;
/// Radians that a head is tipped back, so that its face shows from above.
const CHIN_UP: f32 = 0.2;
/// A waving arm is raised so many radians sideways, and swings by so many, so often a second.
const WAVE: Vec3 = Vec3::new(2.5, 0.4, 1.6);
/// Those who are chosen from a wardrobe differ by up to this share in height and girth.
const VARIETY: f32 = 0.08;
/// Degrees of hue round the player's amber that nobody else wears, unless it is paler than this.
const AMBER_HUES: (f32, f32) = (22.0, 54.0);
const PALE: f32 = 0.45;
/// The hue that they wear instead.
const RUST: f32 = 8.0;

/// What someone is made of, and in what colours.
#[derive(Clone, Debug)]
pub struct Appearance {
    parts: Vec<(Arc<BodyPart>, Livery)>,
    /// Multiplies their width below the neck, and their height.
    build: Vec2,
    pub(super) coat: Rgb,
    /// Shown instead of their face.
    pub(super) portrait: Option<Id<Picture>>,
    /// Tells it from any other.
    pub(super) key: u64,
}

impl Appearance {
    /// Someone with a look of their own.
    pub fn with_look(look: &Look, coat: Rgb, content: &Content) -> Self {
        Self::new(&look.parts, [not_amber(coat), look.hair, look.skin], Vec2::new(look.girth, look.height), content)
    }

    /// The character with this name, or else whoever the name picks from a wardrobe.
    pub fn named(name: &str, wardrobe: Option<&Id<Wardrobe>>, coat: Rgb, content: &Content) -> Self {
        let character = content.all::<Character>().find(|(_, character)| character.name == name);
        let appearance = match character.and_then(|(_, character)| character.look.as_ref()) {
            Some(look) => Self::with_look(look, coat, content),
            None => Self::chosen(name, wardrobe.unwrap_or(&Id::new("common")), not_amber(coat), content),
        };
        appearance.with_portrait(character.and_then(|(_, character)| character.portrait.as_ref()))
    }

    /// One of those who take deliveries at a door, in their hat.
    pub fn of_host(name: &str, host: &Host, content: &Content) -> Self {
        Self::named(name, None, host.coat, content).wearing(&Id::new("sun_hat"), host.hat, content)
    }

    /// The same, with this picture as their portrait, if there is one.
    pub fn with_portrait(self, picture: Option<&Id<Picture>>) -> Self {
        Self { portrait: picture.cloned().or(self.portrait), ..self }
    }

    /// The player, in the wardrobe `courier`.
    pub fn courier(coat: LinearRgba, content: &Content) -> Self {
        Self::chosen("", &Id::new("courier"), Rgb(Srgba::from(coat).to_u8_array_no_alpha()), content)
    }

    /// The same, with one more part, whose `"main"` is this colour.
    fn wearing(mut self, part: &Id<BodyPart>, color: Rgb, content: &Content) -> Self {
        let mut livery = self.parts.first().map(|(_, livery)| livery.clone()).unwrap_or_default();
        livery.main = not_amber(color);
        self.key = mix_text(self.key, &format!("{part}{color:?}"));
        self.parts.extend(content.get(part).map(|part| (part.clone(), livery)));
        self
    }

    fn chosen(name: &str, wardrobe: &Id<Wardrobe>, coat: Rgb, content: &Content) -> Self {
        let Some(wardrobe) = content.get(wardrobe) else { return Self::new(&[], [coat; 3], Vec2::ONE, content) };
        let rand = &mut Rand::chacha(mix_text(0, name));
        let [hair, skin] = [&wardrobe.hairs, &wardrobe.skins].map(|colors| *rand.choice(colors).unwrap_or(&coat));
        let build = [(); 2].map(|()| if name.is_empty() { 1.0 } else { rand.between(1.0 - VARIETY, 1.0 + VARIETY) });
        let parts: Vec<_> = wardrobe.parts.iter().filter_map(|choices| rand.choice(choices).ok().cloned()).collect();
        Self::new(&parts, [coat, hair, skin], build.into(), content)
    }

    fn new(parts: &[Id<BodyPart>], colors: [Rgb; 3], build: Vec2, content: &Content) -> Self {
        let mut livery = Livery::default();
        [livery.main, livery.trim, livery.accent] = colors;
        let key = mix_text(0, &format!("{parts:?}{colors:?}{build}"));
        let parts = parts.iter().filter_map(|id| Some((content.get(id)?.clone(), livery.clone()))).collect();
        Self { parts, build, coat: colors[0], portrait: None, key }
    }

    fn sculpt<'a>(&'a self, has_undersides: bool, solids: impl Fn(&'a BodyPart) -> [&'a [Solid]; 2]) -> Sculpt {
        let mut sculpt = Sculpt::default();
        for (part, livery) in &self.parts {
            for solid in solids(part).into_iter().flatten() {
                sculpt.solid(solid, Affine3A::IDENTITY, color_of(solid, livery), has_undersides);
            }
        }
        sculpt
    }

    fn face(&self, mood: Mood) -> Sculpt {
        self.sculpt(true, |part| {
            [&part.head, part.face.get(&mood).or(part.face.get(&Mood::Calm)).map_or(&[], Vec::as_slice)]
        })
    }

    /// Their head and shoulders, with a face.
    pub(super) fn bust(&self, mood: Mood) -> Sculpt {
        let mut bust = self.face(mood);
        let (girth, arm) = (Vec3::new(self.build.x, 1.0, 1.0), self.sculpt(true, |part| [&part.arm, &[]]));
        bust.append(&self.sculpt(true, |part| [&part.torso, &[]]), Affine3A::from_scale(girth));
        for side in [1.0, -1.0] {
            bust.append(&arm, Affine3A::from_scale(girth.with_x(girth.x * side)));
        }
        bust
    }
}

/// Amber means the player or the objective, so any other coat of that colour is dyed.
fn not_amber(coat: Rgb) -> Rgb {
    let color = Hsva::from(Srgba::from_u8_array_no_alpha(coat.0));
    let is_amber = (AMBER_HUES.0..AMBER_HUES.1).contains(&color.hue) && color.saturation > PALE && color.value > 0.7;
    if is_amber { Rgb(Srgba::from(color.with_hue(RUST).with_value(0.8)).to_u8_array_no_alpha()) } else { coat }
}

/// How someone stands at one moment.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Stance {
    /// What they are doing.
    pub posture: Posture,
    /// How far through a pair of steps they are, in turns, if they are walking.
    pub stride: Option<f32>,
    /// Radians that their head is turned to their left.
    pub gaze: f32,
    /// Whether they are waving.
    pub is_waving: bool,
    /// Seconds, for whatever goes on while they are still.
    pub seconds: f32,
}

/// Someone's limbs, ready to be posed each frame. Lengths are metres.
pub struct Figure {
    head: Sculpt,
    torso: Sculpt,
    arm: Sculpt,
    leg: Sculpt,
    build: Vec2,
    coat: LinearRgba,
}

impl Figure {
    /// Metres from the floor to a little over the head.
    pub const HEIGHT: f32 = 2.0;

    /// Sculpts each limb.
    pub fn new(appearance: &Appearance) -> Self {
        Self {
            head: appearance.sculpt(false, |part| [&part.head, &part.afar]),
            torso: appearance.sculpt(false, |part| [&part.torso, &[]]),
            arm: appearance.sculpt(true, |part| [&part.arm, &[]]),
            leg: appearance.sculpt(true, |part| [&part.leg, &[]]),
            build: appearance.build,
            coat: crate::linear(appearance.coat),
        }
    }

    /// The same, with the face of their portrait.
    pub fn close_up(appearance: &Appearance, mood: Mood) -> Self {
        Self { head: appearance.face(mood), ..Self::new(appearance) }
    }
}

impl Sculpt {
    /// Someone who stands at the origin of a frame, and faces its +y.
    pub fn figure(&mut self, figure: &Figure, stance: Stance, frame: Affine3A) {
        if figure.torso.is_empty() && figure.head.is_empty() {
            return self.peg(figure.coat, frame);
        }
        let (swing, seconds) = (stance.stride.map_or(0.0, sin_t), stance.seconds);
        let posture = match stance.posture {
            Posture::Sitting | Posture::Working if stance.stride.is_some() => Posture::Idle,
            posture => posture,
        };
        let breath = 1.0 + 0.012 * sin_t(seconds * 0.3);
        let lift = Vec3::Z * BOUNCE * stance.stride.map_or(0.0, |_| 1.0 - swing.abs());
        let size = Vec3::new(1.0, 1.0, breath) * figure.build.y;
        let whole = frame * Affine3A::from_scale_rotation_translation(size, Quat::IDENTITY, lift);
        let about = |joint: Vec3, turn: Quat| Affine3A::from_rotation_translation(turn, joint - turn * joint);
        let nod = if posture == Posture::Working { 0.0 } else { CHIN_UP };
        self.append(&figure.head, whole * about(NECK, Quat::from_rotation_z(stance.gaze) * Quat::from_rotation_x(nod)));
        for side in [1.0, -1.0] {
            let half = whole * Affine3A::from_scale(Vec3::new(side * figure.build.x, figure.build.x, 1.0));
            let (leg, arm) = match posture {
                Posture::Sitting => (SITTING.0, SITTING.1 + 0.1 * sin_t(seconds * 0.4 + side * 0.2)),
                Posture::Carrying => (side * swing * LEG_SWING, CARRYING),
                Posture::Working => (0.0, WORKING + 0.3 * side * sin_t(seconds * 0.9)),
                _ => (side * swing * LEG_SWING, -side * swing * ARM_SWING),
            };
            let arm = match stance.is_waving && side > 0.0 && posture != Posture::Carrying {
                true => Quat::from_rotation_y(-WAVE.x - WAVE.y * sin_t(seconds * WAVE.z)),
                false => Quat::from_rotation_x(arm),
            };
            self.append(&figure.arm, half * about(SHOULDER, arm));
            self.append(&figure.leg, half * about(HIP, Quat::from_rotation_x(leg)));
            if side > 0.0 {
                self.append(&figure.torso, half);
            }
        }
    }

    /// What stands for someone in a great crowd.
    pub fn peg(&mut self, coat: LinearRgba, frame: Affine3A) {
        self.form(Form::Box, 0.6, frame * Affine3A::from_scale(Vec3::new(0.6, 0.45, 1.6)), coat);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn only_the_player_wears_amber() {
        let (content, amber, blue) = (Content::load(&[]).unwrap(), Rgb([0xff, 0xb3, 0x47]), Rgb([0x5f, 0xd4, 0xff]));
        assert_eq!(Appearance::courier(crate::linear(amber), &content).coat, amber);
        assert_eq!(Appearance::named("Ada", None, blue, &content).coat, blue);
        assert_eq!(Appearance::named("Ada", None, amber, &content).coat, Rgb([204, 76, 57]));
    }

    #[test]
    fn a_name_always_picks_the_same_looks_and_a_character_has_their_own() {
        let (content, coat) = (Content::load(&[]).unwrap(), Rgb([9, 9, 9]));
        let key = |name: &str, wardrobe| Appearance::named(name, Some(&Id::new(wardrobe)), coat, &content).key;
        assert_eq!(key("Ada", "delver"), key("Ada", "delver"));
        assert_eq!(BTreeSet::from([key("Ada", "delver"), key("Bo", "delver"), key("Ada", "verdant")]).len(), 3);
        for (id, character) in content.all::<Character>() {
            assert_eq!(key(&character.name, "delver"), key(&character.name, "verdant"), "{id}");
        }
    }
}
