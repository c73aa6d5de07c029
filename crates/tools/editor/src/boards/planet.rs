//! A planet: its pads, sites, race gates, rivers, ridges and roads.

use super::handle::{Grid, Handle};
use super::palette::{Addition, Picture, Stamp, always};
use super::{Board, Ground};
use bevy::math::{DVec3, Quat, Vec3};
use farhaul_authoring::{Change, Step, Thing, ValuePath, quoted};
use farhaul_content::{Activity, Content, Coordinates, Model, Planet, Site, SitePlacement};
use farhaul_math::TAU;
use farhaul_terrain::Spherical;
use farhaul_terrain::shaping::Line;

/// Degrees.
const GRID: (f64, f64) = (1.0, 0.1);
/// What a planet may have: metres of radius, and points of a line.
const RADII: (f32, f32) = (20.0, 400.0);
const MOST_POINTS: usize = 40;
/// Degrees. A line that is no longer than this has only just been put down.
const STUB: f32 = 2.5;
const NOWHERE: &str = "(latitude: 0, longitude: 0)";
/// The site that the palette begins with.
const VILLAGE: &str = "village";
const SIDES: u8 = 20;

#[derive(Clone, Copy)]
struct Globe {
    radius: f32,
    grid: Grid,
}

fn coordinates(direction: Vec3, grid: Grid) -> String {
    let at = Spherical::from_cartesian(direction);
    format!("(latitude: {}, longitude: {})", grid.number(at.latitude()), grid.number(at.longitude()))
}

impl Globe {
    fn on(self, direction: Vec3) -> DVec3 {
        (direction * self.radius).as_dvec3()
    }

    /// A handle whose place is the coordinates at each of these fields.
    fn point(self, path: ValuePath, label: impl Into<String>, fields: Vec<ValuePath>, direction: Vec3) -> Handle {
        let mover = move |to: DVec3| {
            Vec::from_iter(fields.iter().map(|it| Change::Set(it.clone(), coordinates(to.as_vec3(), self.grid))))
        };
        Handle::new(path, label, self.on(direction)).moved_by(mover)
    }

    /// The same for an item of a list that has `at`.
    fn item(self, list: &str, index: usize, label: impl Into<String>, at: &Coordinates) -> Handle {
        let path = ValuePath::from(list).item(index);
        self.point(path.clone(), label, vec![path.field("at")], at.direction())
    }

    fn ring(self, at: &Coordinates, metres: f32) -> impl Iterator<Item = DVec3> {
        let (middle, around) = (at.direction(), Spherical::from_cartesian(at.direction()));
        (0..SIDES).map(move |side| {
            self.on((middle + around.along(f32::from(side) / f32::from(SIDES)) * metres / self.radius).normalize())
        })
    }

    /// The handle of a whole line, and then one for each of its points.
    fn line(self, list: &str, index: usize, label: &str, through: &[Coordinates], width: Option<f32>) -> Vec<Handle> {
        let path = ValuePath::from(list).item(index);
        let (field, points) =
            (path.field("through"), Vec::from_iter(through.iter().take(MOST_POINTS).map(Coordinates::direction)));
        let curve = Line::through(&points, self.radius);
        let middles = curve.points().iter().zip(curve.points().iter().rev()).nth(curve.points().len() / 2);
        let Some(middle) = middles.and_then(|(a, b)| (a + b).try_normalize()) else { return Vec::new() };
        let grip = |(index, &point): (usize, &Vec3)| {
            // The two ends of a loop are one point.
            let twins = [0, points.len() - 1]
                .into_iter()
                .filter(|&end| end != index && points[end] == point && points.len() > 3);
            let fields = [index].into_iter().chain(twins).map(|index| field.item(index)).collect();
            self.point(field.item(index), "", fields, point).part_of(&path)
        };
        let grips = Vec::from_iter(points.iter().enumerate().map(grip));
        let carry = move |by: Quat| {
            let points = Vec::from_iter(points.iter().map(|&point| coordinates(by * point, self.grid.fine())));
            vec![Change::Set(field.clone(), format!("[{}]", points.join(", ")))]
        };
        let turner = carry.clone();
        let whole = Handle::new(path, label, self.on(middle))
            .with_outline(curve.points().iter().map(|it| it.as_dvec3()), false);
        let whole = whole
            .moved_by(move |to| carry(Quat::from_rotation_arc(middle, to.as_vec3().normalize_or(middle))))
            .turned_by(move |turns| turner(Quat::from_axis_angle(middle, -self.grid.turns(turns) as f32 * TAU)));
        let whole = if let Some(width) = width { whole.with_size("width", width, 0.1) } else { whole };
        [whole].into_iter().chain(grips).collect()
    }
}

pub(super) fn board(planet: &Planet, content: &Content, snaps: bool) -> Board {
    let globe = Globe { radius: planet.radius.max(RADII.0).min(RADII.1), grid: Grid::new(GRID.0, GRID.1, snaps) };
    let pad = planet.pad.as_ref().map_or(Spherical::from_degrees(0.0, 0.0).to_cartesian(), Coordinates::direction);
    let mut handles = vec![globe.point("pad".into(), content.text("editor.pad"), vec!["pad".into()], pad)];
    for (index, site) in planet.sites.iter().enumerate() {
        let name = site.name.as_ref().or(content.get(&site.site).map(|kind| &kind.name)).unwrap_or(&site.id);
        let handle = globe.item("sites", index, name, &site.at);
        let gates = site.gates.iter().enumerate().take(MOST_POINTS).map(|(index, gate)| {
            let path = handle.path.field("gates").item(index);
            globe.point(path.clone(), content.say("editor.gate", &[("n", &(index + 1))]), vec![path], gate.direction())
        });
        handles.extend(gates.chain([handle.clone()]));
    }
    let land = planet.landscape.clone().unwrap_or_default();
    let word = |id: &str| content.text(&format!("editor.add.{}", id.to_lowercase())).to_owned();
    handles
        .extend(land.pads.iter().enumerate().map(|(index, it)| globe.item("landscape.pads", index, &it.name, &it.at)));
    for (index, it) in land.crossings.iter().enumerate() {
        handles.push(globe.item("landscape.crossings", index, format!("{:?}", it.kind), &it.at));
    }
    for (index, it) in land.mires.iter().enumerate() {
        let handle = globe.item("landscape.mires", index, "", &it.at).with_outline(globe.ring(&it.at, it.radius), true);
        handles.push(handle.with_size("radius", it.radius, 0.5));
    }
    for (index, it) in land.props.iter().enumerate() {
        let handle = globe.item("landscape.props", index, "", &it.at).with_heading("heading", it.heading, globe.grid);
        handles.push(handle.with_size("scale", it.scale, 0.05));
    }
    for (kind, at) in &land.spots {
        let path = ValuePath::from("landscape.spots").then(Step::Key(quoted(kind.as_str())));
        handles.push(globe.point(path.clone(), kind.as_str(), vec![path], at.direction()));
    }
    let rivers = land.rivers.iter().map(|it| (&it.through, Some(it.width))).collect::<Vec<_>>();
    let ridges = land.ridges.iter().map(|it| (&it.through, Some(it.width))).collect();
    let roads = land.roads.iter().map(|it| (&it.through, Some(it.width))).collect();
    let fences = land.fences.iter().map(|it| (&it.through, None)).collect();
    for (kind, lines) in [("river", rivers), ("ridge", ridges), ("road", roads), ("fence", fences)] {
        for (index, (through, width)) in lines.into_iter().enumerate().take(MOST_POINTS) {
            handles.extend(globe.line(&format!("landscape.{kind}s"), index, &word(kind), through, width));
        }
    }
    Board::new(Ground::Globe(globe.radius), globe.grid, handles)
}

pub(super) fn stamps(planet: &Planet, chosen: &ValuePath, content: &Content) -> Vec<Stamp> {
    let is_race = |site: &Site| matches!(site.activity, Activity::Race(_));
    let mut kinds = Vec::from_iter(content.all::<Site>());
    kinds.sort_by_key(|(id, site)| (id.as_str() != VILLAGE, !is_race(site), site.villagers == 0));
    let mut stamps = Vec::new();
    for (id, site) in kinds {
        let (thing, id) = (Thing::of::<Site>(id.as_str()), quoted(id.as_str()));
        let change = Change::append(&"sites".into(), format!("(id: {id}, site: {id}, at: {NOWHERE})"));
        // Villagers live only where there is a landscape.
        let before = Vec::from_iter(
            (site.villagers > 0 && planet.landscape.is_none()).then(|| Change::Set("landscape".into(), "()".into())),
        );
        let stamp =
            Stamp::new("sites", &thing.to_string(), content, Picture::Of(thing.clone()), always(before, change));
        stamps.push(Stamp { label: site.name.clone(), then: is_race(site).then(|| "gate".into()), ..stamp });
    }

    let is_a_race = |site: &SitePlacement| content.get(&site.site).is_some_and(|kind| is_race(kind));
    let races = planet
        .sites
        .iter()
        .enumerate()
        .filter(|(_, site)| is_a_race(site))
        .map(|(index, _)| ValuePath::from("sites").item(index));
    let gates = races.max_by_key(|race| chosen.starts_with(race)).map(|race| race.field("gates"));
    let gate = gates.map(|list| Change::append(&list, NOWHERE)).ok_or("editor.needs_race");
    let adding = |group, id, picture, change: Result<Change, &'static str>| {
        Stamp::new(group, id, content, picture, move |_| Ok(Addition { before: Vec::new(), change: change.clone()? }))
            .again()
    };
    let after_races = stamps.iter().rposition(|stamp| stamp.then.is_some()).map_or(0, |index| index + 1);
    stamps.insert(after_races, adding("sites", "gate", Picture::Gate, gate));
    stamps.push(adding("land", "point", Picture::Trail, next_point(planet, chosen).ok_or("editor.needs_line")));
    stamps.extend(content.all::<Model>().map(|(id, _)| {
        let (thing, value) =
            (Thing::of::<Model>(id.as_str()), format!("(model: {}, at: {NOWHERE})", quoted(id.as_str())));
        Stamp::listed("props", thing.to_string(), id.as_str(), Picture::Of(thing), "landscape.props".into(), value)
    }));
    stamps
}

/// What leads the chosen line on. One that has just been put down is drawn out, rather than given a third point.
fn next_point(planet: &Planet, chosen: &ValuePath) -> Option<Change> {
    let ([Step::Field(_), Step::Field(list), Step::Item(index), ..], Some(land)) = (&**chosen, &planet.landscape)
    else {
        return None;
    };
    let through = match list.as_str() {
        "rivers" => &land.rivers.get(*index)?.through,
        "ridges" => &land.ridges.get(*index)?.through,
        "roads" => &land.roads.get(*index)?.through,
        "fences" => &land.fences.get(*index)?.through,
        _ => return None,
    };
    let field = chosen.prefix(3).field("through");
    Some(match &through[..] {
        [a, b] if a.direction().angle_between(b.direction()) < STUB.to_radians() => {
            Change::Set(field.item(1), NOWHERE.into())
        }
        _ => Change::append(&field, NOWHERE),
    })
}
