//! A mod's own pictures and glTF models are drawn, reload and are checked, and the base game's can be started from.

use crate::support::modded::{content_with, shared_sources};
use crate::support::program::{Scratch, errors, farhaul};
use crate::support::screens::app_with_views;
use crate::support::{Game, root};
use bevy::math::Affine3A;
use bevy::mesh::VertexAttributeValues;
use bevy::prelude::*;
use farhaul_content::{Id, Livery, Model, Rgb};
use farhaul_core::{Catalog, Conversation, CorePlugin, Order};
use farhaul_draw::{Sculpt, Studio};
use farhaul_save::{Career, ReloadPlugin};
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

const SHIP: &str = r#"(name: "Hopper", outline: [(0, 30), (25, -20), (-25, -20)], model: "hopper")"#;
const STATION: &str = r#"(name: "Box", entrance: (50, 50), rooms: [(name: "Hall", shape: Rect(x: 0, y: 0, w: 900, h: 300))],
    people: [(name: "Ada", at: (120, 120), routine: Stand, portrait: "flag")])"#;
const GREEN: [f32; 3] = [0.0, 1.0, 0.0];
const BLUE: [f32; 3] = [0.0, 0.0, 1.0];

/// A file that Blender or ImageMagick wrote. The models have a green lamp, and the pictures are red and blue.
fn fixture(path: &str) -> Vec<u8> {
    fs::read(root().join("crates/base/media/tests").join(path)).unwrap()
}

/// A mod with a ship and a station, whose scene starts here.
fn art_mod(start: &str) -> Scratch {
    let scene =
        format!(r#"(ship: "hopper", procedural: false, start: {start}, places: [Station(id: "box", at: (9000, 0))])"#);
    let folder =
        Scratch::with_mod(&[("ships/hopper.ron", SHIP), ("stations/box.ron", STATION), ("scenes/test.ron", &scene)]);
    folder.write("models/hopper.glb", fixture("models/packed.glb"));
    folder.write("pictures/flag.png", fixture("pictures/plain.png"));
    folder
}

fn play(folder: &Scratch) -> Game {
    let sources = shared_sources().with_mods(vec![folder.0.clone()]);
    let (reloader, content) = (ReloadPlugin::watching(sources.clone()), sources.load().unwrap());
    let mut app = app_with_views(CorePlugin::new(content, "test").unwrap(), 60.0);
    app.add_plugins(reloader).insert_resource(Career::begin());
    let mut game = Game::start(app);
    game.frames(5);
    game
}

impl Game {
    fn after_saving(&mut self, folder: &Scratch, path: &str, bytes: impl AsRef<[u8]>) {
        let before = self.get::<Catalog>().0.clone();
        folder.write(path, bytes);
        self.wait_for(|game| !Arc::ptr_eq(&before, game.get::<Catalog>()));
        self.frames(5);
    }

    /// Whether any mesh has a vertex of exactly this colour.
    fn draws_in(&self, color: [f32; 3]) -> bool {
        self.get::<Assets<Mesh>>().iter().any(|(_, mesh)| match mesh.attribute(Mesh::ATTRIBUTE_COLOR) {
            Some(VertexAttributeValues::Float32x4(colors)) => colors.iter().any(|it| it[..3] == color),
            _ => false,
        })
    }

    /// The pixels half way down a square picture, at its left and at its right.
    fn sides_of(&self, picture: &Handle<Image>) -> [[u8; 4]; 2] {
        let image = self.get::<Assets<Image>>().get(picture).unwrap();
        let (pixels, side) = (image.data.as_ref().unwrap().as_chunks().0, image.width() as usize);
        [0, side - 1].map(|x| pixels[side / 2 * side + x])
    }
}

#[test]
fn a_gltf_ship_is_drawn_in_space_and_follows_its_files() {
    let folder = art_mod("Space(at: (0, 0))");
    let mut game = play(&folder);
    assert!(game.draws_in(GREEN) && !game.draws_in(BLUE));

    let mut model: serde_json::Value = serde_json::from_slice(&fixture("models/embedded.gltf")).unwrap();
    model["materials"][0]["emissiveFactor"] = BLUE.to_vec().into();
    folder.write("models/other.gltf", model.to_string());
    game.after_saving(&folder, "ships/hopper.ron", SHIP.replace("\"hopper\"", "\"other\""));
    game.wait_for(|game| game.draws_in(BLUE));
    game.after_saving(&folder, "models/other.gltf", fixture("models/embedded.gltf"));
    assert!(game.draws_in(GREEN) && !game.draws_in(BLUE));
}

#[test]
fn a_gltf_ship_stands_on_a_planets_pad() {
    let folder = art_mod("Space(at: (0, 0))");
    let scene = fs::read_to_string(root().join("assets/scenes/mossfall.ron")).unwrap();
    folder.write("scenes/test.ron", scene.replace("\"courier\"", "\"hopper\""));
    play(&folder).wait_for(|game| game.draws_in(GREEN));
}

#[test]
fn a_portrait_is_shown_in_conversation_and_follows_its_file() {
    let folder = art_mod(r#"Station(id: "box")"#);
    let mut game = play(&folder);
    game.order(Order::WalkTo(Vec2::new(120.0, 120.0)));
    game.until(200, |game| game.get::<Conversation>().0.is_some());
    game.frames(3);
    let sides = |game: &Game| game.sides_of(&game.page().unwrap().portrait.unwrap());
    assert_eq!(sides(&game), [[255, 0, 0, 255], [0, 0, 255, 255]]);
    game.after_saving(&folder, "pictures/flag.png", fixture("pictures/clear.png"));
    assert_eq!(sides(&game), [[255, 0, 0, 255], [0; 4]]);
}

#[test]
fn a_character_and_a_commodity_have_their_pictures() {
    use bevy::ecs::system::RunSystemOnce;
    let folder = art_mod("Space(at: (0, 0))");
    folder.write("characters/bo.ron", r##"(name: "Bo", coat: "#808080", portrait: "flag")"##);
    folder.write("commodities/tea.patch.ron", r#"(icon: "flag")"#);
    let mut game = play(&folder);
    let take = |mut studio: Studio, catalog: Res<Catalog>| {
        [studio.portrait_of("Bo", default(), 64.0), studio.goods(catalog.get(&Id::new("tea")).unwrap(), 20.0)]
    };
    for picture in game.world().run_system_once(take).unwrap() {
        assert_eq!(game.sides_of(&picture), [[255, 0, 0, 255], [0, 0, 255, 255]]);
    }
}

#[test]
fn signs_are_painted_on_floors_and_roofs() {
    const ROOF: &str = r#"buildings: [(shape: Rect(x: 600, y: 100, w: 120, h: 90), sign: "flag")], people:"#;
    const STYLE: &str = r##"styles: {Passage: (name: "", floor: "#808080", light: "#808080", sign: "flag")}, people:"##;
    let folder = art_mod(r#"Station(id: "box")"#);
    folder.write("ships/hopper.ron", SHIP.replace(r#", model: "hopper""#, ""));
    let mut game = play(&folder);
    for (from, to) in [(r#"name: "Hall""#, r#"sign: "flag""#), ("people:", ROOF), ("people:", STYLE)] {
        assert!(!game.draws_in(BLUE));
        game.after_saving(&folder, "stations/box.ron", STATION.replace(from, to));
        assert!(game.draws_in(BLUE), "{to}");
        game.after_saving(&folder, "stations/box.ron", STATION);
    }
}

#[test]
fn a_gltf_file_gives_a_base_model_its_shape_and_leaves_the_rest() {
    let folder = Scratch::with_mod(&[]);
    for name in ["separate.bin", "sail cloth.png"] {
        folder.write(&format!("models/{name}"), fixture(&format!("models/{name}")));
    }
    folder.write("models/oak.gltf", fixture("models/separate.gltf"));
    let [base, own] =
        [content_with(&[]), content_with(&[&folder.0])].map(|it| it.get(&Id::<Model>::new("oak")).cloned().unwrap());
    assert!(base.radius > 0.0 && own.radius == base.radius);
    assert_eq!((own.solids.len(), own.triangles().count(), own.lamps().count()), (0, 56, 1));
}

#[test]
fn check_names_each_file_and_its_fault() {
    let separate = String::from_utf8(fixture("models/separate.gltf")).unwrap();
    let mut forest: serde_json::Value = serde_json::from_slice(&fixture("models/embedded.gltf")).unwrap();
    forest["nodes"] = vec![serde_json::json!({ "mesh": 0 }); 100].into();
    forest["scenes"][0]["nodes"] = Vec::from_iter(0..100).into();
    for (path, bytes, words) in [
        ("pictures/wide.png", fixture("pictures/too_wide.png"), ["wide.png", "4097 × 1 pixels"]),
        ("pictures/empty.ron", b"()".into(), ["empty.ron", "has no image"]),
        ("models/cut.glb", fixture("models/packed.glb")[..900].into(), ["cut.glb", "cut short"]),
        ("models/empty.ron", b"()".into(), ["empty.ron", "has no shape"]),
        ("models/lone.gltf", separate.clone().into(), ["lone.gltf", "which is not there"]),
        ("models/far.gltf", separate.replace("sail%20", "..%2F../").into(), ["far.gltf", "outside its mod"]),
        ("models/oak.gltf", forest.to_string().into(), ["`oak` has 1200 triangles", "may have 1000"]),
    ] {
        let folder = Scratch::with_mod(&[]);
        folder.write(path, bytes);
        let output = farhaul("check").arg(&folder.0).output().unwrap();
        assert!(words.iter().all(|it| errors(&output).contains(it)), "{}", errors(&output));
    }
}

#[test]
fn a_mod_that_uses_a_damaged_file_fails_its_check() {
    for path in ["models/hopper.glb", "pictures/flag.png"] {
        let folder = art_mod("Space(at: (0, 0))");
        folder.write(path, &fs::read(folder.0.join(path)).unwrap()[..60]);
        let output = farhaul("check").arg(&folder.0).output().unwrap();
        assert!(!output.status.success() && errors(&output).contains("cut short"), "{}", errors(&output));
    }
}

fn exported() -> Scratch {
    let folder = Scratch::new();
    let output = farhaul("export").arg(&folder.0).output().unwrap();
    assert!(output.status.success(), "{}", errors(&output));
    folder
}

#[test]
fn every_exported_model_looks_the_same_when_it_is_put_in_a_mod() {
    let (export, folder) = (exported(), Scratch::with_mod(&[]));
    fs::rename(export.0.join("gltf"), folder.0.join("models")).unwrap();
    let (base, own, mut livery) = (content_with(&[]), content_with(&[&folder.0]), Livery::default());
    assert_eq!(own.warnings(), []);
    (livery.main, livery.trim, livery.accent) = (Rgb([1, 2, 3]), Rgb([4, 5, 6]), Rgb([7, 8, 9]));
    let drawn = |model: &Model| {
        let mut sculpt = Sculpt::default();
        sculpt.model(model, &livery, Affine3A::IDENTITY);
        let mut triangles = Vec::from_iter(sculpt.triangles().map(|(corners, _, color)| (corners, color)));
        triangles.retain(|([a, b, c], _)| (b - a).cross(c - a).length() > 0.0);
        triangles.sort_by_key(|(_, color)| color.to_f32_array().map(f32::to_bits));
        triangles
    };
    for (id, model) in base.all::<Model>() {
        let read = own.get(id).unwrap();
        assert!(read.solids.is_empty() && drawn(read) == drawn(model), "{id}");
    }
}

#[test]
fn no_link_in_the_exported_manual_is_dead() {
    let folder = exported();
    let files = fs::read_dir(folder.0.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages: Vec<PathBuf> = files.filter(|path| path.extension().is_some_and(|it| it == "md")).collect();
    assert!(["art.md", "tutorial.md", "content.md"].iter().all(|name| pages.iter().any(|page| page.ends_with(name))));
    for page in pages {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for link in links.filter(|link| !link.is_empty() && !link.contains("://")) {
            assert!(page.with_file_name(link).is_file(), "{} links to {link}", page.display());
        }
    }
}
