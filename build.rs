//! Gives the extension the docstrings of its stubs, so that `help()` and an editor show one text.
//!
//! It writes the macro `docstring!`, which has a rule for each name that a stub documents:
//!
//! ```text
//! #[doc = docstring!(Region.size)]
//! #[doc = docstring!(batch.region_size)]
//! ```
//!
//! A name that no stub documents is thus a compile error.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

const QUOTES: &str = "\"\"\"";
/// Each stub, and what its names begin with.
const STUBS: [(&str, &str); 3] = [("__init__", ""), ("batch", "batch."), ("tasks", "tasks.")];

/// Each docstring of a formatted stub, without its indent, after the dotted name that it follows.
fn docstrings(stub: &str) -> Vec<(String, String)> {
    let (mut found, mut outer, mut name) = (Vec::new(), "", String::new());
    let mut lines = stub.lines();
    while let Some(line) = lines.next() {
        let code = line.trim_start();
        let indent = line.len() - code.len();
        if let Some(rest) = code.strip_prefix("class ").or(code.strip_prefix("def ")) {
            let own = rest.split(['(', ':']).next().unwrap_or(rest);
            if indent == 0 {
                (outer, name) = (own, own.to_owned());
            } else {
                name = format!("{outer}.{own}");
            }
        } else if let Some(first) = code.strip_prefix(QUOTES) {
            let mut text = first.to_owned();
            while !text.ends_with(QUOTES) {
                let next = lines.next().expect("a docstring must end");
                text.push('\n');
                text.push_str(next.get(indent..).unwrap_or(""));
            }
            let text = text.trim_end_matches(QUOTES).trim_end();
            found.push((name.clone(), text.to_owned()));
        }
    }
    found
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_PYTHON").is_none() {
        return Ok(());
    }
    let mut rules = String::new();
    for (stub, prefix) in STUBS {
        let path = format!("python/gridaudit/_native/{stub}.pyi");
        println!("cargo::rerun-if-changed={path}");
        for (name, text) in docstrings(&fs::read_to_string(path)?) {
            writeln!(rules, "({prefix}{name}) => {{ {text:?} }};")?;
        }
    }
    let path = Path::new(&env::var("OUT_DIR")?).join("docstring.rs");
    fs::write(path, format!("macro_rules! docstring {{\n{rules}}}\n"))?;
    Ok(())
}
