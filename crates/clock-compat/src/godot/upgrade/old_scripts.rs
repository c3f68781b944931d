//! Takes the old add-on's scripts out of a scene or resource, along with all that only they used.

use std::collections::HashMap;
use std::rc::Rc;

use super::new_classes::successor;
use super::rewriter::{External, Rewriter, externals};
use crate::error::Error;
use crate::godot::script::is_in_add_on_folder;
use crate::godot::text_format::document::Document;
use crate::godot::text_format::syntax::Section;
use crate::godot::text_format::value::Value;

/// Godot 4.4 and later note in this which script a node or resource was created from.
const CUSTOM_TYPE: &str = "metadata/_custom_type_script";

impl Rewriter<'_> {
    pub(super) fn refers_to_add_on(&self, document: &Document) -> Result<bool, Error> {
        Ok(externals(self.project, document)?.iter().any(|external| {
            is_in_add_on_folder(&external.reference)
                || self.add_on.owns_external(document, &external.id)
        }))
    }

    /// Comes after every object has been converted.
    pub(super) fn remove_old_scripts(&mut self, document: &Rc<Document>) -> Result<(), Error> {
        let project = self.project;
        let (scripts, others): (Vec<External>, Vec<External>) = externals(project, document)?
            .into_iter()
            .partition(|external| self.add_on.owns_external(document, &external.id));
        let by_id: HashMap<&str, &str> =
            scripts.iter().map(|it| (&*it.id, &*it.reference)).collect();

        // The position and line of each section that had one of them, and which.
        let mut bared: Vec<(usize, usize, &str)> = Vec::new();
        for section in document.sections(&["node", "resource", "sub_resource"])? {
            let section = section?;
            let script = section.property("script").map(|it| document.value(it));
            if let Some(Ok(Value::External(id))) = script
                && let Some(reference) = by_id.get(&*id)
            {
                self.remove_script(document, &section);
                bared.push((section.position, section.line, reference));
            }
        }
        let draft = self.draft(document);
        for script in &scripts {
            let class = project
                .script_class(&script.reference, &document.path)
                .class();
            // `Object` can hold the nodes as well as the resources that have no successor.
            draft.replace_script(&script.id, class.and_then(successor).unwrap_or("Object"));
            draft.remove_section(script.position);
        }
        draft.remove_orphans()?;

        let lost: Vec<External> = others
            .into_iter()
            .filter(|it| draft.has_section(it.position) && is_in_add_on_folder(&it.reference))
            .filter(|it| project.resolve(&it.reference, &document.path).is_err())
            .collect();
        bared.retain(|(position, ..)| draft.has_section(*position));
        for file in lost {
            let message = "is the old add-on's, and is missing or behind a link; replace it, or \
                this file will not load";
            self.report
                .warn(&document.place(file.line), file.reference, message);
        }
        for (position, line, reference) in bared {
            if !self.converted.contains(&(document.path.clone(), position)) {
                let message = "has no counterpart, so this object has lost its script; its \
                    values are still in the file, until Godot saves it";
                self.report.warn(&document.place(line), reference, message);
            }
        }
        Ok(())
    }

    fn remove_script(&mut self, document: &Rc<Document>, section: &Section) {
        let position = section.position;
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
