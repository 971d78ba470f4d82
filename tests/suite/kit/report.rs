//! The HTML report of failures.

use std::process::Stdio;

use base64::prelude::{BASE64_STANDARD, Engine};
use pixelstage::Image;
use pixelstage::testing::Golden;

use super::{Project, picture};
use crate::common::{again_as, role};

fn titles(project: &Project) -> Vec<String> {
    let report = project.report();
    assert_eq!(report.matches("<section>").count(), report.matches("</section>").count());
    let titles = report.split("<h2>").skip(1).map(|rest| rest.split_once(" <small>").unwrap().0);
    let mut titles: Vec<String> = titles.map(String::from).collect();
    titles.sort();
    titles
}

fn pictures(project: &Project) -> Vec<Image> {
    let decode = |rest: &str| BASE64_STANDARD.decode(rest.split_once('\'').unwrap().0).unwrap();
    let report = project.report();
    report.split("base64,").skip(1).map(|rest| Image::from_png(&decode(rest)).unwrap()).collect()
}

#[test]
fn the_report_holds_its_own_pictures_and_only_the_latest() {
    let project = Project::new();
    project.store("a", &picture(0));
    let fail = |seed| drop(project.golden().check("a", &picture(seed)).unwrap_err());
    fail(1);
    let first = project.report().len();
    (2..=40).chain([20]).for_each(fail);
    let pictures = pictures(&project);
    assert_eq!((pictures.len(), &pictures[..2]), (3, &[picture(0), picture(20)][..]));
    let report = project.report();
    assert_eq!(report.matches("src=").count(), report.matches("src='data:").count());
    assert!(report.len() < 2 * first + 100, "reruns left it at {} bytes", report.len());
}

#[test]
fn names_and_paths_stay_text() {
    let project = Project::new();
    let golden = Golden::new(project.path("<u>")).failures_to(project.path("out")).updating(false);
    golden.check("<b>&'\"", &picture(0)).unwrap_err();
    assert_eq!(titles(&project), ["&#60;b&#62;&#38;&#39;&#34;"]);
    assert!(!project.report().contains("<u>") && project.report().contains("&#60;u&#62;"));
}

#[test]
fn an_entry_goes_when_its_test_passes_and_the_report_with_the_last() {
    let project = Project::new();
    for name in ["a", "b", "c"] {
        project.store(name, &picture(0));
        project.golden().check(name, &picture(1)).unwrap_err();
    }
    project.golden().assert("b", &picture(0));
    assert_eq!(titles(&project), ["a", "c"]);
    std::fs::remove_file(project.path("out/report.html")).unwrap();
    project.store("a", &picture(1));
    assert_eq!(titles(&project), ["c"]);
    project.golden().assert("c", &picture(0));
    assert!(project.files("out").iter().all(|file| file.starts_with("records")));
}

#[test]
fn two_folders_with_the_same_name_in_them_both_get_an_entry() {
    let project = Project::new();
    for (folder, seed) in [("one", 1), ("two", 2)] {
        let golden = Golden::new(project.path(folder)).failures_to(project.path("out"));
        golden.updating(false).check("a", &picture(seed)).unwrap_err();
    }
    assert_eq!(pictures(&project), [picture(1), picture(2)]);
}

#[test]
fn processes_add_and_remove_entries_at_once_and_none_is_lost() {
    if let Some(process) = role() {
        let golden = Golden::new("golden").failures_to("out");
        for i in 0..10 {
            let name = format!("{process}-{i}");
            golden.check(&name, &picture(i)).unwrap_err();
            golden.check(&name, &picture(i + 1)).unwrap_err();
            if i % 2 == 1 {
                golden.clone().updating(true).assert(&name, &picture(i));
            }
        }
        return;
    }
    let project = Project::new();
    let start = |role| again_as(role).current_dir(project.path("")).stdout(Stdio::null()).spawn();
    let roles = ["a", "b", "c", "d", "e", "f"];
    for process in roles.map(start) {
        assert!(process.unwrap().wait().unwrap().success());
    }
    let left = roles.map(|role| [0, 2, 4, 6, 8].map(|i| format!("{role}-{i}")));
    assert_eq!(titles(&project), left.concat());
    assert_eq!(pictures(&project).len(), 30);
}
