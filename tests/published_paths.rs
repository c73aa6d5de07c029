//! A* against published answers.

use crate::support::maps::maps;
use farhaul_nav::Search;

#[test]
#[ignore = "needs FARHAUL_MAPS; scripts/test includes it when that is set"]
fn every_query_gives_the_published_length() {
    let (maps, mut search) = (maps().expect("FARHAUL_MAPS is set"), Search::default());
    assert!(!maps.is_empty());
    for map in maps {
        let grid = map.grid();
        assert!(!map.queries.is_empty());
        for (start, goal, published) in map.queries {
            let length = search.find(&grid, start, goal).unwrap();
            assert!(
                (length - published).abs() <= 1e-5 * published,
                "{}: {start} to {goal} is {published}, not {length}",
                map.name
            );
        }
    }
}
