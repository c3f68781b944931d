//! Which id and which component each growth of a clock has.

use std::sync::{Arc, LazyLock};

use clock_host::{CurrentStage, EventId, Rate, SpanParts, Stages};
use godot::obj::InstanceId;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::values::count_as_text;

/// The timekeeper's growths all have stages, so one that a script gave none has these.
pub(crate) static NO_STAGES: LazyLock<Stages> = LazyLock::new(|| {
    Stages::new([] as [(&str, SpanParts); 0], "(no stages)")
        .expect("one stage with a name is a list")
});

/// A stage goes by its name, which outlasts a patch that adds others. The default is no stage.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct KnownStage {
    pub(crate) name: String,
    #[serde(with = "count_as_text")]
    loops: u64,
}

impl From<CurrentStage<'_>> for KnownStage {
    fn from(stage: CurrentStage<'_>) -> Self {
        Self {
            name: stage.name().into(),
            loops: stage.loops(),
        }
    }
}

/// The `AgeingComponent` of a growth.
#[derive(Clone)]
pub(crate) struct Holder {
    pub(crate) node: InstanceId,
    pub(crate) stages: Option<Stages>,
    /// The rate with which it starts again.
    pub(crate) first_rate: Rate,
    pub(crate) is_in_tree: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Plot {
    /// Only a growth with an id is saved.
    pub(crate) id: Option<Arc<str>>,
    pub(crate) holder: Option<Holder>,
    /// Which of its clock's named stages it follows.
    pub(crate) stages_name: Option<String>,
    /// The last stage that a component was told of, if the growth may have gone on since.
    pub(crate) told: Option<KnownStage>,
    /// A load did not have its id, and nothing has happened to it since. Its component is most
    /// likely left over from the abandoned game, so the growth goes when that does.
    pub(crate) is_stray: bool,
}

#[derive(Default)]
pub(crate) struct Plots {
    by_growth: FxHashMap<EventId, Plot>,
    by_id: FxHashMap<Arc<str>, EventId>,
    by_node: FxHashMap<InstanceId, EventId>,
}

impl Plots {
    pub(crate) fn get(&self, growth: EventId) -> Option<&Plot> {
        self.by_growth.get(&growth)
    }

    pub(crate) fn with_id(&self, id: &str) -> Option<EventId> {
        self.by_id.get(id).copied()
    }

    pub(crate) fn of_node(&self, node: InstanceId) -> Option<EventId> {
        self.by_node.get(&node).copied()
    }

    /// In the order of planting.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (EventId, &Plot)> {
        let mut plots: Vec<_> = self
            .by_growth
            .iter()
            .map(|(&growth, plot)| (growth, plot))
            .collect();
        plots.sort_unstable_by_key(|&(growth, _)| growth);
        plots.into_iter()
    }

    /// In alphabetical order.
    pub(crate) fn ids(&self) -> impl Iterator<Item = &str> {
        let mut ids: Vec<&str> = self.by_id.keys().map(|id| &**id).collect();
        ids.sort_unstable();
        ids.into_iter()
    }

    pub(crate) fn put(&mut self, growth: EventId, plot: Plot) {
        if let Some(id) = &plot.id {
            self.by_id.insert(id.clone(), growth);
        }
        if let Some(holder) = &plot.holder {
            self.by_node.insert(holder.node, growth);
        }
        self.by_growth.insert(growth, plot);
    }

    pub(crate) fn take(&mut self, growth: EventId) -> Plot {
        let plot = self.by_growth.remove(&growth).unwrap_or_default();
        if let Some(id) = &plot.id {
            self.by_id.remove(id);
        }
        if let Some(holder) = &plot.holder {
            self.by_node.remove(&holder.node);
        }
        plot
    }

    /// For a change of anything but the id and the holder's node, by which plots are found.
    pub(crate) fn get_mut(&mut self, growth: EventId) -> Option<&mut Plot> {
        self.by_growth.get_mut(&growth)
    }

    pub(crate) fn edit<T>(&mut self, growth: EventId, change: impl FnOnce(&mut Plot) -> T) -> T {
        let mut plot = self.take(growth);
        let result = change(&mut plot);
        self.put(growth, plot);
        result
    }
}
