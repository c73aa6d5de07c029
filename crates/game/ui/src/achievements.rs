//! What the courier has to show, for the journal's record and the card at the story's end.

use farhaul_content::Content;
use farhaul_core::{Holdings, Lanes, Settlement};

/// The settlements that are more than they began as.
pub(crate) fn grown(holdings: &Holdings) -> impl Iterator<Item = &Settlement> {
    holdings.settlements().filter(|it| it.reached().len() > 1)
}

/// The name of each finished structure, and of each beacon that was lit in space.
pub(crate) fn built<'a>(
    holdings: &'a Holdings,
    lanes: &'a Lanes,
    content: &'a Content,
) -> impl Iterator<Item = &'a str> {
    let standing = holdings.structures().filter(|it| it.is_finished()).filter_map(|it| content.get(&it.kind));
    let beacons = lanes.iter().filter(|it| it.is_built).map(|_| content.text("record.beacons"));
    standing.map(|it| it.name.as_str()).chain(beacons)
}
