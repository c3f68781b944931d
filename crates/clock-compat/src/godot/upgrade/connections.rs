//! Lists the signal connections that relied on the old add-on's scripts. They stay in the copy.

use std::collections::HashMap;
use std::rc::Rc;

use super::new_classes::{PROCESS_SWITCHES, has_member, is_node_member, successor};
use super::rewriter::Rewriter;
use crate::error::Error;
use crate::godot::object::Object;
use crate::godot::text_format::document::Document;

impl<'a> Rewriter<'a> {
    /// `nodes` are the scene's hosts and cycles, with those of its instances.
    pub(super) fn report_connections(
        &mut self,
        document: &Rc<Document>,
        nodes: &[Object<'a>],
    ) -> Result<(), Error> {
        let nodes: HashMap<&str, &Object<'a>> =
            nodes.iter().map(|it| (it.node_path(), it)).collect();
        for section in document.sections(&["connection"])? {
            let section = &section?;
            for (end, kind) in [("from", "signal"), ("to", "method")] {
                let path = document.attribute(section, end)?;
                let member = document.attribute(section, kind)?;
                let node = match nodes.get(&*path) {
                    Some(node) => Some((*node).clone()),
                    None => self.node_at(document, &path),
                };
                if let Some(problem) = node.and_then(|node| self.lack_of(&node, &member, kind)) {
                    let message = format!("{path} {problem}; connect it anew, or remove it");
                    let place = document.place(section.line);
                    self.report
                        .warn(&place, format_args!("{kind} {member}"), message);
                }
            }
        }
        Ok(())
    }

    /// A node that cannot be followed into its scene has nothing to do with time, or else that
    /// scene's own error is reported.
    fn node_at(&self, document: &Rc<Document>, path: &str) -> Option<Object<'a>> {
        let section = document.find("node", path).ok()??;
        let node = Object::new(self.project, document, &section).ok()?;
        node.with_instanced_scenes().ok()
    }

    fn lack_of(&self, node: &Object<'_>, member: &str, kind: &str) -> Option<String> {
        let class = node
            .class()
            .filter(|class| !self.add_on.is_namesake(*class));
        match class.and_then(successor) {
            Some("TimeHost") if PROCESS_SWITCHES.contains(&member) => Some(format!(
                "is now a TimeHost, where {member} has no effect on the clocks: drive_mode controls them"
            )),
            _ if is_node_member(member) => None,
            Some(class) if has_member(class, member) => None,
            Some(_) if self.add_on.members_of(node).contains(member) => None,
            Some(class) => Some(format!("is now a {class}, which has no such {kind}")),
            None if self.add_on.owns_script_of(node) => Some(format!(
                "has lost its script, and perhaps this {kind} with it"
            )),
            None => None,
        }
    }
}
