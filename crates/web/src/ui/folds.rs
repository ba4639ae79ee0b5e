//! A folded `<details>` with thousands of elements in it stays empty until the reader opens it.

use ashlab_charts::markup::Node;
use web_sys::Element;

const MAX_FOLDED_NODES: usize = 1500;

/// Where an element is: its position in its parent, that one's in its own, and so on down from the top.
/// The DOM is patched by position, so whatever is there keeps the state that the reader gave it.
pub(crate) type NodePath = Vec<usize>;

pub(crate) fn path_to(element: &Element) -> NodePath {
    let position = |element: &Element| {
        std::iter::successors(element.previous_element_sibling(), Element::previous_element_sibling).count()
    };
    let line = std::iter::successors(Some(element.clone()), |element| element.parent_element());
    let mut path: NodePath = line.map(|element| position(&element)).collect();
    path.pop();
    path.reverse();
    path
}

/// `path` leads to `node`. Returns the number of nodes that are left.
pub(crate) fn empty_large_folds(node: &mut Node, path: &mut NodePath, opened: &[NodePath]) -> usize {
    let mut count = 1;
    for (position, child) in node.children.iter_mut().enumerate() {
        path.push(position);
        count += empty_large_folds(child, path, opened);
        path.pop();
    }
    if count <= MAX_FOLDED_NODES || node.tag != "details" || node.get("open").is_some() || opened.contains(path) {
        return count;
    }
    node.children.iter_mut().filter(|child| child.tag != "summary").for_each(|child| child.children.clear());
    node.attributes.push(("data-emptied", String::new()));
    node.children.len()
}
