//! A slip in a key or a value is refused, and never answered with the default.
