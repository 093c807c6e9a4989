//! Well-known text, in the dialects of GDAL and Esri and in that of ISO 19162.

use ghostline_core::text::{lines, offset};

use super::projection::{Method, Projection};
use super::{CellUnit, Description, Ellipsoid, HeightUnit, Length, simplified};

const PROJECTED: &[&str] = &["PROJCS", "PROJCRS", "PROJECTEDCRS"];
const LOCAL: &[&str] = &["LOCAL_CS", "ENGCRS", "ENGINEERINGCRS"];
const GEOGRAPHIC: &[&str] = &["GEOGCS", "GEOGCRS", "GEOGRAPHICCRS", "GEODCRS", "GEODETICCRS"];
const VERTICAL: &[&str] = &["VERT_CS", "VERTCS", "VERTCRS", "VERTICALCRS"];
const UNIT: &[&str] = &["UNIT", "LENGTHUNIT", "ANGLEUNIT"];
/// Real systems nest about seven deep.
const DEEPEST: usize = 32;

/// `KEYWORD[value, …, CHILD[…], …]`.
#[derive(Default)]
struct Node<'text> {
    keyword: &'text str,
    /// Names without their quotes, numbers and bare words.
    values: Vec<&'text str>,
    children: Vec<Node<'text>>,
}

/// The well-known text in `text`, without any title or remark above it.
pub fn within(text: &str) -> Option<&str> {
    let roots =
        [PROJECTED, LOCAL, GEOGRAPHIC, VERTICAL, &["COMPD_CS", "COMPOUNDCRS", "BOUNDCRS"]].concat();
    let is_start = |line: &&str| {
        let keyword = line.split(['[', '(']).next().unwrap_or(line).trim();
        roots.iter().any(|root| root.eq_ignore_ascii_case(keyword))
    };
    lines(text).find(is_start).map(|line| text[offset(text, line)..].trim())
}

pub fn describe(text: &str) -> Option<Description> {
    // Esri writes a vertical system after the horizontal one, with nothing around the two.
    let all = Node::parse("", &mut within(text)?, 0)?;
    let mut description = Description::default();
    let horizontal = all.find(&[PROJECTED, LOCAL, GEOGRAPHIC].concat());
    if let Some(system) = horizontal {
        description.ellipsoid = system.ellipsoid().unwrap_or_default();
        if system.is(GEOGRAPHIC) {
            let radians = system.unit_size();
            description.cell_unit = CellUnit::of_degrees(radians.map_or(1.0, f64::to_degrees));
        } else {
            description.cell_unit = CellUnit::of_metres(system.unit_size());
            description.projection = system.projection().unwrap_or_default();
        }
    }
    let third_axis = || horizontal?.children(&["AXIS"]).find(|axis| axis.points(&["up", "down"]));
    let vertical = all.find(VERTICAL).or_else(third_axis);
    if let Some(system) = vertical {
        description.height_unit = HeightUnit::from(system.unit_size().and_then(Length::of_size));
        let is_down = |it: &Node<'_>| {
            it.points(&["down"]) || (it.name() == "Direction" && it.number(1) == Some(-1.0))
        };
        description.counts_down = is_down(system) || system.children.iter().any(is_down);
    }
    horizontal.or(vertical).map(|_| description)
}

impl<'text> Node<'text> {
    /// Reads up to the bracket that closes a node, or at `depth` 0 to the end of the text.
    fn parse(keyword: &'text str, rest: &mut &'text str, depth: usize) -> Option<Self> {
        let mut node = Self { keyword, ..Self::default() };
        loop {
            *rest = rest.trim_start_matches(|it: char| it.is_whitespace() || it == ',');
            if rest.is_empty() {
                return (depth == 0).then_some(node);
            } else if let Some(after) = rest.strip_prefix([']', ')']) {
                *rest = after;
                return Some(node);
            } else if let Some(quoted) = rest.strip_prefix('"') {
                let value;
                (value, *rest) = quoted.split_once('"')?;
                node.values.push(value);
                continue;
            }
            let end = rest.find(['[', '(', ']', ')', ',', '"']).unwrap_or(rest.len());
            let (word, after) = rest.split_at(end);
            *rest = after.strip_prefix(['[', '(']).unwrap_or(after);
            if rest.len() == after.len() {
                node.values.push(word.trim());
            } else if depth < DEEPEST {
                node.children.push(Self::parse(word.trim(), rest, depth + 1)?);
            } else {
                return None;
            }
        }
    }

    fn is(&self, keywords: &[&str]) -> bool {
        keywords.iter().any(|keyword| keyword.eq_ignore_ascii_case(self.keyword))
    }

    fn children(&self, keywords: &[&str]) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(|child| child.is(keywords))
    }

    /// The first node in reading order, at any depth, that has one of `keywords`.
    fn find(&self, keywords: &[&str]) -> Option<&Self> {
        // These describe a way to another system, and not the map's own.
        let mut own =
            self.children.iter().filter(|it| !it.is(&["TARGETCRS", "ABRIDGEDTRANSFORMATION"]));
        own.find_map(|child| if child.is(keywords) { Some(child) } else { child.find(keywords) })
    }

    fn name(&self) -> &str {
        self.values.first().copied().unwrap_or_default()
    }

    fn number(&self, index: usize) -> Option<f64> {
        self.values.get(index)?.parse().ok()
    }

    /// Whether this is an axis with one of these `directions`.
    fn points(&self, directions: &[&str]) -> bool {
        let is_it = |own: &&str| directions.iter().any(|it| it.eq_ignore_ascii_case(own));
        self.is(&["AXIS"]) && self.values.last().is_some_and(is_it)
    }

    /// The size, in metres or radians, of this node's own unit, or else that of its first axis.
    fn unit_size(&self) -> Option<f64> {
        let Some(unit) = self.children(UNIT).next() else {
            return self.children(&["AXIS"]).next()?.unit_size();
        };
        let size = unit.values.iter().skip(1).find_map(|it| it.parse().ok());
        size.or_else(|| Length::called(unit.name()).map(|it| it.0))
    }

    fn ellipsoid(&self) -> Option<Ellipsoid> {
        let shape = self.find(&["SPHEROID", "ELLIPSOID"])?;
        Ellipsoid::new(shape.number(1)? * shape.unit_size().unwrap_or(1.0), shape.number(2)?)
    }

    fn projection(&self) -> Option<Projection> {
        let conversion = self.children(&["CONVERSION"]).next().unwrap_or(self);
        let name = conversion.children(&["PROJECTION", "METHOD"]).next()?.name();
        let mut projection = Projection::of(Method::called(name));
        if projection.method == Method::Mercator && Method::is_web_mercator(self.name()) {
            projection.method = Method::WebMercator;
        }
        // In the older dialects a parameter has no unit of its own, and takes the system's.
        let system_radians = self.find(GEOGRAPHIC).and_then(Self::unit_size);
        for parameter in conversion.children(&["PARAMETER"]) {
            let Some(value) = parameter.number(1) else { continue };
            let metres = value * parameter.unit_size().or(self.unit_size()).unwrap_or(1.0);
            let degrees =
                value * parameter.unit_size().or(system_radians).map_or(1.0, f64::to_degrees);
            match &*simplified(parameter.name()) {
                name if name.contains("scalefactor") => projection.scale = Some(value),
                // Every dialect gives the angle on the grid, if at all, after the azimuth on the ground.
                name if ["azimuth", "rectified", "planerotation"]
                    .iter()
                    .any(|it| name.contains(it)) =>
                {
                    projection.skew = degrees
                }
                name if name.contains("easting") => projection.easting = metres,
                name if name.contains("northing") => projection.northing = metres,
                "standardparallel2" | "latitudeof2ndstandardparallel" => {
                    projection.parallels[1] = Some(degrees)
                }
                name if name.contains("standardparallel") => {
                    projection.parallels[0] = Some(degrees)
                }
                name if name.starts_with("latitudeof") => projection.origin_latitude = degrees,
                _ => {}
            }
        }
        // GDAL's dialect gives this one's latitude of true scale as that of its origin.
        if name.eq_ignore_ascii_case("Polar_Stereographic") {
            projection.parallels[0].get_or_insert(projection.origin_latitude);
        }
        Some(projection)
    }
}
