//! `barrow check`.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::output::{self, count};
use super::report::{self, Format, Part};
use super::{FAULT, TROUBLE, files, walk};
use crate::authoring::check::{Policy, Selector, check};
use crate::syntax::Severity;

#[derive(clap::Args)]
pub(super) struct Options {
    /// Files, folders, or `-` for standard input [default: .]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How to print the diagnostics
    #[arg(long, default_value = "human")]
    format: Format,
    /// Fail on this warning, or with `warnings` on any
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = Selector::to_deny)]
    deny: Vec<Selector>,
    /// Leave out this warning, or with `warnings` all
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = Selector::to_allow)]
    allow: Vec<Selector>,
}

/// What one file adds to the report.
struct Checked {
    part: Part,
    errors: usize,
    warnings: usize,
}

pub(super) fn run(options: &Options) -> anyhow::Result<u8> {
    let policy = Policy { allow: options.allow.clone(), deny: options.deny.clone() };
    let colour = output::stdout_has_colour();
    let (paths, mut trouble) = walk::files(&options.paths, &walk::DUNGEONS);
    let check_one = |path: &PathBuf| check_file(path, &policy, options.format, colour);
    // Starting threads takes longer than checking a small file.
    let results: Vec<_> = if paths.len() > 1 {
        paths.par_iter().map(check_one).collect()
    } else {
        paths.iter().map(check_one).collect()
    };

    let (mut parts, mut errors, mut warnings) = (Vec::new(), 0, 0);
    for result in results {
        match result {
            Ok(checked) => {
                parts.push(checked.part);
                errors += checked.errors;
                warnings += checked.warnings;
            }
            Err(error) => trouble.push(error),
        }
    }
    let checked = parts.len();
    output::print(options.format.join(parts))?;
    trouble.iter().for_each(output::complain);
    if options.format == Format::Human && checked > 0 {
        output::note(summary(checked, errors, warnings));
    }
    Ok(if !trouble.is_empty() {
        TROUBLE
    } else if errors > 0 {
        FAULT
    } else {
        0
    })
}

fn check_file(
    path: &Path,
    policy: &Policy,
    format: Format,
    colour: bool,
) -> anyhow::Result<Checked> {
    let (model, _) = files::read_model(path)?;
    let found = check(&model, policy);
    let with = |severity| found.iter().filter(|diagnostic| diagnostic.severity == severity).count();
    let file = report::File::new(files::name(path), model.tree.text(), &found);
    Ok(Checked {
        part: format.render(&file, colour),
        errors: with(Severity::Error),
        warnings: with(Severity::Warning),
    })
}

fn summary(files: usize, errors: usize, warnings: usize) -> String {
    let found = match (errors, warnings) {
        (0, 0) => "no faults".into(),
        (_, 0) => count(errors, "error"),
        (0, _) => count(warnings, "warning"),
        _ => format!("{} and {}", count(errors, "error"), count(warnings, "warning")),
    };
    format!("Checked {}: {found}.\n", count(files, "file"))
}
