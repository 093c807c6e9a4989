//! What GDAL records in XML about a band of heights, inside a GeoTIFF or in an `.aux.xml` beside any map.

use ghostline_core::table::number;
use roxmltree::{Document, Node};

use crate::scaling::Scaling;

/// Each part is there only if the file says it.
#[derive(Clone, Debug, Default)]
pub struct Band {
    pub scale: Option<f64>,
    pub offset: Option<f64>,
    pub unit: Option<String>,
    pub nodata: Option<f64>,
}

/// What an `.aux.xml` says of a map.
pub struct Auxiliary {
    pub projection: Option<String>,
    pub transform: Option<[f64; 6]>,
    pub band: Band,
}

fn text_of(node: Node<'_, '_>) -> Option<String> {
    Some(node.text()?.trim().to_owned()).filter(|text| !text.is_empty())
}

pub fn child_text(parent: Node<'_, '_>, name: &str) -> Option<String> {
    parent.children().find(|child| child.has_tag_name(name)).and_then(text_of)
}

impl Band {
    fn new([scale, offset, unit, nodata]: [Option<String>; 4]) -> Self {
        // A scale that is no number becomes NaN, and so gets the map refused.
        let [scale, offset] = [scale, offset].map(|it| Some(number(&it?).unwrap_or(f64::NAN)));
        Self { scale, offset, unit, nodata: nodata.and_then(|it| number(&it)) }
    }

    /// From the `<Item>`s of a GeoTIFF's metadata.
    pub fn of_items(items: &str) -> Result<Self, roxmltree::Error> {
        let xml = format!("<Items>{items}</Items>");
        let document = Document::parse(&xml)?;
        let item = |role| {
            document.descendants().find(|it| it.attribute("role") == Some(role)).and_then(text_of)
        };
        Ok(Self::new([item("scale"), item("offset"), item("unittype"), None]))
    }

    /// With `others` for what this one does not say.
    pub fn or(self, others: Self) -> Self {
        Self {
            scale: self.scale.or(others.scale),
            offset: self.offset.or(others.offset),
            unit: self.unit.or(others.unit),
            nodata: self.nodata.or(others.nodata),
        }
    }

    pub fn scaling(&self) -> Option<Scaling> {
        let scaling =
            Scaling { scale: self.scale.unwrap_or(1.0), offset: self.offset.unwrap_or(0.0) };
        (scaling != Scaling::NONE).then_some(scaling)
    }
}

impl Auxiliary {
    pub fn parse(xml: &str) -> Result<Self, roxmltree::Error> {
        Ok(Self::of(Document::parse(xml)?.root_element(), "PAMRasterBand"))
    }

    /// A VRT says the same things, in a band of another name.
    pub fn of(dataset: Node<'_, '_>, band: &str) -> Self {
        let transform = child_text(dataset, "GeoTransform").and_then(|text| {
            let numbers: Option<Vec<f64>> =
                text.split(',').map(|it| it.trim().parse().ok()).collect();
            numbers?.try_into().ok()
        });
        let band = dataset.children().find(|child| child.has_tag_name(band));
        let parts =
            ["Scale", "Offset", "UnitType", "NoDataValue"].map(|name| child_text(band?, name));
        Self { projection: child_text(dataset, "SRS"), transform, band: Band::new(parts) }
    }
}

/// The `<Item>`s of `metadata` that have a role, except for these `roles`. Those that have none are
/// statistics and the like, which do not stay true of a filled map.
pub fn items_except(metadata: &str, roles: &[&str]) -> String {
    let items = metadata.split_inclusive("</Item>").filter_map(|it| Some(&it[it.find("<Item")?..]));
    let has_role = |item: &str, role: &str| item.contains(&format!(" role=\"{role}"));
    items
        .filter(|item| has_role(item, "") && !roles.iter().any(|role| has_role(item, role)))
        .collect()
}

/// An `<Item>` about the first band. Its `value` must be free of XML's marks.
pub fn item(role: &str, value: impl std::fmt::Display) -> String {
    format!("<Item name=\"{}\" sample=\"0\" role=\"{role}\">{value}</Item>", role.to_uppercase())
}
