//! The ways in which numbers of unknown form might be read.

use crate::{AngleUnit, AxisMap, Convention, EulerOrder, Form, Importer, Program, Route, Target};

/// One way to read the unknown numbers, as the arguments of a conversion into the known form.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Candidate {
    /// The form of the unknown numbers.
    pub from: Form,
    /// The known form, and any inversion, route or camera needed to reach it.
    pub target: Target,
}

impl Candidate {
    /// How much has to be said. Programs that are named alone come before spelled-out forms' maps.
    pub(super) fn complexity(&self) -> usize {
        let moved = |map: AxisMap| {
            map.to_string()
                .split(',')
                .zip(["x", "y", "z"])
                .map(|(new, old)| {
                    usize::from(!new.ends_with(old)) + usize::from(new.starts_with('-'))
                })
                .sum::<usize>()
        };
        let route = match self.target.route {
            None => 0,
            Some(Route::Importer(_)) => 6,
            Some(Route::Maps { world, body }) => {
                10 + moved(world) + body.map_or(0, |body| 10 + moved(body))
            }
        };
        let words = usize::from(self.from.program().is_some())
            + usize::from(self.from.names_encoding())
            + usize::from(self.from.unit().is_some() && self.from.program().is_some());
        words + route + 4 * usize::from(self.target.invert) + 3 * usize::from(self.target.camera)
    }
}

/// Forms that name no program.
fn plain_forms() -> impl Iterator<Item = String> + Clone {
    let angled = EulerOrder::ALL
        .map(|order| order.to_string())
        .into_iter()
        .chain(["rotvec", "axis-angle"].map(String::from));
    let with_units = angled.flat_map(|word| [format!("{word}:deg"), format!("{word}:rad")]);
    ["xyzw", "wxyz", "matrix-rows", "matrix-cols"].map(String::from).into_iter().chain(with_units)
}

fn resolved(words: impl Iterator<Item = String>) -> impl Iterator<Item = (Form, Convention)> {
    words
        .filter_map(|words| words.parse::<Form>().ok())
        .filter_map(|form| Some((form, form.resolve().ok()?)))
}

fn both_ways(from: Form, convention: Convention, target: Target) -> [(Candidate, Convention); 2] {
    [false, true]
        .map(|invert| (Candidate { from, target: Target { invert, ..target } }, convention))
}

/// Every program's own forms, and plain forms in the known space, by the rule or an importer's route.
pub(super) fn named(known: Convention) -> impl Iterator<Item = (Candidate, Convention)> {
    let of_program = |program: &'static Program| {
        let other_unit = if program.unit() == Some(AngleUnit::Radians) { "deg" } else { "rad" };
        let orders =
            EulerOrder::ALL.into_iter().take(6).map(|order| format!(":euler-{}", order.letters()));
        let angled = std::iter::once(String::new())
            .chain(orders)
            .flat_map(move |words| [words.clone(), format!("{words}:{other_unit}")]);
        let forms = resolved(
            angled
                .chain([":quat", ":matrix", ":rotvec"].map(String::from))
                .map(move |words| format!("{program}{words}")),
        );
        let mut seen = Vec::new();
        forms.filter(move |(_, convention)| {
            !seen.contains(&convention.encoding) && {
                seen.push(convention.encoding);
                true
            }
        })
    };
    let space = known.space_name();
    let in_known_space = resolved(plain_forms().map(move |words| format!("{space}:{words}")));
    let target = Target::from(known.form());
    let routes = Importer::ALL.iter().map(|importer| Some(Route::Importer(importer))).chain([None]);
    let targets: Vec<Target> = routes
        .flat_map(|route| [false, true].map(|camera| Target { route, camera, ..target }))
        .collect();
    let is_relevant = move |from: &Convention, other: &Target| {
        *other == target || (known.names_space() && from.program != known.program)
    };
    let forms = in_known_space.chain(Program::ALL.iter().flat_map(of_program));
    forms.flat_map(move |(form, from)| {
        targets
            .clone()
            .into_iter()
            .filter(move |other| is_relevant(&from, other))
            .flat_map(move |other| both_ways(form, from, other))
    })
}

/// Plain forms through every axis map: one for both world and body, or a `separate` one for each.
pub(super) fn mapped(
    known: Convention,
    separate: bool,
) -> impl Iterator<Item = (Candidate, Convention)> {
    let mut routes: Vec<Route> = Vec::new();
    for world in AxisMap::all() {
        if separate {
            let bodies = AxisMap::all()
                .filter(|body| *body != world && !body.is_mirror() && !world.is_mirror());
            routes.extend(bodies.map(|body| Route::Maps { world, body: Some(body) }));
        } else if world != AxisMap::IDENTITY {
            routes.push(Route::Maps { world, body: known.space.is_camera_only().then_some(world) });
        }
    }
    // DirectXMath has no space of its own, and supplies slots in which the middle turn comes first.
    let words = plain_forms().chain(["directx:deg", "directx:rad"].map(String::from));
    let form = known.form();
    resolved(words).flat_map(move |(from, convention)| {
        routes.clone().into_iter().flat_map(move |route| {
            both_ways(from, convention, Target { route: Some(route), ..form.into() })
        })
    })
}
