//! Takes the old add-on's scripts out of a scene or resource, along with all that only they used.

use std::collections::HashMap;
use std::rc::Rc;

use super::new_classes::successor;
use super::rewriter::{External, Rewriter, externals};
use crate::godot::script::is_in_add_on_folder;
use crate::godot::text_format::document::Document;
use crate::godot::text_format::mentions::mentions;
use crate::godot::text_format::value::Value;

/// Godot 4.4 and later note in this which script a node or resource was created from.
const CUSTOM_TYPE: &str = "metadata/_custom_type_script";

impl Rewriter<'_> {
    pub(super) fn refers_to_add_on(&self, document: &Document) -> bool {
        externals(self.project, document).any(|external| {
            is_in_add_on_folder(&external.reference)
                || self.add_on.owns_external(document, &external.id)
        })
    }

    fn old_scripts_in(&self, document: &Document) -> Vec<External> {
        externals(self.project, document)
            .filter(|external| self.add_on.owns_external(document, &external.id))
            .collect()
    }

    /// Comes after every object has been converted.
    pub(super) fn remove_old_scripts(&mut self, document: &Rc<Document>) {
        let scripts = self.old_scripts_in(document);
        let by_id: HashMap<&str, &str> =
            scripts.iter().map(|it| (&*it.id, &*it.reference)).collect();
        let types = by_id.iter().map(|(id, reference)| {
            let class = self.project.script_class(reference, &document.path).class();
            // `Object` can hold the nodes as well as the resources that have no successor.
            (*id, class.and_then(successor).unwrap_or("Object"))
        });
        let types: HashMap<&str, &str> = types.collect();

        let mut bared: Vec<(usize, &str)> = Vec::new();
        for (position, section) in document.sections.iter().enumerate() {
            let script = section.property("script").map(|it| document.value(it));
            if let Some(Ok(Value::External(id))) = script
                && let Some(reference) = by_id.get(&*id)
            {
                self.remove_script(document, position);
                bared.push((position, reference));
            }
            for value in self.draft(document).values_mut(position) {
                replace_scripts(value, &types);
            }
        }
        let project = self.project;
        let draft = self.draft(document);
        for script in &scripts {
            draft.remove_section(script.position);
        }
        draft.remove_orphans();

        let remaining = externals(project, document).filter(|it| draft.has_section(it.position));
        let lost: Vec<External> = remaining
            .filter(|it| is_in_add_on_folder(&it.reference))
            .filter(|it| project.resolve(&it.reference, &document.path).is_err())
            .collect();
        bared.retain(|(position, _)| draft.has_section(*position));
        for file in lost {
            let place = document.place(document.sections[file.position].line);
            let message = "is the old add-on's, and is missing or behind a link; replace it, or \
                this file will not load";
            self.report.warn(&place, file.reference, message);
        }
        for (position, reference) in bared {
            if !self.converted.contains(&(document.path.clone(), position)) {
                let place = document.place(document.sections[position].line);
                let message = "has no counterpart, so this object has lost its script; its \
                    values are still in the file, until Godot saves it";
                self.report.warn(&place, reference, message);
            }
        }
    }

    fn remove_script(&mut self, document: &Rc<Document>, position: usize) {
        let section = &document.sections[position];
        let draft = self.draft(document);
        draft.remove(position, CUSTOM_TYPE);
        if section.tag == "node" && section.attribute("type").is_none() {
            // An override must still undo the script of the scene that it comes from.
            draft.set(position, "script", "null");
        } else {
            draft.remove(position, "script");
        }
        if section.tag == "resource" {
            draft.remove_attribute(0, "script_class");
        }
    }
}

/// Where an old script gave the type of a list's elements, its successor does.
fn replace_scripts(value: &mut String, types: &HashMap<&str, &str>) {
    let (mut new, mut copied) = (String::new(), 0);
    for mention in mentions(value) {
        if let Some(class) = types
            .get(&*mention.id)
            .filter(|_| mention.tag == "ext_resource")
        {
            new += &value[copied..mention.range.start];
            new += if mention.is_type { class } else { "null" };
            copied = mention.range.end;
        }
    }
    value.replace_range(..copied, &new);
}
