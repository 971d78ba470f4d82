//! The `golden` commands: list a run's failures, accept them, and delete stale references.

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::process::Command;

use pixelstage::testing::{Pending, Review};

use crate::arguments::WrongCall;

#[derive(clap::Args)]
#[group(id = "golden")]
pub struct Arguments {
    #[command(subcommand)]
    task: Task,
    /// The folder of references, which is the only one that is written
    #[arg(long, global = true, value_name = "FOLDER", default_value = "tests/golden")]
    references: PathBuf,
    /// The folder that the tests wrote their failures to, here or in CI
    #[arg(long, global = true, value_name = "FOLDER", default_value = "target/golden")]
    failures: PathBuf,
}

#[derive(clap::Subcommand)]
enum Task {
    /// List the pictures that failed and are not accepted yet
    List,
    /// Store failed pictures as their references
    Accept {
        /// A file such as walk@switch@30.png, or the start of some up to an @ or a /, such as walk
        #[arg(conflicts_with = "all")]
        names: Vec<String>,
        /// Every one
        #[arg(long)]
        all: bool,
    },
    /// Run every test of the workspace, and if all pass, delete the references that none used
    Prune {
        /// Only list them
        #[arg(long)]
        dry_run: bool,
        /// The cargo features to test with, in place of all
        #[arg(long, value_name = "LIST")]
        features: Option<String>,
    },
}

pub fn run(Arguments { task, references, failures }: &Arguments) -> anyhow::Result<()> {
    let review = Review::new(references, failures);
    let pending = || {
        anyhow::ensure!(
            failures.join("records").is_dir(),
            "{} has no record of a test run: run the tests, or name their folder with --failures",
            failures.display()
        );
        let (pending, others) = (review.pending()?, review.other_folders()?);
        for folder in others {
            writeln!(
                stdout(),
                "for the failures in {folder:?}, name that folder with --references"
            )?;
        }
        if pending.is_empty() {
            writeln!(stdout(), "nothing is waiting for {}", references.display())?;
        }
        Ok(pending)
    };
    match task {
        Task::List => pending()?
            .iter()
            .try_for_each(|it| Ok(writeln!(stdout(), "{}.png: {}", it.name(), it.summary())?)),
        Task::Accept { names, all: false } if names.is_empty() => {
            Err(WrongCall("give --all, or names from `pixelstage golden list`".into()).into())
        }
        Task::Accept { names, all } => accept(&review, &pending()?, names, *all),
        Task::Prune { dry_run, features } => prune(&review, features.as_deref(), *dry_run),
    }
}

fn is_called(pending: &Pending, name: &str) -> bool {
    let rest = pending.name().strip_prefix(name.trim_end_matches('/'));
    name.strip_suffix(".png") == Some(pending.name())
        || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['@', '/']))
}

fn accept(review: &Review, pending: &[Pending], names: &[String], all: bool) -> anyhow::Result<()> {
    if let Some(name) = names.iter().find(|name| !pending.iter().any(|it| is_called(it, name))) {
        return Err(WrongCall(format!(
            "no failure is called {name:?}: see `pixelstage golden list`"
        ))
        .into());
    }
    let mut refused = Vec::new();
    for chosen in pending.iter().filter(|it| all || names.iter().any(|name| is_called(it, name))) {
        match review.accept(chosen) {
            // A closed pipe must not leave the rest undone.
            Ok(reference) => drop(writeln!(stdout(), "stored {}", reference.display())),
            Err(refusal) => refused.push(refusal.to_string()),
        }
    }
    anyhow::ensure!(refused.is_empty(), "{}", refused.join("; "));
    Ok(())
}

/// It runs the tests itself, since nothing that they leave behind shows that a run was complete.
fn prune(review: &Review, features: Option<&str>, dry_run: bool) -> anyhow::Result<()> {
    let features = features.map_or("--all-features".into(), |list| format!("--features={list}"));
    let tests = [&[][..], &["--tests", "--", "--ignored"]].map(|rest| {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo
            .args(["test", "--workspace", "--quiet", &features])
            .args(rest)
            .stdout(std::io::stderr());
        cargo
    });
    let stale = review.stale_after(tests)?;
    if stale.is_empty() {
        writeln!(stdout(), "every reference is in use")?;
    }
    for file in stale {
        if !dry_run {
            std::fs::remove_file(&file)
                .map_err(|error| anyhow::anyhow!("cannot delete {}: {error}", file.display()))?;
        }
        let _ =
            writeln!(stdout(), "{} {}", if dry_run { "stale:" } else { "deleted" }, file.display());
    }
    Ok(())
}
