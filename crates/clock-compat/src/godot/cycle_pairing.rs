//! Pairs a 1.x time system with its day and night cycle.

use std::cmp::Reverse;
use std::path::PathBuf;

use super::class::Class;
use super::host;
use super::object::Object;
use super::project::Project;
use super::text_format::document::ObjectId;
use crate::error::Error;

/// Each time system among `objects`, with the cycle that fits it best.
pub(super) fn pair_systems<'o, 'a>(
    project: &Project,
    objects: &'o [Object<'a>],
) -> Result<Vec<(&'o Object<'a>, Option<&'o Object<'a>>)>, Error> {
    let of_class = |class| objects.iter().filter(move |it| it.class() == Some(class));
    let systems = of_class(Class::GameTimeSystem).count();
    let cycles = of_class(Class::DayNightCycleSystem).map(|cycle| Ok((cycle, Link::of(cycle)?)));
    let cycles = cycles.collect::<Result<Vec<_>, Error>>()?;
    let mut pairs = Vec::new();
    for system in of_class(Class::GameTimeSystem) {
        project
            .spend(cycles.len())
            .map_err(|error| error.at(&system.place()))?;
        let link = Link::of(system)?;
        let ranked = cycles
            .iter()
            .filter_map(|(cycle, other)| Some((link.distance(other, systems)?, *cycle)));
        let nearest = ranked.min_by_key(|(distance, _)| *distance);
        pairs.push((system, nearest.map(|(_, cycle)| cycle)));
    }
    Ok(pairs)
}

/// What ties a day and night cycle to its time system.
struct Link {
    /// The scene that it was found in, and then those that it comes from.
    files: Vec<PathBuf>,
    node_path: String,
    state: Option<ObjectId>,
    state_id: String,
}

impl Link {
    fn of(node: &Object<'_>) -> Result<Self, Error> {
        let state = node
            .child("time_state", Class::TimeState)?
            .map(|state| state.id());
        let sources = node.layers().map(|layer| layer.id().0);
        Ok(Self {
            files: [node.scene().path.clone()]
                .into_iter()
                .chain(sources)
                .collect(),
            node_path: node.node_path().into(),
            state,
            state_id: host::state_id(node)?,
        })
    }

    /// How loosely the two belong together, if they do. A script may have joined them where the
    /// files do not. The least distance is the best match: a shared time state counts first,
    /// then the outermost shared file, and then the nearest common ancestor.
    fn distance(&self, cycle: &Self, systems: usize) -> Option<impl Ord + Copy + use<>> {
        let shares_state = self.state.is_some() && self.state == cycle.state;
        let shared_file = self.files.iter().position(|file| *file == cycle.files[0]);
        let shares_file = shared_file.is_some();
        let ancestors = self.node_path.split('/').zip(cycle.node_path.split('/'));
        let shared_ancestors = ancestors
            .take_while(|(ours, theirs)| ours == theirs)
            .count();
        let may_be_joined =
            cycle.state.is_none() || (systems == 1 && self.state_id == cycle.state_id);
        (shares_state || (may_be_joined && (shares_file || systems == 1))).then_some((
            !shares_state,
            !shares_file,
            shared_file,
            Reverse(shared_ancestors),
        ))
    }
}
