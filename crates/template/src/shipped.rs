//! The templates for the book's output blocks, built in. A page fetches the same files from `config/templates/`.

macro_rules! templates {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../../config/templates/", $name, ".jinja")))),*]
    };
}

/// Each name with its template. A lab's main block has the lab's name.
pub const SHIPPED: &[(&str, &str)] = templates![
    "feedback",
    "delay",
    "coupling",
    "coupling-csv",
    "scan",
    "scan-critical",
    "scan-warn",
    "region",
    "region-warn"
];
