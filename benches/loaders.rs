//! Times each loader.

fn main() {}
