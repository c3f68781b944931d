//! What kind of node the service has been given.

use godot::prelude::*;

use crate::memo::Memo;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Light3D,
    Light2D,
    CanvasModulate,
    CanvasItem,
    Node3D,
    WorldEnvironment,
    Other,
}

/// Each comes before the class that it extends.
const CLASSES: [(&str, Kind); 6] = [
    ("Light3D", Kind::Light3D),
    ("Light2D", Kind::Light2D),
    ("CanvasModulate", Kind::CanvasModulate),
    ("CanvasItem", Kind::CanvasItem),
    ("Node3D", Kind::Node3D),
    ("WorldEnvironment", Kind::WorldEnvironment),
];

/// Asking by a class's name is too slow for every frame, and Godot never uses an id twice.
static KINDS: Memo<InstanceId, Kind> = Memo::new();

impl Kind {
    pub(super) fn of<T: Inherits<Object>>(node: &Gd<T>) -> Self {
        KINDS.get(&node.instance_id_unchecked(), || {
            let node = node.upcast_ref::<Object>();
            let found = CLASSES.into_iter().find(|&(class, _)| node.is_class(class));
            found.map_or(Self::Other, |(_, kind)| kind)
        })
    }

    /// The properties that take a colour and an energy, if it can be painted.
    pub(super) const fn properties(self) -> Option<(&'static str, Option<&'static str>)> {
        match self {
            Self::Light3D => Some(("light_color", Some("light_energy"))),
            Self::Light2D => Some(("color", Some("energy"))),
            Self::CanvasModulate => Some(("color", None)),
            Self::CanvasItem => Some(("modulate", None)),
            Self::Node3D | Self::WorldEnvironment | Self::Other => None,
        }
    }
}
