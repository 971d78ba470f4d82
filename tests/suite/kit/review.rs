//! The `golden` commands.

use std::fs;

use pixelstage::Image;
use pixelstage::testing::{Golden, Mismatch, Review};

use super::{Project, picture};
use crate::common::{again_as, assert_refused, assert_same, role, succeed};

const NAMES: [&str; 4] = ["menu", "menu/title", "walk", "-new"];

/// A project with the usual folders, after a run in which each of `NAMES` failed.
fn after_failures() -> Option<Project> {
    if role().is_some() {
        NAMES.iter().for_each(|name| {
            drop(Golden::new("tests/golden").mask((0, 7, 12, 1)).check(name, &picture(1)))
        });
        return None;
    }
    let project = with_references();
    succeed(again_as("run").current_dir(project.path("")));
    Some(project)
}

fn with_references() -> Project {
    let project = Project::new();
    fs::create_dir_all(project.path("tests/golden/menu")).unwrap();
    NAMES[..3].iter().for_each(|name| picture(0).save(reference(&project, name)).unwrap());
    project
}

fn reference(project: &Project, name: &str) -> std::path::PathBuf {
    project.path(&format!("tests/golden/{name}.png"))
}

fn accepted(project: &Project) -> Vec<&'static str> {
    NAMES
        .into_iter()
        .filter(|name| Image::load(reference(project, name)) == Ok(picture(1)))
        .collect()
}

#[test]
fn failures_are_listed_and_accepted_with_no_second_run() {
    let Some(project) = after_failures() else { return };
    let changed = "differs in 84 pixels, within 12x7 at 0,0";
    let listed = format!(
        "-new.png: new, 12x8\nmenu.png: {changed}\nmenu/title.png: {changed}\nwalk.png: {changed}\n"
    );
    assert_eq!(succeed(&mut project.command("golden list")), listed);
    assert_refused(&mut project.command("golden accept"), 2, &["--all"]);
    assert_refused(&mut project.command("golden accept walk men"), 2, &["\"men\""]);
    assert_refused(
        &mut project.command("golden list --failures nowhere"),
        1,
        &["nowhere", "--failures"],
    );
    assert!(accepted(&project).is_empty());
    succeed(&mut project.command("golden accept menu.png"));
    assert_eq!(accepted(&project), ["menu"]);
    succeed(&mut project.command("golden accept menu"));
    assert_eq!(succeed(&mut project.command("golden list")).lines().count(), 2);
    succeed(&mut project.command("golden accept --all"));
    assert_eq!(accepted(&project), NAMES);
    assert!(succeed(&mut project.command("golden list")).starts_with("nothing"));
}

#[test]
fn a_downloaded_folder_is_accepted_unless_the_reference_has_moved_on() {
    let Some(ci) = after_failures() else { return };
    let project = with_references();
    fs::rename(ci.path("target/golden"), project.path("download")).unwrap();
    let before = project.files("download");
    picture(2).save(reference(&project, "walk")).unwrap();
    let other =
        succeed(&mut project.command("golden accept --all --failures download --references art"));
    assert!(other.contains("\"tests/golden\"") && !project.path("art").exists(), "{other}");
    assert_refused(
        &mut project.command("golden accept --all --failures download"),
        1,
        &["walk.png", "changed since"],
    );
    assert_eq!(accepted(&project), ["menu", "menu/title", "-new"]);
    assert_same(&Image::load(reference(&project, "walk")).unwrap(), &picture(2));
    assert_eq!(project.files("download"), before);
}

#[cfg(unix)]
#[test]
fn nothing_outside_the_references_is_written_whatever_the_failures_say() {
    use std::os::unix::fs::symlink;
    let Some(project) = after_failures() else { return };
    let note = fs::read_dir(project.path("target/golden/records/folders"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    let folder = project.path("target/golden").join(note.file_name());
    fs::create_dir(project.path("private")).unwrap();
    picture(0).save(project.path("private/title.png")).unwrap();
    for name in ["..", "a\\..\\b", "c:d", "UP"] {
        picture(1).save(folder.join(format!("{name}.actual.png"))).unwrap();
    }
    symlink(project.path("private/title.png"), folder.join("linked.actual.png")).unwrap();
    symlink(project.path("private"), folder.join("deep")).unwrap();
    fs::remove_dir_all(project.path("tests/golden/menu")).unwrap();
    symlink(project.path("private"), project.path("tests/golden/menu")).unwrap();
    let before = project.files("");
    assert_refused(&mut project.command("golden accept --all"), 1, &["title.png", "link"]);
    assert_same(&Image::load(project.path("private/title.png")).unwrap(), &picture(0));
    fs::remove_file(reference(&project, "-new")).unwrap();
    fs::write(note.path(), "private").unwrap();
    succeed(&mut project.command("golden accept --all"));
    assert_eq!(project.files(""), before);
}

#[test]
fn references_are_stale_only_after_a_whole_run_that_passed() {
    if let Some(name) = role() {
        let golden = Golden::new("tests/golden").failures_to(format!("elsewhere/{name}"));
        golden.assert(&name, &picture(0));
        return assert_eq!(golden.stale(), Ok(Vec::new()));
    }
    let project = with_references();
    picture(0).save(project.path("tests/golden/Notes.png")).unwrap();
    let stale_after = |folder: &str, names: &[&str]| {
        Review::new(project.path(folder), "unused").stale_after(names.iter().map(|name| {
            let mut test = again_as(name);
            test.current_dir(project.path("")).env("PIXELSTAGE_UPDATE", "1");
            test.stdout(std::process::Stdio::null());
            test
        }))
    };
    assert_eq!(
        stale_after("tests/golden", &["menu", "walk"]),
        Ok(vec![reference(&project, "menu/title")])
    );
    assert!(matches!(
        stale_after("tests/golden", &["menu", "missing"]),
        Err(Mismatch::PartialRun(_))
    ));
    assert!(matches!(stale_after("tests/golden/menu", &["walk"]), Err(Mismatch::PartialRun(_))));
}

#[cfg(unix)]
#[test]
fn prune_runs_every_test_and_deletes_only_if_all_pass() {
    use std::os::unix::fs::PermissionsExt;
    if let Some(arguments) = role() {
        let name = if arguments.contains("--ignored") { "walk" } else { "menu" };
        assert!(arguments.contains("--workspace") && arguments.contains("--all-features"));
        return Golden::new("tests/golden").assert(name, &picture(0));
    }
    // It stands in for cargo, and runs this test with cargo's arguments as its role.
    let (project, test) = (with_references(), again_as(""));
    let cargo = project.path("cargo");
    fs::write(
        &cargo,
        "#!/bin/sh\nPIXELSTAGE_TEST_ROLE=$* exec \"$PROGRAM\" --exact \"$TEST\" >/dev/null 2>&1\n",
    )
    .unwrap();
    fs::set_permissions(&cargo, fs::Permissions::from_mode(0o755)).unwrap();
    let prune = |flags: &str| {
        let mut command = project.command(&format!("golden prune {flags}"));
        command
            .env("CARGO", &cargo)
            .env("PROGRAM", test.get_program())
            .env("TEST", test.get_args().last().unwrap());
        command
    };
    assert_refused(&mut prune("--features some"), 1, &["did not all pass"]);
    assert_refused(&mut prune("walk"), 2, &["walk"]);
    assert_eq!(succeed(&mut prune("--dry-run")), "stale: tests/golden/menu/title.png\n");
    assert!(reference(&project, "menu/title").exists());
    assert_eq!(succeed(&mut prune("")), "deleted tests/golden/menu/title.png\n");
    assert_eq!(project.files("tests/golden"), ["menu.png", "walk.png"]);
}
