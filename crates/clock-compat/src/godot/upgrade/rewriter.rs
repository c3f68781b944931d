//! The edits that both generations need: giving an object its new class, and referring to it.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;
use std::rc::Rc;

use super::new_classes::successor;
use super::old_add_on::OldAddOn;
use crate::add_on::drive_mode::{DRIVE_MODES, set_drive_mode_from};
use crate::error::Error;
use crate::godot::object::{BOOKKEEPING, Object};
use crate::godot::project::Project;
use crate::godot::text_format::document::{Document, ObjectId};
use crate::godot::text_format::draft::{Draft, quoted};
use crate::place::Place;
use crate::report::Report;

/// The stored properties of Godot's `Node`.
const NODE_PROPERTIES: [&str; 9] = [
    "auto_translate_mode",
    "editor_description",
    "physics_interpolation_mode",
    "process_mode",
    "process_physics_priority",
    "process_priority",
    "process_thread_group",
    "process_thread_group_order",
    "process_thread_messages",
];

pub(super) struct Rewriter<'a> {
    pub(super) project: &'a Project,
    pub(super) add_on: &'a OldAddOn<'a>,
    pub(super) report: Report,
    pub(super) drafts: BTreeMap<PathBuf, Draft>,
    /// The sections of the objects that have their new class.
    pub(super) converted: HashSet<ObjectId>,
    /// Lines that live on in the copy, though settings have no place for them.
    pub(super) carried_over: HashSet<Place>,
    /// The id under which the first file refers to the second.
    external_ids: HashMap<(PathBuf, PathBuf), String>,
}

/// A resource in the copy.
#[derive(Clone)]
pub(super) struct Handle {
    pub(super) document: Rc<Document>,
    pub(super) section: usize,
    /// A file's main resource has none.
    sub_resource_id: Option<String>,
}

impl Handle {
    pub(super) fn of(resource: &Object<'_>) -> Result<Self, Error> {
        let (document, section) = (resource.document(), resource.section());
        let id = document.attribute(section, "id")?;
        Ok(Self {
            document: Rc::clone(document),
            section: resource.id().1,
            sub_resource_id: (section.tag == "sub_resource").then_some(id),
        })
    }

    pub(super) fn id(&self) -> ObjectId {
        (self.document.path.clone(), self.section)
    }
}

impl<'a> Rewriter<'a> {
    pub(super) fn new(project: &'a Project, add_on: &'a OldAddOn<'a>, report: Report) -> Self {
        Self {
            project,
            add_on,
            report,
            drafts: BTreeMap::new(),
            converted: HashSet::new(),
            carried_over: HashSet::new(),
            external_ids: HashMap::new(),
        }
    }

    pub(super) fn draft(&mut self, document: &Rc<Document>) -> &mut Draft {
        let draft = self.drafts.entry(document.path.clone());
        draft.or_insert_with(|| Draft::new(document))
    }

    /// Sets a property in the last section that acts on an object.
    pub(super) fn set(&mut self, object: &Object<'_>, key: &str, value: &str) {
        self.draft(object.document()).set(object.id().1, key, value);
    }

    pub(super) fn remove(&mut self, object: &Object<'_>, keys: &[&str]) {
        for key in keys {
            self.draft(object.document()).remove(object.id().1, key);
        }
    }

    pub(super) fn add_resource(
        &mut self,
        document: &Rc<Document>,
        class: &str,
    ) -> Result<Handle, Error> {
        let (section, id) = self.draft(document).add_sub_resource(class)?;
        Ok(Handle {
            document: Rc::clone(document),
            section,
            sub_resource_id: Some(id),
        })
    }

    pub(super) fn set_on(&mut self, resource: &Handle, key: &str, value: &str) {
        let draft = self.draft(&resource.document);
        draft.set(resource.section, key, value);
    }

    /// The value by which `from` refers to a resource. One within another file is out of reach.
    pub(super) fn refer(
        &mut self,
        from: &Rc<Document>,
        resource: &Handle,
    ) -> Result<Option<String>, Error> {
        let file = &resource.document;
        Ok(match (&resource.sub_resource_id, file.path == from.path) {
            (Some(id), true) => Some(format!("SubResource({})", quoted(id))),
            (None, false) => {
                let key = (from.path.clone(), file.path.clone());
                if !self.external_ids.contains_key(&key) {
                    let id = match self.stated_id(from, file)? {
                        Some(id) => id,
                        None => self
                            .draft(from)
                            .add_ext_resource(&format!("res://{}", file.name))?,
                    };
                    self.external_ids.insert(key.clone(), id);
                }
                Some(format!("ExtResource({})", quoted(&self.external_ids[&key])))
            }
            _ => None,
        })
    }

    /// Returns whether the resource is within the node's reach.
    pub(super) fn set_reference(
        &mut self,
        node: &Object<'_>,
        key: &str,
        resource: &Handle,
    ) -> Result<bool, Error> {
        let reference = self.refer(node.document(), resource)?;
        Ok(reference.map(|it| self.set(node, key, &it)).is_some())
    }

    fn stated_id(&self, from: &Document, file: &Document) -> Result<Option<String>, Error> {
        let mut externals = externals(self.project, from)?.into_iter();
        let leads_there = |reference: &str| {
            let path = self.project.resolve(reference, &from.path);
            path.is_ok_and(|path| path == file.path)
        };
        let external = externals.find(|external| leads_there(&external.reference));
        Ok(external.map(|external| external.id))
    }

    /// Gives an object its new class, and removes the properties that only the old script had.
    /// Those in `known` are the caller's to deal with. Returns false if this was done before.
    pub(super) fn retype(&mut self, object: &Object<'_>, known: &[&str]) -> Result<bool, Error> {
        let Some(class) = object.class().and_then(successor) else {
            return Ok(false);
        };
        if !self.converted.insert(object.id()) {
            return Ok(false);
        }
        self.converted.extend(object.layers().map(|it| it.id()));
        let keeps_script = !self.add_on.owns_script_of(object);
        let (document, position) = object.location();
        match object.section().tag.as_str() {
            "node" => self.retype_node(object, class)?,
            "resource" => self.draft(document).set_attribute(0, "type", class),
            _ => self.draft(document).set_attribute(position, "type", class),
        }
        let script = object.script_path();
        let outcome = if keeps_script {
            "is the built-in class, with your script"
        } else {
            "is the built-in class"
        };
        let old_class = object.class().map(|it| format!("{it:?}"));
        self.report.change(
            &object.place(),
            old_class.unwrap_or_default(),
            class,
            outcome,
        );
        let is_missing = self.project.resolve(&script, &document.path).is_err();
        if keeps_script && is_missing && !script.is_empty() {
            let message = format!("is not in the project; supply it, as `extends {class}`");
            self.report
                .warn(&object.place_of("script"), script, message);
        }
        self.settle_the_rest(object, known, keeps_script);
        Ok(true)
    }

    /// Godot takes a node's class from the scene that makes it, whichever gives it its script.
    fn retype_node(&mut self, node: &Object<'_>, class: &str) -> Result<(), Error> {
        let mut layers = node.layers();
        let Some(maker) = layers.find(|layer| layer.section().attribute("type").is_some()) else {
            let message = format!("comes from a model, so add a {class} beside it by hand");
            self.report.warn(&node.place(), node.node_path(), message);
            return Ok(());
        };
        let (document, position) = maker.location();
        let old_type = document.attribute(maker.section(), "type")?;
        if old_type != "Node" {
            let message = format!(
                "was a {old_type}, but a {class} is a plain Node; move what needs a {old_type} \
                    to another node"
            );
            self.report.warn(&maker.place(), "type", message);
        }
        self.draft(document).set_attribute(position, "type", class);
        Ok(())
    }

    /// A property that is not known may be one that the game's own script declares.
    fn settle_the_rest(&mut self, object: &Object<'_>, known: &[&str], keeps_script: bool) {
        let is_host = object.class().and_then(successor) == Some("TimeHost");
        for layer in object.layers() {
            for field in &layer.section().properties {
                let (key, place) = (field.key.as_str(), layer.document().place(field.line));
                if known.contains(&key) || BOOKKEEPING.contains(&key) {
                    continue;
                }
                if is_host && matches!(key, "process_priority" | "process_physics_priority") {
                    let message = "has no effect now: clocks move before any node is processed";
                    self.report.warn(&place, key, message);
                } else if keeps_script
                    || NODE_PROPERTIES.contains(&key)
                    || key.starts_with("metadata/")
                {
                    self.carried_over.insert(place);
                } else {
                    self.remove(&layer, &[key]);
                    let message = "has no counterpart, and was left out";
                    self.report.warn(&place, object.label(key), message);
                }
            }
        }
    }

    /// The new host stores only `drive_mode`. Each section is rewritten alone, so the last to
    /// state either property still decides.
    pub(super) fn store_drive_mode(&mut self, host: &Object<'_>) -> Result<(), Error> {
        const FLAG: &str = "auto_increment_time";
        for layer in host.layers() {
            let modes = (layer.count("drive_mode")?, layer.flag(FLAG)?);
            let places = (&layer.place_of("drive_mode"), &layer.place_of(FLAG));
            let mut settings = clock_host::HostSettings::new();
            if modes != (None, None) {
                set_drive_mode_from(modes, places, &mut settings, &mut self.report)?;
            }
            let stated = settings.drive_mode();
            if let Some(number) = DRIVE_MODES.iter().position(|it| Some(*it) == stated) {
                let (document, position) = layer.location();
                if !layer.has("drive_mode") {
                    self.draft(document).rename(position, FLAG, "drive_mode");
                }
                self.set(&layer, "drive_mode", &number.to_string());
            }
            self.remove(&layer, &[FLAG]);
        }
        Ok(())
    }
}

/// One `[ext_resource]`.
pub(super) struct External {
    pub(super) position: usize,
    pub(super) line: usize,
    pub(super) id: String,
    pub(super) reference: String,
}

pub(super) fn externals(project: &Project, document: &Document) -> Result<Vec<External>, Error> {
    let sections = document.sections(&["ext_resource"])?;
    let externals = sections.flatten().filter_map(|section| {
        let id = document.attribute(&section, "id").ok()?;
        Some(External {
            position: section.position,
            line: section.line,
            reference: project.external_path(document, &id).ok()?,
            id,
        })
    });
    Ok(externals.collect())
}
