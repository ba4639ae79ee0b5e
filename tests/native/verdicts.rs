//! A verdict is true, on systems that no preset was written for.
