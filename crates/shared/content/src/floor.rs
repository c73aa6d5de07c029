//! A station's rooms and furniture, as a floor to walk on.

use crate::{Content, Furnishing, Station};
use farhaul_loader::Catalog;
use farhaul_math::turned;
use farhaul_nav::{Floor, Polygon};

impl Furnishing {
    /// Where nobody can stand.
    pub fn footprint(&self, content: &Content) -> Option<Polygon> {
        self.footprint_in(&content.catalog)
    }

    pub(crate) fn footprint_in(&self, catalog: &Catalog) -> Option<Polygon> {
        let outline = catalog.get(&self.prop)?.footprint.polygon();
        Some(Polygon::new(outline.points().iter().map(|&corner| self.at + turned(corner, self.heading)).collect()))
    }
}

impl Station {
    /// The oracle for where people may stand.
    pub fn floor(&self, content: &Content) -> Floor {
        self.floor_in(&content.catalog, |_| true)
    }

    pub(crate) fn floor_in(&self, catalog: &Catalog, is_there: fn(&Furnishing) -> bool) -> Floor {
        let whole = self.size.filter(|_| self.rooms.is_empty()).map(|size| Polygon::rect(0.0, 0.0, size.x, size.y));
        let buildings = self.buildings.iter().map(|building| building.shape.polygon());
        Floor::new(
            self.rooms.iter().map(|room| room.shape.polygon()).chain(whole).collect(),
            buildings
                .chain(self.props.iter().filter(|prop| is_there(prop)).filter_map(|prop| prop.footprint_in(catalog)))
                .collect(),
        )
    }
}
