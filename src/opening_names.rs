//! Openings by name and ECO code.
