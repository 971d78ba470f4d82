//! Checks a user's WGSL, and words its faults in the user's own terms.

use std::sync::Arc;

use naga::valid::{Capabilities, FunctionError, ValidationError, ValidationFlags, Validator};

use crate::Error;

/// Joins `wgsl` to the `harness` that calls its function `signature`. The whole is checked here,
/// because an error on a borrowed device would go to the host's handler.
pub(super) fn compile(harness: &str, wgsl: &str, signature: &str) -> Result<Arc<str>, Error> {
    // The user's code comes last, so that an unclosed block cannot run on into the harness.
    let wgsl = wgsl.trim_start_matches('\u{feff}').trim_end();
    let program = format!("{harness}{wgsl}");
    let line_of = |spans: &mut dyn Iterator<Item = naga::Span>| {
        let users = spans.filter_map(|span| span.to_range()).filter(|at| at.start >= harness.len());
        let narrowest = users.min_by_key(|at| at.len())?;
        Some(program.get(harness.len()..narrowest.start)?.matches('\n').count() as u32 + 1)
    };
    // A fault that lies in the harness alone is in its call to the user's function.
    let no_function =
        || Error::Shader { line: None, message: format!("it must define {signature}") };
    let refusal = |line, message: &str| Error::Shader { line, message: message.replace('\n', " ") };

    let module = naga::front::wgsl::parse_str(&program).map_err(|fault| {
        let line = line_of(&mut fault.labels().map(|(span, _)| span));
        line.map_or_else(no_function, |_| refusal(line, fault.message()))
    })?;
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::empty());
    validator.validate(&module).map_err(|fault| {
        match (line_of(&mut fault.spans().map(|(span, _)| *span)), fault.as_inner()) {
            (None, ValidationError::Function { name, .. }) if name.starts_with("pixelstage_") => {
                no_function()
            }
            (line, fault) => refusal(line, &in_wgsl_terms(fault)),
        }
    })?;
    let (globals, overrides) = (&module.global_variables, &module.overrides);
    let bindings = globals.iter().filter(|(_, global)| global.binding.is_some());
    let declared = bindings.map(|(handle, _)| globals.get_span(handle));
    match line_of(&mut declared.chain(overrides.iter().map(|(it, _)| overrides.get_span(it)))) {
        None => Ok(program.into()),
        line => Err(refusal(line, "it declares a binding or an override; use uniforms.values")),
    }
}

/// The validator speaks of its own numbered handles, and prints types as Rust's structs.
fn in_wgsl_terms(fault: &ValidationError) -> String {
    if let ValidationError::Function {
        name, source: FunctionError::InvalidReturnType { .. }, ..
    } = fault
    {
        return format!("`{name}` does not return the type that it declares");
    }
    let first: &dyn std::error::Error = fault;
    let deepest = std::iter::successors(Some(first), |cause| cause.source()).last();
    let mut text = deepest.unwrap_or(first).to_string();
    if text.contains("naga::valid::Capabilities") {
        return "it uses a type or function that not every backend has".into();
    }
    for (kind, width, scalar) in
        [("Float", 4, "f32"), ("Sint", 4, "i32"), ("Uint", 4, "u32"), ("Bool", 1, "bool")]
    {
        let printed = format!("Scalar {{ kind: {kind}, width: {width} }}");
        text = text.replace(&format!("Scalar({printed})"), scalar);
        let sizes = [("Bi", 2), ("Tri", 3), ("Quad", 4)];
        for (size, n) in sizes {
            let vector = format!("Vector {{ size: {size}, scalar: {printed} }}");
            text = text.replace(&vector, &format!("vec{n}<{scalar}>"));
            for (rows, m) in sizes {
                let matrix =
                    format!("Matrix {{ columns: {size}, rows: {rows}, scalar: {printed} }}");
                text = text.replace(&matrix, &format!("mat{n}x{m}<{scalar}>"));
            }
        }
    }
    let is_handle = |word: &&str| {
        let inner = word.trim_start_matches("Some(").trim_end_matches([')', ',', '.']);
        inner
            .strip_prefix('[')
            .and_then(|it| it.strip_suffix(']'))
            .is_some_and(|it| it.parse::<u32>().is_ok())
    };
    let words: Vec<_> = text.split(' ').filter(|word| !is_handle(word)).collect();
    words.join(" ").replace("(of type", "(a value of type")
}
