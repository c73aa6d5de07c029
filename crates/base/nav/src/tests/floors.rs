//! The oracle, the movement primitive and routes.

use crate::{Floor, NavMap, Polygon, Search};
use farhaul_math::{Rand, nose};
use glam::{Vec2, vec2};

fn polygon(points: &[(f32, f32)]) -> Polygon {
    Polygon::new(points.iter().map(|&point| point.into()).collect())
}

/// Follows a route with the primitive, and returns the distance walked.
fn walk(map: &NavMap, from: Vec2, to: Vec2, speed: f32) -> f32 {
    let route = map.route(&mut Search::default(), from, to).unwrap_or_else(|| panic!("no route from {from} to {to}"));
    let (mut at, mut walked) = (from, 0.0);
    for corner in route {
        while at != corner {
            let next = map.floor().step(at, corner, speed);
            assert!(next != at && walked < 1e5, "stuck at {at} on the way from {from} to {to}");
            assert!(next.distance(at) <= speed + 1e-3 && map.floor().contains(next));
            walked += next.distance(at);
            at = next;
        }
    }
    assert_eq!(at, to);
    walked
}

#[test]
fn the_point_test_handles_concave_shapes_edges_and_both_windings() {
    let mut corners = [(0., 0.), (10., 0.), (10., 10.), (6., 10.), (6., 4.), (4., 4.), (4., 10.), (0., 10.)];
    for _ in 0..2 {
        let cup = polygon(&corners);
        assert!([(2., 4.), (5., 2.), (5., 4.), (0., 0.), (10., 7.), (8., 10.)].iter().all(|&p| cup.contains(p.into())));
        assert!([(5., 7.), (5., 10.), (-1., 4.), (11., 0.)].iter().all(|&p| !cup.contains(p.into())));
        assert!(!cup.crosses_itself() && !cup.is_convex());
        corners.reverse();
    }
    assert!(polygon(&[(0., 0.), (9., 9.), (9., 0.), (0., 9.)]).crosses_itself());
}

#[test]
fn a_rooms_edge_is_floor_and_a_footprints_edge_blocks() {
    let floor = Floor::new(vec![Polygon::rect(0., 0., 100., 100.)], vec![Polygon::rect(40., 40., 20., 20.)]);
    assert!(floor.contains(vec2(100., 50.)) && !floor.contains(vec2(40., 50.)));
}

#[test]
fn the_primitive_is_normalised_stops_at_its_target_and_slides() {
    let floor = Floor::new(vec![Polygon::rect(0., 0., 100., 100.)], vec![]);
    assert_eq!(floor.step(vec2(10., 10.), vec2(40., 50.), 2.5), vec2(11.5, 12.));
    assert_eq!(floor.step(vec2(10., 10.), vec2(11., 10.), 2.5), vec2(11., 10.));
    assert_eq!(floor.step(vec2(10., 99.), vec2(40., 139.), 2.5), vec2(11.5, 99.));
    assert_eq!(floor.step(vec2(99., 10.), vec2(129., 50.), 2.5), vec2(99., 12.));
    assert_eq!(floor.step(vec2(10., 100.), vec2(90., 100.), 2.5), vec2(12.5, 100.));
}

#[test]
fn no_step_crosses_a_hair_thin_wall() {
    let gap = Floor::new(vec![Polygon::rect(0., 0., 50., 50.), Polygon::rect(50.001, 0., 50., 50.)], vec![]);
    let screen = Floor::new(vec![Polygon::rect(0., 0., 100., 50.)], vec![Polygon::rect(50., -1., 0.001, 52.)]);
    for floor in [gap, screen] {
        assert_eq!(floor.step(vec2(49., 9.), vec2(90., 9.), 2.5), vec2(49., 9.));
        assert_eq!(NavMap::new(floor).route(&mut Search::default(), vec2(9., 9.), vec2(90., 9.)), None);
    }
}

#[test]
fn rooms_that_only_share_an_edge_are_one_space() {
    let rooms = vec![Polygon::rect(0., 0., 50., 50.), Polygon::rect(50., 30., 50., 150.)];
    assert!(walk(&NavMap::new(Floor::new(rooms, vec![])), vec2(9., 9.), vec2(60., 170.), 2.5) < 200.0);
}

#[test]
fn a_corridor_narrower_than_a_cell_is_routed_even_as_a_short_cut() {
    let mut rooms = vec![
        Polygon::rect(0., 0., 100., 900.),
        Polygon::rect(200., 0., 100., 900.),
        Polygon::rect(90., 50., 120., 1.5),
    ];
    for _ in 0..2 {
        let map = NavMap::new(Floor::new(rooms.clone(), vec![]));
        assert!(walk(&map, vec2(50., 20.), vec2(250., 90.), 2.5) < 400.0);
        rooms.push(Polygon::rect(0., 800., 300., 100.));
    }
}

#[test]
fn a_point_off_the_floor_gives_the_nearest_reachable_one() {
    let map = NavMap::new(Floor::new(vec![Polygon::rect(0., 0., 50., 50.), Polygon::rect(60., 0., 50., 50.)], vec![]));
    assert!(map.nearest_reachable(vec2(5., 5.), vec2(80., 20.)).distance(vec2(50., 20.)) < 1.0);
}

fn random_floor(rand: &mut Rand) -> Floor {
    let star = |rand: &mut Rand| {
        let (centre, corners) = (rand.in_disc(220.0), 5 + rand.below(8));
        Polygon::new((0..corners).map(|i| centre + nose(i as f32 / corners as f32) * rand.between(30., 220.)).collect())
    };
    let sliver = |rand: &mut Rand, width: f32| {
        let (from, along) = (rand.in_disc(250.0), nose(rand.random()));
        let (to, across) = (from + along * rand.between(50., 400.), along.perp() * width);
        Polygon::new(vec![from, to, to + across, from + across])
    };
    let rooms = vec![star(rand), star(rand), star(rand), sliver(rand, 3.0), Polygon::circle(rand.in_disc(300.), 70.)];
    Floor::new(rooms, vec![sliver(rand, 0.05), sliver(rand, 0.5), sliver(rand, 20.0)])
}

fn random_spot(rand: &mut Rand, floor: &Floor) -> Vec2 {
    std::iter::repeat_with(|| rand.in_disc(450.0)).find(|&point| floor.contains(point)).unwrap()
}

#[test]
fn on_random_floors_every_reachable_target_is_reached() {
    let mut rand = Rand::chacha(2);
    for _ in 0..200 {
        let map = NavMap::new(random_floor(&mut rand));
        for _ in 0..10 {
            let from = random_spot(&mut rand, map.floor());
            let to = map.nearest_reachable(from, rand.in_disc(450.0));
            walk(&map, from, to, *rand.choice(&[0.5, 2.5, 4.5]).unwrap());
        }
    }
}

#[test]
fn on_random_floors_blind_walkers_cross_no_wall_and_can_be_routed_home() {
    let mut rand = Rand::chacha(3);
    for _ in 0..100 {
        let map = NavMap::new(random_floor(&mut rand));
        let walls: Vec<_> = map.floor().area().grown(0.002).outlines().collect();
        let home = random_spot(&mut rand, map.floor());
        let mut at = home;
        for _ in 0..8 {
            let target = rand.in_disc(600.0);
            for _ in 0..80 {
                let next = map.floor().step(at, target, 4.5);
                assert!(map.floor().contains(next));
                assert!(walls.iter().all(|wall| wall.crossings(at, next).next().is_none()), "{at} to {next}");
                at = next;
            }
            walk(&map, at, home, 2.5);
        }
    }
}

#[test]
fn a_map_whose_footprints_have_changed_routes_as_a_new_one_does() {
    let (mut rand, mut search, mut bent) = (Rand::chacha(4), Search::default(), 0);
    for _ in 0..40 {
        let mut map = NavMap::new(random_floor(&mut rand));
        map.set_footprints(vec![map.floor().footprints()[2].clone(), Polygon::circle(rand.in_disc(200.0), 40.0)]);
        let new = NavMap::new(map.floor().clone());
        assert!(map.grid().cells().all(|cell| map.grid().is_free(cell) == new.grid().is_free(cell)));
        for _ in 0..10 {
            let [from, to] = [0; 2].map(|_| random_spot(&mut rand, map.floor()));
            let route = map.route(&mut search, from, to);
            assert_eq!(route, new.route(&mut search, from, to));
            bent += usize::from(route.is_some_and(|corners| corners.len() > 1));
        }
    }
    assert!(bent > 50);
}
