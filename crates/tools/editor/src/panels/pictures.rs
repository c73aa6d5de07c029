//! The pictures in the palette.

use crate::boards::Picture;
use crate::view::likeness::{Wearer, sculpt_body_part};
use crate::view::space::colors_of;
use bevy::math::Affine3A;
use bevy::prelude::*;
use farhaul_authoring::Thing;
use farhaul_content::{
    Belt, BodyPart, Content, Derelict, Form, Id, Kind, Livery, Model, Mood, Planet, Prop, Site, Station, Sun, parse_ron,
};
use farhaul_draw::{Palette, Sculpt, Studio, linear, shining};
use farhaul_math::nose;

const GOLD: LinearRgba = LinearRgba::rgb(1.0, 0.45, 0.06);
const GREEN: LinearRgba = LinearRgba::rgb(0.16, 0.77, 0.35);

fn put(sculpt: &mut Sculpt, form: Form, size: Vec3, at: Vec3, color: LinearRgba) {
    sculpt.form(form, 1.0, Affine3A::from_scale_rotation_translation(size, Quat::IDENTITY, at), color);
}

pub(super) fn picture_of(picture: &Picture, size: f32, studio: &mut Studio, content: &Content) -> Handle<Image> {
    if let Picture::Person(name) = picture {
        return studio.portrait_of(name, Mood::Calm, size);
    }
    studio.still(&format!("editor {picture:?}"), size, |sculpt, _| match picture {
        Picture::Of(thing) => _ = sculpt_thing(sculpt, thing, content),
        Picture::Solids(solids) => {
            let model = parse_ron::<Model>("", &format!("(solids: {solids})"));
            model.iter().for_each(|model| sculpt.model(model, &Livery::default(), Affine3A::IDENTITY));
        }
        Picture::Lane => {
            put(sculpt, Form::Box, Vec3::new(4.0, 0.5, 0.1), Vec3::ZERO, Palette::LANE);
            [-2.0, 2.0]
                .into_iter()
                .for_each(|x| put(sculpt, Form::Ball, Vec3::ONE, Vec3::X * x, shining(Palette::LANE)));
        }
        Picture::Gate => {
            let point = |step: u8| nose(f32::from(step) / 16.0 - 0.25).extend(0.0).xzy();
            (0..8).for_each(|step| sculpt.rod(point(step), point(step + 1), 0.22, GOLD));
        }
        _ => (0..4u8)
            .map(f32::from)
            .for_each(|it| put(sculpt, Form::Ball, Vec3::splat(0.6), Vec3::new(it, it * it * 0.25, 0.0), GREEN)),
    })
}

fn sculpt_thing(sculpt: &mut Sculpt, thing: &Thing, content: &Content) -> Option<()> {
    fn get<'a, T: Kind>(thing: &Thing, content: &'a Content) -> Option<&'a T> {
        content.get(&thing.id_as()?).map(|it| &**it)
    }
    let (plain, level) = (Livery::default(), Affine3A::IDENTITY);
    let model = |id: &Id<Model>| content.get(id);
    match thing.folder {
        Model::FOLDER => sculpt.model(get(thing, content)?, &plain, level),
        Site::FOLDER => {
            let site: &Site = get(thing, content)?;
            sculpt.model(model(&site.model)?, &site.livery, level);
        }
        Prop::FOLDER => match get::<Prop>(thing, content)? {
            Prop { model: Some(id), .. } => sculpt.model(model(id)?, &plain, level),
            prop => sculpt.relief(&prop.art, &plain, level),
        },
        Station::FOLDER => {
            let culture = get::<Station>(thing, content)?.culture.as_ref().unwrap_or(&content.tuning.defaults.culture);
            let culture = content.get(culture)?;
            sculpt.relief(&culture.exterior, &culture.livery, level);
        }
        Derelict::FOLDER => {
            let wreck: &Derelict = get(thing, content)?;
            sculpt.relief(&wreck.art, &wreck.livery, level);
        }
        Planet::FOLDER => {
            let [land, sea] = colors_of(get(thing, content)?, content);
            put(sculpt, Form::Ball, Vec3::ONE, Vec3::ZERO, land);
            put(sculpt, Form::Ball, Vec3::splat(0.7), Vec3::new(0.0, 0.2, 0.2), sea);
        }
        Sun::FOLDER => {
            put(sculpt, Form::Ball, Vec3::ONE, Vec3::ZERO, linear(get::<Sun>(thing, content)?.color).with_alpha(0.3))
        }
        Belt::FOLDER => {
            let color = linear(get::<Belt>(thing, content)?.color);
            let rock = |it: f32| {
                put(sculpt, Form::Ball, Vec3::splat(0.4 + it * 0.37 % 0.4), nose(it / 7.0).extend(0.0), color)
            };
            (0..7u8).map(f32::from).for_each(rock);
        }
        BodyPart::FOLDER => {
            let part: &BodyPart = get(thing, content)?;
            let is_on_head = [&part.torso, &part.arm, &part.leg].iter().all(|limb| limb.is_empty());
            sculpt_body_part(sculpt, part, if is_on_head { Wearer::Head } else { Wearer::Whole }, "", content);
        }
        _ => {}
    }
    Some(())
}
